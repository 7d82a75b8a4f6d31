#include "src/tools/toolbox.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <new>

#include "base/text/nearest.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/documents/documents.h"
#include "notes/index/index.h"
#include "notes/search/meaning/meaning.h"
#include "policy/consent.h"
#include "src/config/log.h"
#include "src/tools/bridge/bridge.h"
#include "src/tools/catalogue.h"
#include "src/tools/core/remedies.h"
#include "src/tools/core/write_pipeline.h"
#include "src/tools/search/chosen_model.h"

namespace vc::tools {
namespace {

// An exception is our own fault, and must not take the server down with it.
template <typename Run>
mcp::CallOutcome without_exceptions(const Tool& tool, Run run) {
  try {
    return run();
  } catch (const std::bad_alloc&) {
    return outcome_of(tool, limit_error("The call", "the memory that the server may use",
                                        "Ask for less at once."));
  } catch (const std::exception& failure) {
    return outcome_of(
        tool, Error(Errc::internal_error, fmt::format("vaultcarver failed: {}.", failure.what()),
                    "This is a bug. Please report it, with the call that caused it."));
  }
}

std::string_view outcome_name(const mcp::CallOutcome& outcome) {
  if (outcome.question) return "question";
  return outcome.failure ? reason_name(outcome.failure->code) : "ok";
}

}  // namespace

struct Toolbox::Parts {
  Parts(config::Config settings, ToolListing listing, std::unique_ptr<vault::Vault> opened)
      : config(std::move(settings)),
        tools(std::move(listing)),
        vault(std::move(opened)),
        index(*vault),
        bridge(config.bridge) {
    if (notes::EmbedderLoader load = chosen_model(config)) {
      meaning = std::make_unique<notes::Meaning>(*vault, index, std::move(load));
    }
  }

  config::Config config;
  ToolListing tools;
  std::unique_ptr<vault::Vault> vault;
  notes::Index index;
  std::unique_ptr<notes::Meaning> meaning;
  Bridge bridge;
  policy::ConsentLedger consents;
};

Result<std::unique_ptr<Toolbox>> Toolbox::open(config::Config config, std::vector<Tool> catalogue) {
  VC_TRY(auto tools, list_tools(std::move(catalogue), config));
  VC_TRY(auto vault, vault::Vault::open(config.vault));
  if (config.bridge.vault_name.empty()) config.bridge.vault_name = file_name(vault->root());
  return std::unique_ptr<Toolbox>(
      new Toolbox(std::make_unique<Parts>(std::move(config), std::move(tools), std::move(vault))));
}

Toolbox::Toolbox(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Toolbox::~Toolbox() = default;

const config::Config& Toolbox::config() const {
  return parts_->config;
}

vault::Vault& Toolbox::vault() const {
  return *parts_->vault;
}

notes::Index& Toolbox::index() const {
  return parts_->index;
}

Bridge& Toolbox::bridge() const {
  return parts_->bridge;
}

notes::Meaning* Toolbox::meaning() const {
  return parts_->meaning.get();
}

const std::vector<Tool>& Toolbox::tools() const {
  return parts_->tools.listed;
}

Json Toolbox::describe_tools() const {
  Json entries = Json::array();
  for (const Tool& tool : tools()) entries.push_back(describe_tool(tool));
  return entries;
}

Result<mcp::ToolTraits> Toolbox::look_up(std::string_view name) const {
  VC_TRY(const Tool* tool, find(name));
  return mcp::ToolTraits{required_scope(*tool), tool->write != nullptr};
}

Result<const Tool*> Toolbox::find(std::string_view name) const {
  const auto found = std::ranges::find(tools(), name, &Tool::name);
  if (found == tools().end()) return explain_unknown_tool(name);
  return &*found;
}

Error Toolbox::explain_unknown_tool(std::string_view name) const {
  const std::string unknown = fmt::format("Unknown tool {}.", quote(name));
  for (const Tool& tool : parts_->tools.unlisted) {
    const auto remedy = why_unlisted(tool, config());
    if (remedy && tool.name.ends_with(name) && is_named(tool, name))
      return {Errc::invalid_arguments, unknown + " It is switched off.", *remedy};
  }
  std::vector<std::string> names(tools().size());
  std::ranges::transform(tools(), names.begin(), &Tool::name);
  std::vector<std::string> near = nearest_names(name, names, 2);
  if (near.empty()) near = nearest_names("obsidian_" + std::string(name), names, 2);
  return {Errc::invalid_arguments, unknown + did_you_mean(near),
          "Use a name from the list of tools."};
}

mcp::CallOutcome Toolbox::call(std::string_view name, Json arguments, const mcp::Caller& caller,
                               Progress& progress) const {
  const Tool& tool = **find(name);
  const auto started = std::chrono::steady_clock::now();
  mcp::CallOutcome outcome = without_exceptions(tool, [&] {
    Result<Json> checked = check_arguments(tool.input, std::move(arguments));
    if (!checked) return outcome_of(tool, std::move(checked).error());
    if (const auto found = vault().check_in_place(); !found) return outcome_of(tool, found.error());
    Request request = make_request(caller, progress);
    request.has_viewer = caller.viewing.has_value();
    if (tool.write)
      return run_writing_tool(tool, *checked, request, caller, vault(), parts_->consents);
    Call reading(request);
    return outcome_of(tool, tool.read(reading, *checked));
  });
  if (meaning() != nullptr && tool.write) meaning()->wake();
  const std::chrono::duration<double, std::milli> took = std::chrono::steady_clock::now() - started;
  config::log_line(outcome.failure && outcome.failure->code == Errc::internal_error
                       ? config::LogLevel::error
                       : config::LogLevel::info,
                   fmt::format("{} {} {:.1f} ms", tool.name, outcome_name(outcome), took.count()));
  return outcome;
}

void Toolbox::with_read_access(Progress& progress, const std::function<void(Call&)>& read) const {
  const mcp::Caller nobody;
  Request request = make_request(nobody, progress);
  Call reading(request);
  read(reading);
}

std::function<Result<std::string>(std::string_view, Progress&)> Toolbox::reader(
    Result<std::string> (*read)(Call& call, std::string_view path)) const {
  return [this, read](std::string_view path, Progress& progress) -> Result<std::string> {
    Result<std::string> text = std::string();
    with_read_access(progress, [&](Call& reading) { text = read(reading, path); });
    if (!text) return worded(std::move(text).error());
    return text;
  };
}

Request Toolbox::make_request(const mcp::Caller& caller, Progress& progress) const {
  const auto find_tool = [this, &caller](std::string_view name) -> Result<const Tool*> {
    VC_TRY(const Tool* tool, find(name));
    if (!caller.holds || caller.holds(required_scope(*tool))) return tool;
    return Error(Errc::insufficient_scope,
                 fmt::format("The access token does not cover {}.", tool->name),
                 fmt::format("Get a token with the scope {}.", required_scope(*tool)))
        .with("scope", required_scope(*tool));
  };
  return {config(), vault(), index(), meaning(), bridge(), progress, find_tool};
}

}  // namespace vc::tools
