#include "src/mcp/methods/tools.h"

#include <chrono>
#include <optional>
#include <set>
#include <utility>

#include "base/text/strings.h"
#include "platform/dialog.h"
#include "src/mcp/tool_host.h"

namespace vc::mcp {
namespace {

// Just short of a consent token's life, so that the caller hears "cancelled" and not "expired".
constexpr std::chrono::seconds kPatienceWithPerson{295};

// Some clients accept an empty form without showing it, so this one has a required field.
Json confirmation_form(const Question& question, Revision revision) {
  const Json field = {{"type", "boolean"}, {"title", "Confirm"}, {"description", "Go ahead?"}};
  Json form = Json::object();
  if (revision >= Revision::november_2025) form["mode"] = "form";
  form["message"] = question.message;
  form["requestedSchema"] = {{"type", "object"},
                             {"properties", {{"confirm", field}}},
                             {"required", Json::array({"confirm"})}};
  return form;
}

bool is_confirmation(const Json& answer) {
  return string_member(answer, "action") == "accept" &&
         bool_member(member(answer, "content"), "confirm");
}

Json result_for_revision(Reply reply, Revision revision) {
  Json result = to_call_result(std::move(reply));
  if (!has_structured_output(revision)) result.erase("structuredContent");
  return result;
}

// Cheap to copy: each step that is put off takes a copy along.
class ToolCall {
 public:
  ToolCall(const ToolHost& host, ToolTraits tool, Workers& workers,
           std::shared_ptr<Exchange> exchange)
      : host_(&host),
        tool_(std::move(tool)),
        workers_(&workers),
        exchange_(std::move(exchange)),
        asks_on_desktop_(!exchange_->client().can_ask &&
                         host.config().confirm_fallback == config::ConfirmFallback::dialog) {}

  void schedule(std::optional<Answer> answer) const {
    Task task = [call = *this, answer = std::move(answer)] {
      call.exchange_->attempt([&] { call.run(answer); });
    };
    if (tool_.writes) {
      exchange_->session().writes().post(*workers_, std::move(task));
    } else {
      workers_->post(std::move(task));
    }
  }

  // The second half of a modern call, which brings back the token and the person's answer.
  void resume(const Json& state) const {
    const std::string token = state.is_string() ? state.get<std::string>() : std::string();
    schedule(Answer{token, is_confirmation(modern_answer())});
  }

 private:
  const Json& modern_answer() const {
    return member(member(exchange_->params(), "inputResponses"), "confirm");
  }

  Caller caller(const std::optional<Answer>& answer, std::set<std::string>& scopes_used) const {
    const Principal& principal = exchange_->principal();
    return {.principal = principal.name + '\n' + exchange_->session().id(),
            .client = exchange_->client().name,
            .can_ask = exchange_->client().can_ask || asks_on_desktop_,
            .answer = answer,
            .holds =
                [&](const std::string& scope) {
                  return principal.holds(*scopes_used.insert(scope).first);
                },
            .viewing = exchange_->client().has_viewer ? std::optional(Viewing()) : std::nullopt};
  }

  void run(const std::optional<Answer>& answer) const {
    const Json& arguments = member(exchange_->params(), "arguments");
    std::set<std::string> scopes_used = {tool_.scope};
    CallOutcome outcome = host_->call(string_member(exchange_->params(), "name"),
                                      arguments.is_null() ? Json::object() : arguments,
                                      caller(answer, scopes_used), exchange_->progress());
    const auto failed_with = [&](Errc code) {
      return outcome.failure && outcome.failure->code == code;
    };
    const bool modern = exchange_->is_modern() && !asks_on_desktop_;
    if (failed_with(Errc::insufficient_scope)) {
      exchange_->finish(
          scope_refusal(exchange_->principal().scopes_to_ask_for(join(scopes_used, " "))));
    } else if (modern && outcome.token_unknown) {
      exchange_->finish(invalid_params(
          "`requestState` is not valid: it has expired, was used, or belongs to another call. "
          "Call again without it."));
    } else if (modern && answer && failed_with(Errc::cancelled) && !modern_answer().is_object()) {
      schedule(std::nullopt);  // the answer was left out, so ask again
    } else if (!outcome.question) {
      exchange_->finish(
          result_for_revision(std::move(outcome.reply), exchange_->client().revision));
    } else if (asks_on_desktop_) {
      ask_by_dialog(*outcome.question);
    } else if (modern) {
      ask_in_result(*outcome.question);
    } else {
      ask_by_request(*outcome.question);
    }
  }

