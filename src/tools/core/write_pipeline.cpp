#include "src/tools/core/write_pipeline.h"

#include "base/text/unicode.h"
#include "src/tools/core/delete_gate.h"
#include "src/tools/view/change_view.h"

namespace vc::tools {
namespace {

void add_dry_run_fields(Json& fields, const vault::Transaction& transaction) {
  constexpr std::size_t kMostBytesInACharacter = 4;
  const std::string diff = transaction.diff(limits::kDiffCharacters * kMostBytesInACharacter);
  const std::string_view shown = first_characters(diff, limits::kDiffCharacters);
  fields["dryRun"] = true;
  fields["diff"] = shown;
  if (shown.size() < diff.size()) fields["diffTruncated"] = true;
}

void add_change_id(Json& fields, const std::string& change_id) {
  if (member(fields, "result").is_object()) fields["result"]["changeId"] = change_id;
  fields["changeId"] = change_id;
}

Result<Reply> plan_and_commit(const Tool& tool, const Json& arguments, Request& request,
                              const mcp::Caller& caller, vault::Vault& vault, DeleteGate& gate) {
  VC_CHECK(gate.take_answer());
  const bool shared_fields = tool.conventions.shared_write_fields;
  const bool is_dry_run = bool_member(arguments, tool.conventions.dry_run_argument);
  Reply reply;
  const vault::Plan plan = [&](vault::Transaction& transaction) -> Result<void> {
    WriteCall call(request, transaction);
    VC_TRY(reply, call.run(tool, arguments));
    VC_CHECK(gate.check_enabled(transaction.deletions()));
    if (!is_dry_run) return gate.check_consent(transaction.deletions(), call.broken_links());
    if (!shared_fields) return {};
    add_dry_run_fields(reply.fields, transaction);
    if (caller.viewing) reply.view = change_view(call, transaction.contents(), *caller.viewing);
    return {};
  };

  if (is_dry_run) {
    VC_CHECK(vault.rehearse(plan));
    return reply;
  }
  VC_TRY(const auto change_id,
         vault.transact({.tool = tool.name, .client = caller.client}, plan, request.progress));
  if (change_id && shared_fields) add_change_id(reply.fields, *change_id);
  return reply;
}

}  // namespace

mcp::CallOutcome run_writing_tool(const Tool& tool, const Json& arguments, Request& request,
                                  const mcp::Caller& caller, vault::Vault& vault,
                                  policy::ConsentLedger& consents) {
  DeleteGate gate(consents, request.config, caller, tool.name, arguments);
  mcp::CallOutcome outcome =
      outcome_of(tool, plan_and_commit(tool, arguments, request, caller, vault, gate));
  if (gate.question()) return {.question = gate.question()};
  outcome.token_unknown = gate.token_unknown();
  return outcome;
}

mcp::CallOutcome outcome_of(const Tool& tool, Result<Reply> reply) {
  if (reply) return {.reply = *std::move(reply)};
  return {.reply = tool.conventions.failure(reply.error()), .failure = reply.error()};
}

}  // namespace vc::tools
