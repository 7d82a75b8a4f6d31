#include "src/mcp/methods/resources.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "base/text/codec.h"
#include "base/text/unicode.h"
#include "notes/index/index.h"
#include "src/mcp/tool_host.h"
#include "src/mcp/wire/apps.h"

namespace vc::mcp {
namespace {

// Many clients show only the first page, and those that want all of them give up after some dozens.
constexpr std::size_t kFilesOnFirstPage = 200;
constexpr std::size_t kFilesOnLaterPages = 2000;
constexpr std::size_t kMostCompletions = 100;
constexpr std::string_view kCursorMark = "after:";

std::string_view template_prefix(const Resource& resource) {
  return std::string_view(resource.uri).substr(0, resource.uri.size() - kPathVariable.size());
}

std::string equivalent_scope(const Resource& resource) {
  return fmt::format("tool:{}:read", resource.equivalent_tool);
}

Json describe_resource(const Resource& resource, Revision revision) {
  Json entry = {{resource.is_template() ? "uriTemplate" : "uri", resource.uri},
                {"name", resource.name}};
  if (has_structured_output(revision)) entry["title"] = resource.title;
  entry["description"] = resource.description;
  entry["mimeType"] = resource.mime_type;
  return entry;
}

Json describe_resources(const Offer& offer, const Exchange& exchange, bool templates) {
  Json entries = Json::array();
  for (const Resource& resource : offer.resources) {
    if (resource.is_template() == templates && may_read(exchange.principal(), resource)) {
      entries.push_back(describe_resource(resource, exchange.client().revision));
    }
  }
  return entries;
}

// The path after which a page starts. Files that come and go between pages disturb no other.
std::optional<std::string> decode_page_cursor(const Json& cursor) {
  if (cursor.is_null()) return "";
  const auto text = cursor.is_string() ? base64_decode(cursor.get<std::string>()) : std::nullopt;
  if (!text || !text->starts_with(kCursorMark)) return std::nullopt;
  return text->substr(kCursorMark.size());
}

// Gives the cursor of the next page, or nothing after the last.
std::string append_file_page(Json& entries, const notes::IndexedFiles& files,
                             const std::vector<const Resource*>& templates,
                             std::string_view after) {
  std::size_t room = after.empty() ? kFilesOnFirstPage : kFilesOnLaterPages;
  for (auto file = std::ranges::upper_bound(files, after, {}, &notes::IndexedFile::path);
       file != files.end(); ++file) {
    const std::string_view path = (*file)->path;
    const auto owner = std::ranges::find_if(
        templates, [&](const Resource* resource) { return resource->covers(path); });
    if (owner == templates.end()) continue;
    if (room-- == 0) return base64url_encode(fmt::format("{}{}", kCursorMark, after));
    entries.push_back(
        {{"uri", fmt::format("{}{}", template_prefix(**owner), percent_encode(path, "/"))},
         {"name", path},
         {"mimeType", (*owner)->mime_type}});
    after = path;
  }
  return {};
}

RpcError failed_read(const Offer& offer, const Exchange& exchange, std::string_view uri,
                     Error error) {
  const bool legacy = !exchange.is_modern() && !offer.failed_reads_are_invalid_params;
  return to_rpc_error(legacy ? RpcCode::legacy_resource_missing : RpcCode::invalid_params,
                      std::move(error).with("uri", std::string(uri)));
}

// Paths that start with what was typed; failing that, paths that hold it.
std::vector<std::string_view> completions(const notes::IndexedFiles& files,
                                          const Resource& resource, std::string_view typed) {
  const std::string wanted = fold_case(typed);
  std::vector<std::string_view> starting;
  std::vector<std::string_view> holding;
  for (const notes::IndexedFile* file : files) {
    const std::size_t found = file->key.find(wanted);
    if (found == std::string_view::npos || !resource.covers(file->path)) continue;
    (found == 0 ? starting : holding).push_back(file->path);
  }
  return starting.empty() ? holding : starting;
}

Json completion_result(std::vector<std::string_view> values) {
  const std::size_t total = values.size();
  values.resize(std::min(total, kMostCompletions));
  return {{"completion",
           {{"values", values}, {"total", total}, {"hasMore", total > kMostCompletions}}}};
}

}  // namespace

std::optional<ResourceAddress> find_resource(const Offer& offer, std::string_view uri) {
  for (const Resource& resource : offer.resources) {
    if (!resource.is_template()) {
      if (uri == resource.uri) return ResourceAddress{&resource, {}};
    } else if (const std::string_view prefix = template_prefix(resource); uri.starts_with(prefix)) {
      return ResourceAddress{&resource, percent_decode(uri.substr(prefix.size()))};
    }
  }
  return std::nullopt;
}

bool may_read(const Principal& principal, const Resource& resource) {
  return principal.holds(equivalent_scope(resource)) ||
         principal.holds(fmt::format("resource:{}:read", resource.name));
}

Json list_resource_templates(const Offer& offer, const Exchange& exchange) {
  return {{"resourceTemplates", describe_resources(offer, exchange, true)}};
}

RpcResult list_resources(const ToolHost& host, const Offer& offer, Exchange& exchange) {
  const std::optional<std::string> after = decode_page_cursor(member(exchange.params(), "cursor"));
  if (!after) return invalid_params("That cursor is not one of ours. List again without it.");

  std::vector<const Resource*> templates;
  for (const Resource& resource : offer.resources) {
    if (resource.is_template() && resource.covers && may_read(exchange.principal(), resource)) {
      templates.push_back(&resource);
    }
  }
  Json entries = after->empty() ? describe_resources(offer, exchange, false) : Json::array();
  Json result = Json::object();
  if (!templates.empty()) {
    const Result<notes::IndexView> view = host.index().view(exchange.progress());
    if (!view) return to_rpc_error(RpcCode::internal, view.error());
    const std::string cursor = append_file_page(entries, view->files(), templates, *after);
    if (!cursor.empty()) result["nextCursor"] = cursor;
  }
  result["resources"] = std::move(entries);
  return result;
}

RpcResult read_resource(const ToolHost& /*host*/, const Offer& offer, Exchange& exchange) {
  if (!member(exchange.params(), "uri").is_string()) {
    return invalid_params("resources/read needs a `uri`.");
  }
  const std::string_view uri = string_member(exchange.params(), "uri");
  if (uri == kViewerUri && !offer.viewer.tools.empty()) return viewer_contents(offer.viewer);
  const std::optional<ResourceAddress> address = find_resource(offer, uri);
  if (!address) {
    return failed_read(offer, exchange, uri,
                       Error(Errc::note_missing, fmt::format("No resource at {}.", quote(uri)),
                             "Take a URI from resources/list or resources/templates/list."));
  }
  const Resource& resource = *address->resource;
  if (!may_read(exchange.principal(), resource)) return scope_refusal(equivalent_scope(resource));

  Result<std::string> text = resource.read(address->path, exchange.progress());
  if (!text) return failed_read(offer, exchange, uri, std::move(text).error());
  Json content = {{"uri", uri}, {"mimeType", resource.mime_type}, {"text", *std::move(text)}};
  return Json{{"contents", Json::array({std::move(content)})}};
}

RpcResult complete_argument(const ToolHost& host, const Offer& offer, Exchange& exchange) {
  const Json& reference = member(exchange.params(), "ref");
  const Json& argument = member(exchange.params(), "argument");
  if (!reference.is_object() || !member(argument, "value").is_string()) {
    return invalid_params("completion/complete needs `ref`, and `argument` with a name and value.");
  }
  const auto resource =
      std::ranges::find(offer.resources, string_member(reference, "uri"), &Resource::uri);
  if (resource == offer.resources.end() || !resource->is_template() || !resource->covers ||
      string_member(argument, "name") != "path") {
    return completion_result({});
  }
  if (!may_read(exchange.principal(), *resource)) return scope_refusal(equivalent_scope(*resource));
  const Result<notes::IndexView> view = host.index().view(exchange.progress());
  if (!view) return to_rpc_error(RpcCode::internal, view.error());
  return completion_result(completions(view->files(), *resource, string_member(argument, "value")));
}

}  // namespace vc::mcp
