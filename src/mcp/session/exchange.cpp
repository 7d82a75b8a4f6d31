#include "src/mcp/session/exchange.h"

#include <fmt/format.h>

#include <exception>
#include <utility>

#include "src/config/log.h"
#include "src/version.h"

namespace vc::mcp {
namespace {

bool takes_cache_hints(std::string_view method) {
  return method.ends_with("/list") || method == "resources/read" || method == "server/discover";
}

}  // namespace

Json server_identity() {
  return {{"name", "vaultcarver"}, {"version", kVersion}};
}

Exchange::Exchange(Message request, ClientTraits client, Peer peer, net::Telemetry* telemetry)
    : request_(std::move(request)),
      client_(std::move(client)),
      peer_(std::move(peer)),
      progress_(progress_listener()),
      trace_(telemetry, request_, client_.revision, peer_.headers.has_value()) {}

Progress::Listener Exchange::progress_listener() {
  const Json& token = member(member(params(), "_meta"), "progressToken");
  if (!token.is_string() && !token.is_number_integer()) return nullptr;
  return [this, token](double position, double total, std::string_view stage) {
    Json report = {{"progressToken", token}, {"progress", position}};
    if (total >= position) report["total"] = total;
    if (has_annotations(client_.revision)) report["message"] = stage;
    send(notification_text("notifications/progress", report));
  };
}

void Exchange::note_tool(std::string_view name) {
  const std::lock_guard lock(mutex_);
  trace_.note_tool(name);
}

void Exchange::send(std::string message) {
  const std::lock_guard lock(mutex_);
  if (!closed_) peer_.channel->send(std::move(message));
}

void Exchange::finish(RpcResult result) {
  if (Json* value = std::get_if<Json>(&result); value != nullptr && is_modern()) stamp(*value);
  close(progress_.cancelled() ? nullptr : &result);
}

void Exchange::stamp(Json& result) const {
  if (!result.contains("resultType")) result["resultType"] = "complete";
  if (takes_cache_hints(request_.method)) {
    result["ttlMs"] = 0;
    result["cacheScope"] = "private";
  }
  result["_meta"][std::string(kServerKey)] = server_identity();
}

void Exchange::attempt(const std::function<void()>& step) {
  if (progress_.cancelled()) return;
  try {
    step();
  } catch (const std::exception& fault) {
    config::log_line(config::LogLevel::error,
                     fmt::format("{} failed: {}", request_.method, fault.what()));
    finish(RpcError{RpcCode::internal, "Internal error. The server's log has the cause."});
  }
}

void Exchange::cancel() {
  std::unique_lock lock(mutex_);
  progress_.cancel();
  const std::function<void()> hook = std::exchange(on_cancel_, nullptr);
  lock.unlock();
  if (hook) hook();
  close(nullptr);
}

void Exchange::on_cancel(std::function<void()> hook) {
  std::unique_lock lock(mutex_);
  if (progress_.cancelled()) {
    lock.unlock();
    hook();
  } else if (!closed_) {
    on_cancel_ = std::move(hook);
  }
}

void Exchange::close(const RpcResult* result) {
  Response response = result != nullptr ? make_response(id(), *result) : Response{};
  {
    const std::lock_guard lock(mutex_);
    if (std::exchange(closed_, true)) return;
    on_cancel_ = nullptr;
    trace_.end(request_, result);
  }
  session().forget(*this);
  peer_.channel->finish(std::move(response));
}

}  // namespace vc::mcp
