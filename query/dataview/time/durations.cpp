#include "query/dataview/time/durations.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "base/text/strings.h"
#include "notes/parse/characters.h"
#include "query/dataview/syntax/tokens.h"
#include "query/dataview/time/luxon_format.h"

namespace vc::query::dataview {
namespace {

constexpr double kDayMs = 86'400'000;

struct Unit {
  double Duration::* amount;
  double milliseconds;
  char token;
  std::array<std::string_view, 3> spellings;  // the name first
};

// From the largest.
constexpr std::array<Unit, 8> kUnits = {{
    {&Duration::years, 365 * kDayMs, 'y', {"year", "yr"}},
    {&Duration::months, 30 * kDayMs, 'M', {"month", "mo"}},
    {&Duration::weeks, 7 * kDayMs, 'w', {"week", "wk", "w"}},
    {&Duration::days, kDayMs, 'd', {"day", "d"}},
    {&Duration::hours, 3'600'000, 'h', {"hour", "hr", "h"}},
    {&Duration::minutes, 60'000, 'm', {"minute", "min", "m"}},
    {&Duration::seconds, 1000, 's', {"second", "sec", "s"}},
    {&Duration::milliseconds, 1, 'S', {"millisecond"}},
}};

// How many of the smaller unit make the larger.
double per(std::size_t larger, std::size_t smaller) {
  if (larger == 0 && smaller == 1) return 12;
  if (larger < 2 && smaller == 2) return larger == 0 ? 52 : 4;
  return kUnits[larger].milliseconds / kUnits[smaller].milliseconds;
}

bool is_spelt(std::string_view word, std::string_view spelling) {
  if (word.size() > 2 && word.ends_with('s')) word.remove_suffix(1);
  return !word.empty() && word == spelling;
}

// In only the units that `wanted` marks. The smallest of them keeps what is left, as a fraction.
Duration shifted(const Duration& length, const std::array<bool, kUnits.size()>& wanted) {
  Duration result;
  Duration pending = length;
  std::size_t last = 0;
  for (std::size_t unit = 0; unit < kUnits.size(); ++unit) {
    if (!wanted[unit]) continue;
    double amount = 0;
    for (std::size_t larger = 0; larger <= unit; ++larger) {
      amount += std::exchange(pending.*kUnits[larger].amount, 0) * per(larger, unit);
    }
    const double whole = std::trunc(amount);
    result.*kUnits[unit].amount = whole;
    pending.*kUnits[unit].amount = ((amount * 1000) - (whole * 1000)) / 1000;
    last = unit;
  }
  for (std::size_t smaller = last; smaller < kUnits.size(); ++smaller) {
    result.*kUnits[last].amount += pending.*kUnits[smaller].amount / per(last, smaller);
  }
  const double sign = total_milliseconds(result) < 0 ? -1 : 1;
  for (std::size_t smaller = last, unit = last; unit-- > 0;) {
    if (!wanted[unit]) continue;
    const double surplus = std::floor(result.*kUnits[smaller].amount * sign / per(unit, smaller));
    result.*kUnits[unit].amount += surplus * sign;
    result.*kUnits[smaller].amount -= surplus * sign * per(unit, smaller);
    smaller = unit;
  }
  return result;
}

std::size_t unit_of_token(const FormatToken& token) {
  if (token.is_literal) return kUnits.size();
  return static_cast<std::size_t>(std::ranges::find(kUnits, token.text[0], &Unit::token) -
                                  kUnits.begin());
}

}  // namespace

std::optional<Duration> parse_duration(std::string_view text) {
  Duration length;
  do {
    const std::size_t digits = number_size(text);
    if (digits == 0) return std::nullopt;
    const std::string_view rest = trim_start(text.substr(digits));
    const std::string_view word = rest.substr(0, notes::chars::skip(rest, 0, is_ascii_letter));
    const auto* unit = std::ranges::find_if(kUnits, [&](const Unit& candidate) {
      return std::ranges::any_of(candidate.spellings,
                                 [&](std::string_view name) { return is_spelt(word, name); });
    });
    if (unit >= &kUnits.back()) return std::nullopt;  // milliseconds cannot be written
    length.*unit->amount += number_in(text.substr(0, digits));
    text = trim_start(rest.substr(word.size()));
    if (text.size() > 1 && text[0] == ',') text = trim_start(text.substr(1));
  } while (!text.empty());
  return length;
}

Duration carried(const Duration& length) {
  return shifted(length, {true, true, true, true, true, true, true, true});
}

Duration sum_of(Duration a, const Duration& b) {
  for (const Unit& unit : kUnits) a.*unit.amount += b.*unit.amount;
  return a;
}

Duration scaled(Duration length, double factor, double divisor) {
  for (const Unit& unit : kUnits) length.*unit.amount = length.*unit.amount * factor / divisor;
  return length;
}

double total_milliseconds(const Duration& length) {
  double total = 0;
  for (const Unit& unit : kUnits) total += length.*unit.amount * unit.milliseconds;
  return total;
}

std::optional<double> duration_field(const Duration& length, std::string_view unit) {
  for (std::size_t index = 0; index < kUnits.size(); ++index) {
    if (!is_spelt(unit, kUnits[index].spellings[0])) continue;
    std::array<bool, kUnits.size()> wanted{};
    wanted[index] = true;
    return shifted(length, wanted).*kUnits[index].amount;
  }
  return std::nullopt;
}

std::string duration_text(const Duration& length) {
  const Duration shown = carried(length);
  std::vector<std::string> parts;
  for (const Unit& unit : kUnits) {
    const double amount = std::round(shown.*unit.amount * 1000) / 1000;
    if (amount == 0) continue;
    parts.push_back(number_text(amount).append(" ").append(unit.spellings[0]));
    if (std::abs(amount) != 1) parts.back() += 's';
  }
  return join(parts, ", ");
}

std::string format_duration(const Duration& length, std::string_view format) {
  const std::vector<FormatToken> tokens = format_tokens(format);
  std::array<bool, kUnits.size()> wanted{};
  for (const FormatToken& token : tokens) {
    if (const std::size_t unit = unit_of_token(token); unit < kUnits.size()) wanted[unit] = true;
  }
  const Duration parts = shifted(length, wanted);
  std::string text;
  for (const FormatToken& token : tokens) {
    if (const std::size_t unit = unit_of_token(token); unit < kUnits.size()) {
      text += zero_padded(std::floor(parts.*kUnits[unit].amount), token.text.size());
    } else {
      text += token.text;
    }
  }
  return text;
}

}  // namespace vc::query::dataview
