// What a base makes of values: their types, truth, text and order.
#pragma once

#include <string>
#include <string_view>

#include "query/value.h"

namespace vc::query::bases {

// "String", "Number" and so on, as Obsidian's messages have them.
std::string_view type_name(const Value& value);

bool is_truthy(const Value& value);
bool is_empty(const Value& value);
std::string to_text(const Value& value);

// A link counts as a string too: that of its target.
inline bool is_string(const Value& value) {
  return value.is(Kind::text) || value.is(Kind::link);
}
std::string link_target(const Link& link);

// `text` in one Unicode form. `room` holds it if that takes a copy.
std::string_view composed(std::string_view text, std::string& room);
bool same_text(std::string_view a, std::string_view b);

// Whether `tag` is `wanted` or lies below it, in any case, with or without '#'.
bool is_tag_within(std::string_view tag, std::string_view wanted);

// A string in frontmatter, which may be a link or a date.
Value read_text(std::string_view text, const notes::IndexedFile& file);

// A value's place in a sort. Two numbers, dates or durations go by `amount`. All else goes by its
// text, without case and accents, and with runs of digits as numbers.
struct SortValue {
  static SortValue of(const Value& value, bool with_text = true);

  bool has_amount() const {
    return kind == Kind::number || kind == Kind::date || kind == Kind::duration;
  }

  Kind kind = Kind::null;
  double amount = 0;
  std::string text{};
};

// Below 0 if `a` comes first. Null is last in both directions.
int compare_for_sort(const SortValue& a, const SortValue& b, bool descending = false);

}  // namespace vc::query::bases
