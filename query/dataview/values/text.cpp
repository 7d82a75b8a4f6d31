#include "query/dataview/values/text.h"

#include <algorithm>

#include "base/text/unicode.h"
#include "query/dataview/time/dates.h"
#include "query/dataview/time/durations.h"
#include "query/dataview/values/links.h"
#include "query/dataview/values/record.h"

namespace vc::query::dataview {
namespace {

void append_text(std::string& text, const Value& value, bool is_nested);

void append_items(std::string& text, const List& items) {
  for (const Value& item : items) {
    if (&item != items.data()) text += ", ";
    append_text(text, item, true);
  }
}

void append_text(std::string& text, const Value& value, bool is_nested) {
  switch (value.kind()) {
    case Kind::boolean:
      text += value.as_boolean() ? "true" : "false";
      break;
    case Kind::number:
      text += number_text(value.as_number());
      break;
    case Kind::text:
    case Kind::error:
      text += value.as_text();
      break;
    case Kind::date:
      text += shown_date(value.as_date());
      break;
    case Kind::duration:
      text += duration_text(value.as_duration());
      break;
    case Kind::link: {
      Link labelled = value.as_link();
      labelled.label = shown_name(labelled);
      text += link_text(labelled);
      break;
    }
    case Kind::list:
      text += is_nested ? "[" : "";
      append_items(text, value.as_list());
      text += is_nested ? "]" : "";
      break;
    case Kind::object:
      text += "{ ";
      for (const Member& member : value.as_object()) {
        text.append(&member == value.as_object().data() ? "" : ", ").append(member.first) += ": ";
        append_text(text, member.second, true);
      }
      text += " }";
      break;
    default:
      text += "\\-";
  }
}

}  // namespace

std::string to_text(const Value& value) {
  std::string text;
  // Records are spelt out as values first, whose size is metered.
  append_text(text, value.is(Kind::link) ? value : plain(value), false);
  return text;
}

std::string_view type_name(const Value& value) {
  switch (value.kind()) {
    case Kind::boolean:
      return "boolean";
    case Kind::number:
      return "number";
    case Kind::text:
      return "string";
    case Kind::date:
      return "date";
    case Kind::duration:
      return "duration";
    case Kind::link:
      return "link";
    case Kind::list:
      return "array";
    case Kind::object:
    case Kind::custom:
      return is_object(value) ? "object" : "function";
    default:
      return "null";
  }
}

Value slice_of_text(const Value& text, double begin, double end) {
  const std::string_view bytes = text.as_text();
  const std::size_t first = clamped(begin, bytes.size());
  const std::size_t count = std::max(first, clamped(end, bytes.size())) - first;
  if (is_ascii(bytes.substr(0, first + count))) return text.part(bytes.substr(first, count));
  const std::u16string units = to_utf16(bytes);
  return Value::text(
      from_utf16(std::u16string_view(units).substr(std::min(first, units.size()), count)));
}

std::size_t clamped(double position, std::size_t size) {
  return position > 0 ? static_cast<std::size_t>(std::min(position, static_cast<double>(size))) : 0;
}

}  // namespace vc::query::dataview
