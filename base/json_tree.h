// JSON as a tree that remembers where each value stands, for edits that change no other byte.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text/splice.h"

namespace vc {

// A JSON string's value, with the way back to the bytes that spell it.
class JsonString {
 public:
  JsonString() = default;
  // `inside` lies between the quotes.
  JsonString(std::string_view json, Range inside);

  const std::string& text() const { return text_; }
  Range source(Range part) const { return {source_offset(part.begin), source_offset(part.end)}; }

 private:
  std::size_t source_offset(std::size_t offset) const;

  std::string text_;
  // Offsets in the text and in the source: at the start, and after each escape.
  std::vector<std::pair<std::size_t, std::size_t>> anchors_;
};

// What goes between the quotes, as JavaScript writes it.
std::string json_escaped(std::string_view text);

// Borrows its text.
class JsonNode {
 public:
  // Takes any bytes, in linear time, and checks nothing: what is cut short holds the members that
  // are whole. Lists and objects that lie inside `depth` others get no children.
  static JsonNode read(std::string_view json, std::size_t depth);

  Range range() const { return range_; }  // with quotes or brackets; empty if it is missing
  std::string_view source() const { return range_.of(json_); }
  bool is_object() const { return source().starts_with('{'); }
  bool is_list() const { return source().starts_with('['); }
  bool is_true() const { return source() == "true"; }

  // Each is empty unless this is a string, or a member of an object.
  JsonString string() const { return string_at(range_); }
  JsonString key() const { return string_at(key_); }

  std::span<const JsonNode> children() const { return children_; }
  // The last member with this key, or a missing node.
  const JsonNode& operator[](std::string_view name) const;

 private:
  JsonString string_at(Range quoted) const;
  // Reads the value that starts at `at`, and moves past it. False if it is cut short.
  bool read_value(std::size_t& at, std::size_t depth);

  std::string_view json_;
  Range range_;
  Range key_;
  std::vector<JsonNode> children_;
};

}  // namespace vc
