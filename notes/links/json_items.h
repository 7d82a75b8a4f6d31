// Finds values in a canvas or a plain drawing by their bytes, which a JSON parser does not keep.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text/splice.h"

namespace vc::notes {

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

// The scalar members of one object.
class JsonItem {
 public:
  explicit JsonItem(std::string_view json) : json_(json) {}

  // Empty unless the member is a string.
  JsonString string(std::string_view key) const;
  bool is_true(std::string_view key) const { return value(key).of(json_) == "true"; }

  void add(std::string_view key, Range value) { members_.emplace_back(key, value); }
  void clear() { members_.clear(); }

 private:
  Range value(std::string_view key) const;

  std::string_view json_;
  std::vector<std::pair<std::string_view, Range>> members_;
};

// Visits each object in the array under a top-level key. Takes any bytes, in linear time.
void for_each_json_item(std::string_view json, std::string_view array_key,
                        const std::function<void(const JsonItem&)>& visit);

}  // namespace vc::notes
