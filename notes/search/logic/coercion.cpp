#include "notes/search/logic/coercion.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <limits>

#include "base/json.h"
#include "base/text/strings.h"

namespace vc::notes {
namespace {

constexpr double kNotANumber = std::numeric_limits<double>::quiet_NaN();

double number_at_start(std::string_view text, bool must_be_all) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool is_all = end == text.data() + text.size();
  // from_chars also reads "inf" and "nan", which are words to JavaScript.
  if (error != std::errc() || !std::isfinite(number) || (must_be_all && !is_all))
    return kNotANumber;
  return number;
}

// Arrays and objects take part in comparisons as their text.
bool compares_as_text(const Json& value) {
  return value.is_string() || value.is_structured();
}

}  // namespace

bool is_truthy(const Json& value) {
  if (value.is_string()) return !value.get_ref<const std::string&>().empty();
  if (value.is_structured()) return value.is_object() || !value.empty();
  const double number = to_js_number(value);
  return number != 0 && !std::isnan(number);
}

double to_js_number(const Json& value) {
  if (value.is_number()) return value.get<double>();
  if (value.is_boolean()) return value.get<bool>() ? 1 : 0;
  if (value.is_null()) return 0;
  const std::string text = to_js_string(value);
  return trim(text).empty() ? 0 : number_at_start(trim(text), true);
}

double parse_js_float(const Json& value) {
  if (value.is_number()) return value.get<double>();
  return number_at_start(trim(to_js_string(value)), false);
}

Json from_js_number(double number) {
  constexpr double kLargestExactInteger = 0x1p53;
  if (std::abs(number) <= kLargestExactInteger && std::trunc(number) == number) {
    return static_cast<std::int64_t>(number);
  }
  return number;
}

std::string to_js_string(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_object()) return "[object Object]";
  if (value.is_number_float()) return fmt::format("{}", value.get<double>());
  if (!value.is_array()) return dump_json(value);
  std::vector<std::string> items;
  for (const Json& item : value) items.push_back(item.is_null() ? "" : to_js_string(item));
  return join(items, ",");
}

bool loosely_equal(const Json& a, const Json& b) {
  if (a.is_null() || b.is_null()) return a.is_null() && b.is_null();
  if (a.is_structured() && b.is_structured()) return false;  // never the same object
  return std::is_eq(compare_js(a, b));
}

bool strictly_equal(const Json& a, const Json& b) {
  return !a.is_structured() && a == b;
}

std::partial_ordering compare_js(const Json& a, const Json& b) {
  if (compares_as_text(a) && compares_as_text(b)) return to_js_string(a) <=> to_js_string(b);
  return to_js_number(a) <=> to_js_number(b);
}

}  // namespace vc::notes
