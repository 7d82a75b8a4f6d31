#include "notes/links/json_items.h"

#include <algorithm>
#include <optional>

#include "base/text/codec.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::notes {
namespace {

constexpr std::size_t kUnicodeEscapeBytes = 6;

std::optional<char16_t> escaped_utf16_unit(std::string_view text) {
  if (text.size() < kUnicodeEscapeBytes || !text.starts_with("\\u")) return std::nullopt;
  int unit = 0;
  for (const char digit : text.substr(2, 4)) {
    if (hex_digit_value(digit) < 0) return std::nullopt;
    unit = unit * 16 + hex_digit_value(digit);
  }
  return static_cast<char16_t>(unit);
}

// Appends what the escape at the start of `text` stands for, and gives its length.
std::size_t append_json_escape(std::string_view text, std::string& decoded) {
  if (const auto first = escaped_utf16_unit(text)) {
    std::u16string units(1, *first);
    const auto second = escaped_utf16_unit(text.substr(kUnicodeEscapeBytes));
    if ((*first & 0xFC00) == 0xD800 && second && (*second & 0xFC00) == 0xDC00) units += *second;
    decoded += from_utf16(units);
    return units.size() * kUnicodeEscapeBytes;
  }
  if (text.size() < 2) return text.size();
  const std::size_t control = std::string_view("bfnrt").find(text[1]);
  decoded += control == std::string_view::npos ? text[1] : "\b\f\n\r\t"[control];
  return 2;
}

// Just past the string, number or word that starts at `begin`.
std::size_t json_scalar_end(std::string_view json, std::size_t begin) {
  if (json[begin] != '"') {
    while (begin < json.size() && is_ascii_alnum(json[begin])) ++begin;
    return begin;
  }
  for (std::size_t at = begin + 1; at < json.size(); ++at) {
    if (json[at] == '"') return at + 1;
    if (json[at] == '\\') ++at;
  }
  return json.size();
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

Range JsonItem::value(std::string_view key) const {
  Range last;
  for (const auto& [name, range] : members_) {
    if (name == key) last = range;
  }
  return last;
}

JsonString JsonItem::string(std::string_view key) const {
  const Range range = value(key);
  if (range.size() < 2 || json_[range.begin] != '"') return {};
  return {json_, {range.begin + 1, range.end - 1}};
}

void for_each_json_item(std::string_view json, std::string_view array_key,
                        const std::function<void(const JsonItem&)>& visit) {
  constexpr std::size_t kItemDepth = 3;  // in the root, the array and the item
  JsonItem item(json);
  std::size_t depth = 0;
  bool in_array = false;
  bool after_colon = false;
  std::string_view key;
  for (std::size_t at = 0; at < json.size();) {
    const char byte = json[at];
    if (byte == '"' || is_ascii_alnum(byte)) {
      const Range scalar{at, json_scalar_end(json, at)};
      if (!after_colon && scalar.size() >= 2) key = json.substr(at + 1, scalar.size() - 2);
      if (after_colon && in_array && depth == kItemDepth) item.add(key, scalar);
      after_colon = false;
      at = scalar.end;
      continue;
    }
    if (byte == '{' || byte == '[') {
      if (++depth == kItemDepth - 1) in_array = byte == '[' && key == array_key;
    } else if ((byte == '}' || byte == ']') && depth > 0 && depth-- == kItemDepth && in_array) {
      visit(item);
      item.clear();
    }
    if (!is_ascii_space(byte)) after_colon = byte == ':';
    ++at;
  }
}

}  // namespace vc::notes
