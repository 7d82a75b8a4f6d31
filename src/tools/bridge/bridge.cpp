#include "src/tools/bridge/bridge.h"

#include <fmt/format.h>

#include <chrono>
#include <thread>
#include <utility>

#include "base/json.h"
#include "base/text/codec.h"
#include "base/text/unicode.h"
#include "src/config/config.h"
#include "src/net/server/url.h"
#include "src/net/web_client.h"
#include "src/tools/bridge/omnisearch.h"

namespace vc::tools {
namespace {

constexpr std::string_view kHowToConnect =
    "Run Obsidian with the Local REST API plugin (4.0 or later) and set OBSIDIAN_API_KEY to its "
    "key. The plugin's plain HTTP port, 27123, is off until you enable its non-encrypted server; "
    "or set OBSIDIAN_BASE_URL=https://127.0.0.1:27124.";

std::string plugin_url(std::string_view base, std::string_view route) {
  while (base.ends_with('/')) base.remove_suffix(1);
  return fmt::format("{}{}", base, route);
}

// The plugin's own messages can hold paths and note text, so none is passed on.
Error obsidian_error(const net::WebReply& reply) {
  if (reply.failure == net::WebFailure::certificate) {
    return {Errc::certificate_rejected, "Obsidian's certificate was rejected.",
            "The plugin signs its own certificate, which lasts a year. Save the current one from "
            "the plugin's settings, and name that file in OBSIDIAN_CERTIFICATE."};
  }
  if (reply.status == 401) {
    return {Errc::api_key_rejected, "Obsidian rejected the API key.",
            "Copy the key from the Local REST API plugin's settings into OBSIDIAN_API_KEY."};
  }
  return {Errc::obsidian_unreachable,
          fmt::format("Obsidian could not be reached: {}.", net::describe_failure(reply)),
          std::string(kHowToConnect)};
}

// A refused connection is not among these: Obsidian is closed, and waiting would not help.
bool may_pass_next_time(const net::WebReply& reply) {
  return reply.failure == net::WebFailure::broken || reply.status >= 500;
}

net::WebReply send_with_retries(net::WebRequest request, const Progress& progress) {
  using Clock = std::chrono::steady_clock;
  constexpr int kMostRetries = 3;
  const Clock::time_point deadline = Clock::now() + request.timeout;
  std::chrono::milliseconds pause{200};
  for (int retries = 0;; ++retries, pause *= 2) {
    net::WebReply reply = net::send_web_request(request, progress);
    request.timeout =
        std::chrono::floor<std::chrono::milliseconds>(deadline - Clock::now()) - pause;
    if (request.method == net::WebMethod::post || !may_pass_next_time(reply) ||
        retries == kMostRetries || request.timeout.count() <= 0 || progress.cancelled()) {
      return reply;
    }
    std::this_thread::sleep_for(pause);
  }
}

// Gives a reply with status 2xx. A 404 gives `not_found`, if there is one.
Result<net::WebReply> ask_plugin(const config::BridgeOptions& options, net::WebMethod method,
                                 std::string_view route, const Progress& progress,
                                 std::optional<Error> not_found = {}) {
  if (options.api_key.empty()) {
    return Error(Errc::obsidian_unreachable,
                 "This needs a running Obsidian, and the bridge to it is not set up.",
                 std::string(kHowToConnect));
  }
  net::WebReply reply = send_with_retries({.method = method,
                                           .url = plugin_url(options.base_url, route),
                                           .bearer_token = options.api_key,
                                           .timeout = options.timeout,
                                           .verify_certificate = checks_certificate(options),
                                           .only_certificate = options.certificate},
                                          progress);
  VC_CHECK(progress.check());
  if (reply.status == 404 && not_found) return *std::move(not_found);
  if (method == net::WebMethod::post &&
      (may_pass_next_time(reply) || reply.failure == net::WebFailure::timed_out)) {
    return Error(Errc::obsidian_unreachable,
                 fmt::format("Obsidian was asked, but {}.", net::describe_failure(reply)),
                 "It may have acted all the same. Look in Obsidian before repeating this.");
  }
  if (reply.failure != net::WebFailure::none || reply.status / 100 != 2)
    return obsidian_error(reply);
  return reply;
}

}  // namespace

bool checks_certificate(const config::BridgeOptions& options) {
  return options.verify_ssl.value_or(
      !config::is_loopback_host(net::split_url(options.base_url).host));
}

Bridge::Bridge(const config::BridgeOptions& options)
    : options_(std::make_unique<config::BridgeOptions>(options)) {}

Bridge::~Bridge() = default;

bool Bridge::configured() const {
  return !options_->api_key.empty();
}

bool Bridge::forwards_omnisearch() const {
  return !options_->omnisearch_url.empty();
}

Result<PluginStatus> Bridge::status(const Progress& progress) const {
  VC_TRY(const net::WebReply reply, ask_plugin(*options_, net::WebMethod::get, "/", progress));
  const Json body = parse_json(reply.body).value_or({});
  if (!member(body, "authenticated").is_boolean()) return obsidian_error(reply);
  const auto text = [](const Json& object, std::string_view key) {
    return std::string(string_member(object, key));
  };
  const Json& versions = member(body, "versions");
  const Json& manifest = member(body, "manifest");
  return PluginStatus{.status = text(body, "status"),
                      .service = text(body, "service"),
                      .authenticated = bool_member(body, "authenticated"),
                      .obsidian_version = text(versions, "obsidian"),
                      .plugin_version = text(versions, "self"),
                      .manifest_id = text(manifest, "id"),
                      .manifest_name = text(manifest, "name"),
                      .manifest_version = text(manifest, "version")};
}

Result<std::string> Bridge::active_file(const Progress& progress) const {
  const Error none(Errc::no_active_file, "No file is active in Obsidian.",
                   "Open a note in Obsidian, or name one by its path.");
  // HEAD, so that the file's content stays where it is.
  VC_TRY(const net::WebReply reply,
         ask_plugin(*options_, net::WebMethod::head, "/active/", progress, none));
  if (reply.content_location.empty()) return obsidian_error(reply);
  return percent_decode(reply.content_location);
}

Result<void> Bridge::open(std::string_view path, bool new_leaf, const Progress& progress) const {
  const std::string route =
      fmt::format("/open/{}{}", percent_encode(path, "/"), new_leaf ? "?newLeaf=true" : "");
  VC_CHECK(ask_plugin(*options_, net::WebMethod::post, route, progress));
  return {};
}

Result<std::vector<ObsidianCommand>> Bridge::commands(const Progress& progress) const {
  VC_TRY(const net::WebReply reply,
         ask_plugin(*options_, net::WebMethod::get, "/commands/", progress));
  const Json body = parse_json(reply.body).value_or({});
  if (!member(body, "commands").is_array()) return obsidian_error(reply);
  std::vector<ObsidianCommand> commands;
  for (const Json& command : member(body, "commands")) {
    const std::string_view id = string_member(command, "id");
    if (id.empty()) continue;
    commands.push_back({std::string(id), std::string(string_member(command, "name", id))});
  }
  return commands;
}

Result<void> Bridge::execute(std::string_view command_id, const Progress& progress) const {
  const Error unknown =
      Error(Errc::command_unknown, fmt::format("Obsidian has no command {}.", quote(command_id)),
            "Take an id from obsidian_list_commands.")
          .with("commandId", std::string(command_id));
  if (command_id == "." || command_id == "..") return unknown;  // would name another route
  const std::string route = fmt::format("/commands/{}/", percent_encode(command_id));
  VC_CHECK(ask_plugin(*options_, net::WebMethod::post, route, progress, unknown));
  return {};
}

Result<OmnisearchAnswer> Bridge::omnisearch(std::string_view query,
                                            const Progress& progress) const {
  const net::WebReply reply = net::send_web_request(
      {.url = plugin_url(options_->omnisearch_url, "/search?q=" + percent_encode(query)),
       .timeout = options_->timeout},
      progress);
  VC_CHECK(progress.check());
  if (reply.failure == net::WebFailure::none && reply.status == 200) {
    std::optional<OmnisearchAnswer> answer =
        read_omnisearch_reply(reply.body, options_->vault_name);
    if (answer && answer->hits.empty() && answer->from_another_vault) {
      return Error(Errc::omnisearch_unreachable,
                   fmt::format("Omnisearch answered for another open vault than {}.",
                               quote(options_->vault_name)),
                   "Give each vault's Omnisearch a port of its own. If Obsidian has another name "
                   "for this vault, set OBSIDIAN_VAULT_NAME to it.");
    }
    if (answer) return *std::move(answer);
  }
  return Error(
      Errc::omnisearch_unreachable,
      fmt::format("Omnisearch could not be reached: {}.", net::describe_failure(reply)),
      "Run Obsidian and enable the HTTP server in Omnisearch's settings (usually "
      "http://localhost:51361), or unset OBSIDIAN_OMNISEARCH_URL to use the built-in index.");
}

Error active_file_missing(std::string_view path) {
  return Error(Errc::note_missing,
               fmt::format("Obsidian's active file, {}, is not in this vault.", quote(path)),
               "Obsidian may have another vault open. Switch to this one, or name the note by its "
               "path.")
      .with("path", std::string(path));
}

}  // namespace vc::tools
