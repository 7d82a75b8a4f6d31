#include "query/bases/evaluate/values.h"

#include <array>
#include <cmath>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/indexed_file.h"
#include "query/bases/evaluate/dates.h"
#include "query/collation.h"
#include "query/table.h"

namespace vc::query::bases {
namespace {

std::string_view without_hash(std::string_view tag) {
  return tag.substr(tag.starts_with('#') ? 1 : 0);
}

}  // namespace

std::string_view type_name(const Value& value) {
  constexpr std::array<std::string_view, 12> kByKind = {"Null", "Boolean",  "Number", "String",
                                                        "Date", "Duration", "Link",   "File",
                                                        "List", "Object",   "Error",  "RegExp"};
  return kByKind[static_cast<std::size_t>(value.kind())];
}

bool is_truthy(const Value& value) {
  switch (value.kind()) {
    case Kind::boolean:
      return value.as_boolean();
    case Kind::number:
      return value.as_number() != 0 && !std::isnan(value.as_number());
    case Kind::object:
      return true;
    default:
      return !value.is_error() && !is_empty(value);
  }
}

bool is_empty(const Value& value) {
  switch (value.kind()) {
    case Kind::text:
      return value.as_text().empty();
    case Kind::list:
      return value.as_list().empty();
    case Kind::object:
      return value.as_object().empty();
    default:
      return value.is_null();
  }
}

std::string to_text(const Value& value) {
  std::vector<std::string> parts;
  switch (value.kind()) {
    case Kind::duration:
      return duration_text(value.as_duration());
    case Kind::list:
      for (const Value& item : value.as_list()) parts.push_back(to_text(item));
      return join(parts, ", ");
    case Kind::object:
      for (const auto& [key, item] : value.as_object()) parts.push_back(key + ": " + to_text(item));
      return "{" + join(parts, ", ") + "}";
    default:
      return plain_text(value);
  }
}

std::string link_target(const Link& link) {
  return link.subpath.empty() ? link.path : link.path + "#" + link.subpath;
}

std::string_view composed(std::string_view text, std::string& room) {
  if (is_ascii(text)) return text;
  room = to_nfc(text);
  return room;
}

bool same_text(std::string_view a, std::string_view b) {
  return a == b || (!is_ascii(a) && !is_ascii(b) && to_nfc(a) == to_nfc(b));
}

bool is_tag_within(std::string_view tag, std::string_view wanted) {
  const auto within = [](std::string_view child, std::string_view parent) {
    return equals_ignoring_ascii_case(child.substr(0, parent.size()), parent) &&
           (child.size() == parent.size() || child[parent.size()] == '/');
  };
  tag = without_hash(tag);
  wanted = without_hash(wanted);
  if (is_ascii(tag) && is_ascii(wanted)) return within(tag, wanted);
  return within(fold_case(tag), fold_case(wanted));
}

Value read_text(std::string_view text, const notes::IndexedFile& file) {
  if (text.starts_with("[[")) {
    if (auto link = parse_wikilink(text, file.path)) return Value::link(std::move(*link));
  } else if (text.size() > 4 && text[4] == '-') {
    if (const auto date = parse_date(text)) return Value::date(*date);
  }
  return Value::borrowed(text);
}

SortValue SortValue::of(const Value& value, bool with_text) {
  if (value.is_null() || value.is_error()) return {};
  SortValue key{value.kind(), amount_of(value)};
  if (std::isnan(key.amount)) return {};
  if (value.is(Kind::text)) {
    key.text = locale_key_ignoring_case(value.as_text());
  } else if (with_text || !key.has_amount()) {
    key.text = locale_key_ignoring_case(to_text(value));
  }
  return key;
}

int compare_for_sort(const SortValue& a, const SortValue& b, bool descending) {
  if (a.kind == Kind::null || b.kind == Kind::null) {
    return static_cast<int>(a.kind == Kind::null) - static_cast<int>(b.kind == Kind::null);
  }
  const SortValue& first = descending ? b : a;
  const SortValue& second = descending ? a : b;
  if (a.kind != b.kind || !a.has_amount()) return first.text.compare(second.text);
  return static_cast<int>(first.amount > second.amount) -
         static_cast<int>(first.amount < second.amount);
}

}  // namespace vc::query::bases
