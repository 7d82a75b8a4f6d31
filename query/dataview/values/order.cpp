#include "query/dataview/values/order.h"

#include <algorithm>
#include <cmath>

#include "base/text/unicode.h"
#include "query/collation.h"
#include "query/dataview/time/durations.h"
#include "query/dataview/values/links.h"
#include "query/dataview/values/record.h"
#include "query/dataview/values/text.h"

namespace vc::query::dataview {
namespace {

template <typename T>
int order_of(const T& a, const T& b) {
  return a < b ? -1 : b < a;
}

int compare_numbers(double a, double b) {
  if (std::isnan(a) || std::isnan(b)) return order_of(std::isnan(a), std::isnan(b));
  return order_of(a, b);
}

int compare_texts(std::string_view a, std::string_view b) {
  return compare_by_locale(a, b, Digits::as_characters);
}

int compare_lists(const List& a, const List& b) {
  for (std::size_t index = 0; index < std::min(a.size(), b.size()); ++index) {
    if (const int order = compare(a[index], b[index])) return order;
  }
  return order_of(a.size(), b.size());
}

std::optional<Record::Place> place_of(const Value& object) {
  const auto* record = object.as<Record>();
  return record == nullptr ? std::nullopt : record->place();
}

int compare_objects(const Value& a, const Value& b) {
  const std::optional<Record::Place> a_place = place_of(a);
  const std::optional<Record::Place> b_place = place_of(b);
  if (a_place || b_place) return order_of(a_place, b_place);
  Members left = members_of(a);
  Members right = members_of(b);
  std::ranges::sort(left, {}, &Member::first);
  std::ranges::sort(right, {}, &Member::first);
  for (std::size_t index = 0; index < std::min(left.size(), right.size()); ++index) {
    if (const int order = compare_texts(left[index].first, right[index].first)) return order;
  }
  if (left.size() != right.size()) return order_of(left.size(), right.size());
  for (std::size_t index = 0; index < left.size(); ++index) {
    if (const int order = compare(left[index].second, right[index].second)) return order;
  }
  return 0;
}

bool are_equal_texts(std::string_view a, std::string_view b) {
  return a == b || (!(is_ascii(a) && is_ascii(b)) && compare_texts(a, b) == 0);
}

}  // namespace

bool is_truthy(const Value& value) {
  switch (value.kind()) {
    case Kind::boolean:
      return value.as_boolean();
    case Kind::number:
      return value.as_number() != 0;
    case Kind::text:
      return !value.as_text().empty();
    case Kind::duration:
      return total_milliseconds(value.as_duration()) != 0;
    case Kind::link:
      return !target_of(value.as_link()).empty();
    case Kind::list:
      return !value.as_list().empty();
    case Kind::object:
      return !value.as_object().empty();
    default:
      return !value.is_null();
  }
}

int compare(const Value& a, const Value& b) {
  if (a.is_null() || b.is_null()) return order_of(!a.is_null(), !b.is_null());
  if (a.kind() != b.kind() || a.is(Kind::custom)) {
    if (const int order = order_of(type_name(a), type_name(b))) return order;
    return is_object(a) ? compare_objects(a, b) : 0;
  }
  switch (a.kind()) {
    case Kind::boolean:
      return order_of(a.as_boolean(), b.as_boolean());
    case Kind::number:
      return compare_numbers(a.as_number(), b.as_number());
    case Kind::text:
      return compare_texts(a.as_text(), b.as_text());
    case Kind::date:
      return order_of(a.as_date().time, b.as_date().time);
    case Kind::duration: {
      const int order =
          compare_numbers(total_milliseconds(a.as_duration()), total_milliseconds(b.as_duration()));
      return order != 0 ? order : a.as_duration() != b.as_duration();
    }
    case Kind::link: {
      const int order = compare_texts(target_of(a.as_link()), target_of(b.as_link()));
      return order != 0 ? order : compare_texts(a.as_link().subpath, b.as_link().subpath);
    }
    case Kind::list:
      return compare_lists(a.as_list(), b.as_list());
    case Kind::object:
      return compare_objects(a, b);
    default:
      return 0;
  }
}

bool are_equal(const Value& a, const Value& b) {
  if (a.is(Kind::text) && b.is(Kind::text)) return are_equal_texts(a.as_text(), b.as_text());
  if (a.is(Kind::link) && b.is(Kind::link)) {
    return are_equal_texts(target_of(a.as_link()), target_of(b.as_link())) &&
           are_equal_texts(a.as_link().subpath, b.as_link().subpath);
  }
  return compare(a, b) == 0;
}

}  // namespace vc::query::dataview
