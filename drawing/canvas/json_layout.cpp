#include "drawing/canvas/json_layout.h"

#include <algorithm>

#include "base/json.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::drawing {
namespace {

// Where the child at `index` begins, with its key if it has one.
std::size_t member_begin(std::string_view json, const JsonNode& container, std::size_t index) {
  const std::size_t from =
      index == 0 ? container.range().begin + 1 : container.children()[index - 1].range().end;
  return json.find_first_not_of(" \t\r\n,", from);
}

std::string_view json_between(std::string_view json, std::size_t begin, std::size_t end) {
  return json.substr(begin, end - begin);
}

}  // namespace

std::string json_quoted(std::string_view text) {
  return '"' + json_escaped(to_valid_utf8(text)) + '"';
}

JsonSpacing JsonSpacing::of(std::string_view json, const JsonNode& container,
                            const JsonSpacing& otherwise) {
  const std::span<const JsonNode> children = container.children();
  if (children.empty()) return otherwise;
  JsonSpacing spacing;
  const std::size_t first = member_begin(json, container, 0);
  spacing.lead = json_between(json, container.range().begin + 1, first);
  spacing.tail = json_between(json, children.back().range().end, container.range().end - 1);
  spacing.comma = children.size() == 1
                      ? "," + spacing.lead
                      : std::string(json_between(json, children[0].range().end,
                                                 member_begin(json, container, 1)));
  if (container.is_object()) {
    const std::string_view key = json_between(json, first, children[0].range().begin);
    spacing.colon = key.substr(key.rfind('"') + 1);
  }
  return spacing;
}

std::string JsonSpacing::member(std::string_view key, std::string_view value) const {
  return json_quoted(key).append(colon).append(value);
}

std::string JsonSpacing::joined(std::string_view brackets,
                                const std::vector<std::string>& members) const {
  if (members.empty()) return std::string(brackets);
  return brackets.front() + lead + join(members, comma) + tail + brackets.back();
}

std::string rewritten_json(std::string_view json, const JsonNode& container,
                           const std::vector<std::optional<std::string>>& values,
                           const std::vector<std::string>& added, const JsonSpacing& spacing) {
  const std::span<const JsonNode> children = container.children();
  if (children.empty() && added.empty()) return std::string(container.source());
  std::string inside;
  for (std::size_t index = 0; index < children.size(); ++index) {
    if (!values[index]) continue;
    const std::size_t from =
        inside.empty() ? member_begin(json, container, index) : children[index - 1].range().end;
    inside.append(json_between(json, from, children[index].range().begin)).append(*values[index]);
  }
  std::vector<std::string> members = added;
  if (!inside.empty()) members.insert(members.begin(), std::move(inside));
  return spacing.joined(container.is_object() ? "{}" : "[]", members);
}

std::string printed_json(const Json& value, const std::string& margin, std::string_view step) {
  const auto is_flat = [](const Json& part) { return !part.is_structured() && !part.is_null(); };
  if (!value.is_structured() || std::ranges::all_of(value, is_flat)) return dump_json(value);
  const std::string inner = margin + std::string(step);
  const JsonSpacing spacing{inner, "," + inner, ":", margin};
  std::vector<std::string> members;
  for (const auto& [key, part] : value.items()) {
    std::string text = printed_json(part, inner, step);
    members.push_back(value.is_object() ? spacing.member(key, text) : std::move(text));
  }
  return spacing.joined(value.is_object() ? "{}" : "[]", members);
}

}  // namespace vc::drawing
