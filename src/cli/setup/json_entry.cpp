#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "base/json.h"
#include "base/json_tree.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/parse/characters.h"
#include "src/cli/setup/entries.h"

namespace vc::cli {
namespace {

// Comments and trailing commas become spaces, so that all else keeps its place.
std::string as_strict_json(std::string_view text) {
  std::string strict(text);
  std::size_t last_sign = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view two = text.substr(at, 2);
    if (two == "//" || two == "/*") {
      const std::size_t close = text.find(two == "//" ? "\n" : "*/", at + 2);
      if (close == std::string_view::npos && two == "/*") break;
      const std::size_t end = two == "//" ? std::min(close, text.size()) : close + 2;
      std::ranges::replace_if(
          std::span(strict).subspan(at, end - at), [](char c) { return c != '\n'; }, ' ');
      at = end - 1;
    } else if (!is_ascii_space(text[at])) {
      if ((text[at] == '}' || text[at] == ']') && text[last_sign] == ',') strict[last_sign] = ' ';
      last_sign = at;
      if (text[at] != '"') continue;
      for (++at; at < text.size() && text[at] != '"';) at += text[at] == '\\' ? 2 : 1;
    }
  }
  return strict;
}

// The indentation of the line that holds `offset`.
std::string margin_at(std::string_view text, std::size_t offset) {
  const std::string_view line = text.substr(text.rfind('\n', offset) + 1);
  return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

// Prints as the file does.
class JsonStyle {
 public:
  JsonStyle(std::string_view text, const JsonNode& root) : text_(text) {
    if (!root.children().empty()) step_ = margin_at(text, root.children().front().range().begin);
    if (step_.empty()) step_ = "  ";
  }

  Splice replacing(const JsonNode& node, const Json& value) const {
    return {node.range(), indented(printed(value), margin_at(text_, node.range().begin))};
  }

  // As the first member, where it needs no comma on another's line.
  Splice adding(const JsonNode& object, std::string_view key, const Json& value) const {
    const std::size_t inside = object.range().begin + 1;
    const std::string margin = margin_at(text_, object.range().begin);
    std::string added =
        indented(fmt::format("\n{}: {}", dump_json(key), printed(value)), margin + step_);
    if (!object.children().empty()) {
      added += ',';
    } else if (!contains(object.source(), "\n")) {
      added += indented("\n", margin);
    }
    return {{inside, inside}, added};
  }

 private:
  std::string printed(const Json& value) const {
    return dump_json(value, static_cast<int>(step_.size()), step_.front());
  }

  std::string indented(std::string_view lines, const std::string& margin) const {
    return replace_all(lines, "\n", std::string(notes::chars::line_break_of(text_)) + margin);
  }

  std::string_view text_;
  std::string step_;
};

}  // namespace

Result<EditedConfiguration> with_json_entry(std::string_view text, std::string_view group,
                                            std::string_view name, const Json& entry) {
  const std::string strict = as_strict_json(text);
  if (trim(without_bom(strict)).empty()) {
    const bool line_is_open = !without_bom(text).empty() && !text.ends_with('\n');
    return with_json_entry(std::string(text) + with_line_breaks(line_is_open ? "\n{}\n" : "{}\n",
                                                                notes::chars::line_break_of(text)),
                           group, name, entry);
  }
  const Result<Json> parsed = parse_json(strict);
  if (!parsed) return Error(Errc::invalid_arguments, parsed.error().message, "");
  const JsonNode root = JsonNode::read(strict, 2);
  const JsonNode& servers = root[group];
  if (!root.is_object() || (!servers.range().empty() && !servers.is_object())) {
    return Error(Errc::invalid_arguments,
                 fmt::format("It should be an object, and {} an object within it.", quote(group)),
                 "");
  }
  if (member(member(*parsed, group), name) == entry) return EditedConfiguration{std::string(text)};

  const JsonStyle style(text, root);
  if (const JsonNode& old = servers[name]; !old.range().empty()) {
    return EditedConfiguration{spliced(text, {style.replacing(old, entry)}), true};
  }
  if (servers.is_object()) {
    return EditedConfiguration{spliced(text, {style.adding(servers, name, entry)})};
  }
  Json only = Json::object();
  only[std::string(name)] = entry;
  return EditedConfiguration{spliced(text, {style.adding(root, group, only)})};
}

}  // namespace vc::cli
