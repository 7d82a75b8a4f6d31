#include "src/review/site.h"

#include <fmt/core.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <optional>

#include "base/hash.h"
#include "base/json.h"
#include "platform/process.h"
#include "platform/sockets.h"
#include "platform/stop_signal.h"
#include "src/net/server/http_server.h"
#include "src/net/server/url.h"
#include "src/review/documents.h"
#include "src/review/questions.h"
#include "src/tools/core/remedies.h"

namespace vc::review {
namespace {

constexpr std::string_view kLoopback = "127.0.0.1";
constexpr std::size_t kSecretBytes = 16;
constexpr std::chrono::milliseconds kLookInterval{250};
constexpr std::chrono::seconds kTimeToFinishAnUndo{7};

// Any page that the person visits can send requests to this port, and by DNS rebinding read the
// replies. Any port will do, for a tunnel's sake.
bool is_from_own_page(const net::RequestHead& head) {
  const std::string host = head.header("host").value_or("");
  const std::string_view name = net::split_url(host).host;
  if (name != kLoopback && name != "localhost") return false;
  if (const auto origin = head.header("origin")) return *origin == "http://" + host;
  // A link to the address may be followed from anywhere. Who follows it learns nothing.
  const std::string site = head.header("sec-fetch-site").value_or("none");
  return site == "none" || site == "same-origin" || head.header("sec-fetch-dest") == "document";
}

net::HttpResponse failure_response(int status, Error error) {
  return {status, dump_json({{"error", mcp::error_to_json(tools::worded(std::move(error)))}})};
}

class PageSite {
 public:
  explicit PageSite(const tools::VaultRouter& vaults) : vaults_(vaults) {}

  const std::string& root() const { return root_; }
  const std::string& ticket() const { return ticket_; }

  net::HttpResponse handle(const net::HttpRequest& request) {
    const std::string_view path = request.head.path;
    if (!is_from_own_page(request.head)) return {.status = 403};
    if (secrets_equal(path, ticket_)) return redeem_ticket(request);
    if (!secrets_equal(path.substr(0, root_.size()), root_)) return {.status = 403};
    net::HttpResponse response = route(request, path.substr(root_.size()));
    response.headers = {{"Content-Security-Policy", content_policy_},
                        {"Cache-Control", "no-store"},
                        {"Referrer-Policy", "same-origin"},
                        {"X-Content-Type-Options", "nosniff"},
                        {"Cross-Origin-Opener-Policy", "same-origin"},
                        {"Cross-Origin-Resource-Policy", "same-origin"}};
    return response;
  }

  void end_streams() {
    const std::lock_guard lock(mutex_);
    is_stopping_ = true;
    stopping_.notify_all();
  }

 private:
  // One use alone would not do: whoever watches the list of processes is quicker than a browser.
  net::HttpResponse redeem_ticket(const net::HttpRequest& request) {
    if (!platform::may_be_own_browser(request.connection) || is_ticket_used_.exchange(true)) {
      return {.status = 403,
              .html =
                  "<!doctype html><title>vaultcarver</title>This link works once, for the user who "
                  "started vaultcarver. Open the address that it printed."};
    }
    return {.status = 303, .headers = {{"Location", root_}, {"Cache-Control", "no-store"}}};
  }

  const tools::Toolbox* chosen_vault(const net::RequestHead& head) const {
    const std::optional<std::string> label = head.query_value("vault");
    for (const auto& toolbox : vaults_.toolboxes()) {
      if (!label || *label == toolbox->config().vault_label) return toolbox.get();
    }
    return nullptr;
  }

  net::HttpResponse route(const net::HttpRequest& request, std::string_view name) {
    const bool reads = request.head.method == "GET";
    if (reads && name.empty()) return {.html = page_document()};
    const tools::Toolbox* toolbox = chosen_vault(request.head);
    if (toolbox == nullptr) {
      return failure_response(422, {Errc::invalid_arguments, "No such vault is served.",
                                    "Open the address that was printed."});
    }
    if (reads && name == "events") {
      return {.events = [this, toolbox, is_gone = request.client_gone](const auto& write) {
        announce_changes(toolbox->vault(), write, is_gone);
      }};
    }
    const Answerer answerer = find_answerer(name);
    if (answerer == nullptr) return {.status = 404};
    if (request.head.method != "POST") return {.status = 405};

    const net::RequestBody body = request.read_body();
    if (body.fault != net::BodyFault::none) return {.status = 400};
    const Result<Json> arguments = parse_json(body.bytes);
    if (!arguments) return failure_response(400, arguments.error());
    if (const auto found = toolbox->vault().check_in_place(); !found) {
      return failure_response(422, found.error());
    }
    Result<Json> answer = answerer({vaults_, *toolbox, *arguments, request.client_gone});
    if (!answer) return failure_response(422, std::move(answer).error());
    return {.json = dump_json(*answer)};
  }

  // The newest change's id, at once and whenever it is another. One out of sight is never heard of.
  void announce_changes(const vault::Vault& vault, const net::HttpResponse::Write& write,
                        const std::function<bool()>& is_gone) {
    std::optional<std::string> stamp;
    std::optional<std::string> announced;
    do {
      std::string stamp_now = vault.history_stamp().value_or("");
      if (stamp_now == stamp) continue;
      stamp = std::move(stamp_now);
      std::string newest = newest_change(vault).value_or("");
      if (newest == announced) continue;
      if (!write(fmt::format("retry: 1000\ndata: \"{}\"\n\n", newest))) return;
      announced = std::move(newest);
    } while (pause() && !is_gone());
  }

  // False once the server stops.
  bool pause() {
    std::unique_lock lock(mutex_);
    return !stopping_.wait_for(lock, kLookInterval, [this] { return is_stopping_; });
  }

  const tools::VaultRouter& vaults_;
  const std::string root_ = "/" + platform::random_hex(kSecretBytes) + "/";
  const std::string ticket_ = "/open/" + platform::random_hex(kSecretBytes);
  std::atomic<bool> is_ticket_used_ = false;
  const std::string content_policy_ = page_content_policy();
  std::mutex mutex_;
  std::condition_variable stopping_;
  bool is_stopping_ = false;
};

}  // namespace

Result<void> serve_page(const tools::VaultRouter& vaults, int port,
                        const std::function<void(const PageAddresses&)>& on_ready) {
  const platform::StopSignal stop;
  PageSite site(vaults);
  auto opened = net::HttpServer::open(std::string(kLoopback), port, {});
  if (!opened) {
    return Error(Errc::io_error, fmt::format("Port {} is in use or reserved.", port),
                 "Choose another with --port, or leave it out for a free one.");
  }
  net::HttpServer& listener = **opened;
  const std::string origin = fmt::format("http://{}:{}", kLoopback, listener.port());
  on_ready({origin + site.root(), origin + site.ticket()});
  const auto handle = [&](const net::HttpRequest& request) { return site.handle(request); };
  stop.run_cancellable([&] { listener.run(handle); }, [&] { listener.stop_accepting(); });
  site.end_streams();
  listener.finish(kTimeToFinishAnUndo);
  return {};
}

}  // namespace vc::review