  void ask_in_result(const Question& question) const {
    const Json request = {{"method", "elicitation/create"},
                          {"params", confirmation_form(question, Revision::modern)}};
    exchange_->finish(Json{{"resultType", "input_required"},
                           {"inputRequests", {{"confirm", request}}},
                           {"requestState", question.token}});
  }

  void ask_by_request(const Question& question) const {
    const std::int64_t id = exchange_->session().expect_answer(
        [call = *this, token = question.token](const Json& result) {
          call.schedule(Answer{token, is_confirmation(result)});
        });
    if (exchange_->session().input_ended()) return;
    const Task withdraw = [id, waiting = std::weak_ptr(exchange_)] {
      const std::shared_ptr<Exchange> exchange = waiting.lock();
      if (exchange && exchange->session().settle(id, {})) {
        exchange->send(notification_text("notifications/cancelled", {{"requestId", id}}));
      }
    };
    exchange_->on_cancel(withdraw);  // first: the client may cancel as soon as it sees the question
    if (exchange_->progress().cancelled()) return;
    exchange_->send(request_text(id, "elicitation/create",
                                 confirmation_form(question, exchange_->client().revision)));
    workers_->post_after(kPatienceWithPerson, withdraw);
  }

  // One window at a time, while other calls go on. The token never reaches the client.
  void ask_by_dialog(const Question& question) const {
    const auto deadline = std::chrono::steady_clock::now() + kPatienceWithPerson;
    exchange_->session().dialogs().post(*workers_, [call = *this, question, deadline]() mutable {
      call.exchange_->attempt([&] { call.wait_for_dialog(question, deadline); });
    });
  }

  void wait_for_dialog(const Question& question, std::chrono::steady_clock::time_point deadline) {
    const auto is_too_late = [&] {
      return exchange_->progress().cancelled() || exchange_->session().input_ended() ||
             std::chrono::steady_clock::now() >= deadline;
    };
    const platform::DesktopAnswer answer =
        is_too_late() ? platform::DesktopAnswer::no
                      : platform::ask_on_desktop(
                            {.title = "vaultcarver",
                             .text = "An agent asks to change your vault.\n\n" + question.message,
                             .most_time = kPatienceWithPerson,
                             .is_cancelled = is_too_late});
    if (answer == platform::DesktopAnswer::not_shown) {
      asks_on_desktop_ = false;  // so the call fails as for any client that cannot ask
      return schedule(std::nullopt);
    }
    schedule(Answer{question.token, answer == platform::DesktopAnswer::yes});
  }

  const ToolHost* host_;
  ToolTraits tool_;
  Workers* workers_;
  std::shared_ptr<Exchange> exchange_;
  bool asks_on_desktop_;
};

}  // namespace

Json list_tools(const ToolHost& host, Revision revision) {
  Json result = Json::object();
  result.get_ref<Json::object_t&>().reserve(8);  // growing would copy the list
  result["tools"] = host.describe_tools();
  for (Json& entry : result["tools"]) {
    if (!has_annotations(revision)) entry.erase("annotations");
    if (!has_structured_output(revision)) {
      entry.erase("title");
      entry.erase("outputSchema");
    }
  }
  return result;
}

void start_tool_call(const ToolHost& host, Workers& workers,
                     const std::shared_ptr<Exchange>& exchange) {
  const Json& params = exchange->params();
  if (!member(params, "name").is_string()) {
    return exchange->finish(invalid_params("tools/call needs the tool's `name`."));
  }
  const Result<ToolTraits> tool = host.look_up(string_member(params, "name"));
  if (!tool) {
    Error unknown = tool.error();
    unknown.message += ' ' + unknown.hint;  // few clients show an error's data
    return exchange->finish(to_rpc_error(RpcCode::invalid_params, unknown));
  }
  exchange->note_tool(string_member(params, "name"));
  if (!exchange->principal().holds(tool->scope)) {
    return exchange->finish(scope_refusal(exchange->principal().scopes_to_ask_for(tool->scope)));
  }
  const ToolCall call(host, *tool, workers, exchange);
  const Json& state = member(params, "requestState");
  if (exchange->is_modern() && !state.is_null()) {
    call.resume(state);
  } else {
    call.schedule(std::nullopt);
  }
}

}  // namespace vc::mcp
