#include "base/json_tree.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <ranges>

#include "base/text/codec.h"
#include "base/text/escapes.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc {
namespace {

constexpr std::string_view kShortEscapeLetters = "bfnrt";
constexpr std::string_view kShortEscapeBytes = "\b\f\n\r\t";

// Appends what the escape at the start of `text` stands for, and gives its length.
std::size_t append_json_escape(std::string_view text, std::string& decoded) {
  if (const auto first = leading_escaped_unit(text)) {
    std::u16string units(1, *first);
    const auto second = leading_escaped_unit(text.substr(kUnitEscapeSize));
    if ((*first & 0xFC00) == 0xD800 && second && (*second & 0xFC00) == 0xDC00) units += *second;
    decoded += from_utf16(units);
    return units.size() * kUnitEscapeSize;
  }
  if (text.size() < 2) return text.size();
  const std::size_t control = kShortEscapeLetters.find(text[1]);
  decoded += control == std::string_view::npos ? text[1] : kShortEscapeBytes[control];
  return 2;
}

bool opens_json_container(char byte) {
  return byte == '{' || byte == '[';
}

bool closes_json_container(char byte) {
  return byte == '}' || byte == ']';
}

bool separates_json_values(char byte) {
  return byte == ',' || byte == ':' || is_ascii_space(byte);
}

// Moves past the value that starts at `at`. False if the text ends inside it.
bool skip_json_value(std::string_view json, std::size_t& at) {
  if (json[at] != '"' && !opens_json_container(json[at])) {
    do {
      ++at;
    } while (at < json.size() && !separates_json_values(json[at]) &&
             !closes_json_container(json[at]));
    return true;
  }
  bool in_string = false;
  for (std::size_t open = 0; at < json.size();) {
    const char byte = json[at++];
    if (byte == '"') {
      in_string = !in_string;
    } else if (in_string) {
      if (byte == '\\' && at < json.size()) ++at;
    } else if (opens_json_container(byte)) {
      ++open;
    } else if (closes_json_container(byte)) {
      --open;
    }
    if (open == 0 && !in_string) return true;
  }
  return false;
}

}  // namespace

JsonString::JsonString(std::string_view json, Range inside) : anchors_{{0, inside.begin}} {
  std::string_view rest = inside.of(json);
  for (std::size_t escape = 0; (escape = rest.find('\\')) != std::string_view::npos;) {
    text_ += rest.substr(0, escape);
    rest.remove_prefix(escape + append_json_escape(rest.substr(escape), text_));
    anchors_.emplace_back(text_.size(), inside.end - rest.size());
  }
  text_ += rest;
}

std::size_t JsonString::source_offset(std::size_t offset) const {
  const auto after = std::ranges::partition_point(
      anchors_, [&](const auto& anchor) { return anchor.first <= offset; });
  if (after == anchors_.begin()) return 0;
  return std::prev(after)->second + (offset - std::prev(after)->first);
}

std::string json_escaped(std::string_view text) {
  std::string escaped;
  for (const char byte : text) {
    if (const std::size_t control = kShortEscapeBytes.find(byte); control != std::string::npos) {
      escaped += {'\\', kShortEscapeLetters[control]};
    } else if (static_cast<unsigned char>(byte) < ' ') {
      escaped += fmt::format("\\u{:04x}", static_cast<int>(byte));
    } else {
      if (byte == '"' || byte == '\\') escaped += '\\';
      escaped += byte;
    }
  }
  return escaped;
}

JsonNode JsonNode::read(std::string_view json, std::size_t depth) {
  JsonNode root;
  root.json_ = json;
  std::size_t at = json.size() - trim_start(without_bom(json)).size();
  if (at < json.size()) root.read_value(at, depth);
  return root;
}

bool JsonNode::read_value(std::size_t& at, std::size_t depth) {
  range_ = {at, json_.size()};
  if (depth == 0 || !opens_json_container(json_[at])) {
    const bool is_whole = skip_json_value(json_, at);
    range_.end = at;
    return is_whole;
  }
  Range pending_key;
  for (++at; at < json_.size() && !closes_json_container(json_[at]);) {
    if (separates_json_values(json_[at])) {
      ++at;
      continue;
    }
    JsonNode child;
    child.json_ = json_;
    const bool is_whole = child.read_value(at, depth - 1);
    if (is_object() && pending_key.empty()) {
      pending_key = child.range_;
    } else if (is_whole || child.is_list()) {
      child.key_ = std::exchange(pending_key, {});
      children_.push_back(std::move(child));
    }
  }
  if (at == json_.size()) return false;
  range_.end = ++at;
  return true;
}

JsonString JsonNode::string_at(Range quoted) const {
  if (quoted.size() < 2 || json_[quoted.begin] != '"') return {};
  return {json_, {quoted.begin + 1, quoted.end - 1}};
}

const JsonNode& JsonNode::operator[](std::string_view name) const {
  static const JsonNode kMissing;
  for (const JsonNode& child : std::views::reverse(children_)) {
    const std::string_view spelt = child.key_.of(json_);
    const bool is_plain = spelt.size() >= 2 && !contains(spelt, "\\");
    if (is_plain ? spelt.substr(1, spelt.size() - 2) == name : child.key().text() == name) {
      return child;
    }
  }
  return kMissing;
}

}  // namespace vc
