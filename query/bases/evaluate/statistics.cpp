#include "query/bases/evaluate/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

#include "query/bases/evaluate/dates.h"
#include "query/bases/evaluate/values.h"

namespace vc::query::bases {
namespace {

std::vector<double> numbers_in(const List& values) {
  std::vector<double> numbers;
  for (const Value& value : values) {
    if (value.is(Kind::number) && !std::isnan(value.as_number())) {
      numbers.push_back(value.as_number());
    }
  }
  return numbers;
}

double total_of(const std::vector<double>& numbers) {
  return std::accumulate(numbers.begin(), numbers.end(), 0.0);
}

Value outermost(const List& values, Kind kind, double sign) {
  Value best;
  for (const Value& value : values) {
    if (!value.is(kind) || std::isnan(amount_of(value))) continue;
    if (best.is_null() || sign * amount_of(value) > sign * amount_of(best)) best = value;
  }
  return best;
}

}  // namespace

Value sum_of(const List& values) {
  const std::vector<double> numbers = numbers_in(values);
  return numbers.empty() ? Value() : Value::number(total_of(numbers));
}

Value mean_of(const List& values) {
  const std::vector<double> numbers = numbers_in(values);
  if (numbers.empty()) return {};
  return Value::number(total_of(numbers) / static_cast<double>(numbers.size()));
}

Value median_of(const List& values) {
  std::vector<double> numbers = numbers_in(values);
  if (numbers.empty()) return {};
  std::ranges::sort(numbers);
  return Value::number(
      std::midpoint(numbers[(numbers.size() - 1) / 2], numbers[numbers.size() / 2]));
}

Value deviation_of(const List& values) {
  std::vector<double> numbers = numbers_in(values);
  if (numbers.empty()) return {};
  const auto count = static_cast<double>(numbers.size());
  const double mean = total_of(numbers) / count;
  for (double& number : numbers) number = (number - mean) * (number - mean);
  return Value::number(std::sqrt(total_of(numbers) / count));
}

Value least_of(const List& values, Kind kind) {
  return outermost(values, kind, -1);
}

Value greatest_of(const List& values, Kind kind) {
  return outermost(values, kind, 1);
}

List without_repeats(const List& values) {
  std::unordered_set<std::string> seen;
  List kept;
  for (const Value& value : values) {
    if (seen.insert(to_text(value)).second) kept.push_back(value);
  }
  return kept;
}

}  // namespace vc::query::bases
