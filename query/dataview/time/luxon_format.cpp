#include "query/dataview/time/luxon_format.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <map>

#include "base/calendar/moment_format.h"
#include "base/text/strings.h"
#include "base/time.h"
#include "notes/parse/characters.h"
#include "query/value.h"

namespace vc::query::dataview {
namespace {

// The tokens that stand for a whole format.
constexpr std::array<std::array<std::string_view, 2>, 20> kPresets = {{
    {"D", "M/d/yyyy"},
    {"DD", "MMM d, yyyy"},
    {"DDD", "MMMM d, yyyy"},
    {"DDDD", "EEEE, MMMM d, yyyy"},
    {"t", "h:mm a"},
    {"tt", "h:mm:ss a"},
    {"ttt", "h:mm:ss a ZZZZ"},
    {"tttt", "h:mm:ss a ZZZZ"},
    {"T", "HH:mm"},
    {"TT", "HH:mm:ss"},
    {"TTT", "HH:mm:ss ZZZZ"},
    {"TTTT", "HH:mm:ss ZZZZ"},
    {"f", "D, t"},
    {"ff", "DD, t"},
    {"fff", "DDD 'at' t ZZZZ"},
    {"ffff", "DDDD 'at' t ZZZZ"},
    {"F", "D, tt"},
    {"FF", "DD, tt"},
    {"FFF", "DDD 'at' ttt"},
    {"FFFF", "DDDD 'at' ttt"},
}};

void add_expanded(std::vector<FormatToken>& tokens, std::string_view format) {
  for (const FormatToken& token : format_tokens(format)) {
    const auto* preset =
        std::ranges::find_if(kPresets, [&](const auto& row) { return row[0] == token.text; });
    if (token.is_literal || preset == kPresets.end()) {
      tokens.push_back(token);
    } else {
      add_expanded(tokens, (*preset)[1]);
    }
  }
}

std::vector<FormatToken> expanded_tokens(std::string_view format) {
  std::vector<FormatToken> tokens;
  add_expanded(tokens, format);
  return tokens;
}

char usual_letter(char letter) {
  if (letter == 'L') return 'M';
  return letter == 'c' ? 'E' : letter;
}

// Whether the token is written as the number that date_part gives.
bool is_number_token(char letter, std::size_t size) {
  if (letter == 'y') return size == 1 || size == 2 || size == 4 || size == 6;
  if (letter == 'k' || letter == 'i') return size == 2 || size == 4;
  if (letter == 'S' || letter == 'o') return size == 1 || size == 3;
  if (letter == 'E') return size == 1;
  return size <= 2 && contains("MdHhmsWnq", {&letter, 1});
}

bool is_name_token(char letter, std::size_t size) {
  return (letter == 'M' || letter == 'E') && size >= 3 && size <= 5;
}

// Of the month or the weekday: short, long or one letter.
std::string name_at(LocalTime time, char letter, std::size_t size) {
  static const MomentFormat month("MMMM");
  static const MomentFormat weekday("dddd");
  const std::string name = (letter == 'M' ? month : weekday).write(time);
  return size == 4 ? name : name.substr(0, size == 3 ? 3 : 1);
}

std::string offset_text(LocalTime time, std::size_t size) {
  const std::int64_t minutes = (time.time_since_epoch().count() - to_epoch_ms(time)) / 60'000;
  const char sign = minutes < 0 ? '-' : '+';
  const std::int64_t hours = std::abs(minutes) / 60;
  const std::int64_t rest = std::abs(minutes) % 60;
  if (size > 1) return fmt::format("{}{:02}{}{:02}", sign, hours, size == 2 ? ":" : "", rest);
  return rest == 0 ? fmt::format("{}{}", sign, hours)
                   : fmt::format("{}{}:{:02}", sign, hours, rest);
}

std::string token_text(LocalTime time, std::string_view token) {
  const char letter = usual_letter(token[0]);
  const std::size_t size = token.size();
  if (is_number_token(letter, size)) {
    const int number = date_part(time, letter);
    return zero_padded(size == 2 ? number % 100 : number, size);
  }
  if (is_name_token(letter, size)) return name_at(time, letter, size);
  if (letter == 'u' && size <= 3) return zero_padded(date_part(time, 'S'), 3).substr(0, 4 - size);
  if (letter == 'Z' && size <= 3) return offset_text(time, size);
  if (token == "ZZZZ" || token == "ZZZZZ" || token == "z") {
    return local_time(to_epoch_ms(time), "%Z");
  }
  if (token == "a") return date_part(time, 'H') < 12 ? "AM" : "PM";
  if (token == "x") return number_text(static_cast<double>(to_epoch_ms(time)));
  if (token == "X") return number_text(std::floor(static_cast<double>(to_epoch_ms(time)) / 1000));
  if (token == "G") return "AD";
  if (token == "GG") return "Anno Domini";
  return std::string(token);
}

class FormatReader {
 public:
  explicit FormatReader(std::string_view text) : rest_(text) {}

  bool read(const FormatToken& token) {
    if (token.is_literal) return take(token.text);
    const char letter = usual_letter(token.text[0]);
    const std::size_t size = token.text.size();
    if (is_number_token(letter, size)) return read_number(letter, size);
    if (is_name_token(letter, size)) return read_name(letter, size);
    if (letter == 'Z') return read_offset();
    if (token.text != "a") return take(token.text);
    parts_['a'] = take("pm") ? 12 : 0;
    return parts_['a'] != 0 || take("am");
  }

  std::optional<LocalTime> result(LocalTime now) {
    if (!rest_.empty() || part('h', 0) > 12) return std::nullopt;
    if (parts_.contains('h')) {
      parts_['H'] = parts_.contains('a') ? (parts_['h'] % 12) + parts_['a'] : parts_['h'];
    }
    const LocalTime time = day(now) + std::chrono::hours(part('H', 0)) +
                           std::chrono::minutes(part('m', 0)) + std::chrono::seconds(part('s', 0)) +
                           std::chrono::milliseconds(part('S', 0));
    // A 31st of June or a wrong weekday does not come out as it went in.
    for (const auto& [letter, number] : parts_) {
      if (contains("yMdHmsWEoq", {&letter, 1}) && date_part(time, letter) != number) {
        return std::nullopt;
      }
    }
    if (!parts_.contains('Z')) return time;
    return to_local((time - std::chrono::minutes(parts_['Z'])).time_since_epoch().count());
  }

 private:
  int part(char letter, int otherwise) const {
    const auto found = parts_.find(letter);
    return found == parts_.end() ? otherwise : found->second;
  }

  LocalDate day(LocalTime now) const {
    const auto has = [&](std::string_view letters) {
      return std::ranges::any_of(letters, [&](char letter) { return parts_.contains(letter); });
    };
    if (has("kW") || (has("E") && !has("yMdoq"))) {
      const WeekOfYear week{part('k', date_part(now, 'k')),
                            part('W', has("k") ? 1 : date_part(now, 'W'))};
      return start_of_week(week) + std::chrono::days(part('E', 1) - 1);
    }
    if (!has("yMdoq")) return date_of(now);
    const int first_month = has("yoq") ? (part('q', 1) * 3) - 2 : date_part(now, 'M');
    const LocalDate january(std::chrono::year(part('y', date_part(now, 'y'))) / 1 / 1);
    return date_of(add_months(january, part('M', first_month) - 1)) +
           std::chrono::days(part('o', part('d', 1)) - 1);
  }

  bool take(std::string_view text) {
    if (!equals_ignoring_ascii_case(rest_.substr(0, text.size()), text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  std::optional<int> take_digits(std::size_t fewest, std::size_t most) {
    const std::size_t count = notes::chars::skip(rest_.substr(0, most), 0, is_digit);
    if (count < fewest) return std::nullopt;
    const std::int64_t number = parse_integer(rest_.substr(0, count)).value_or(0);
    rest_.remove_prefix(count);
    return static_cast<int>(number);
  }

  bool read_number(char letter, std::size_t size) {
    constexpr int kLastYearOfThisCentury = 60;
    constexpr int kLastYear = 9999;
    const bool is_year = letter == 'y' || letter == 'k';
    const std::size_t longest = letter == 'S' || letter == 'o' ? 3 : 2;
    std::optional<int> number = take_digits(size, size > 1 ? size : is_year ? 4 : longest);
    if (!number || *number > kLastYear) return false;
    if (is_year && size == 2) *number += *number > kLastYearOfThisCentury ? 1900 : 2000;
    parts_[letter] = *number;
    return true;
  }

  bool read_name(char letter, std::size_t size) {
    const LocalTime start{};
    for (int step = 0; step < 12; ++step) {
      const LocalTime time =
          letter == 'M' ? add_months(start, step) : start + std::chrono::days(step);
      if (!take(name_at(time, letter, size))) continue;
      parts_[letter] = date_part(time, letter);
      return true;
    }
    return false;
  }

  bool read_offset() {
    const bool is_east = take("+");
    const std::optional<int> hours = is_east || take("-") ? take_digits(1, 2) : std::nullopt;
    if (!hours) return false;
    take(":");
    parts_['Z'] = ((*hours * 60) + take_digits(2, 2).value_or(0)) * (is_east ? 1 : -1);
    return true;
  }

  std::string_view rest_;
  std::map<char, int> parts_;
};

}  // namespace

std::vector<FormatToken> format_tokens(std::string_view format) {
  std::vector<FormatToken> tokens;
  for (std::size_t at = 0, end = 0; at < format.size(); at = end) {
    if (format[at] == '\'') {
      end = std::min(format.find('\'', at + 1), format.size()) + 1;
      tokens.push_back({format.substr(at + 1, end - at - 2), true});
    } else {
      end = notes::chars::skip_run(format, at, format[at]);
      tokens.push_back({format.substr(at, end - at), false});
    }
  }
  return tokens;
}

std::string format_date(LocalTime time, std::string_view format) {
  std::string text;
  for (const FormatToken& token : expanded_tokens(format)) {
    text += token.is_literal ? std::string(token.text) : token_text(time, token.text);
  }
  return text;
}

std::optional<LocalTime> read_date(std::string_view text, std::string_view format, LocalTime now) {
  if (format == "x" || format == "X") {
    constexpr std::int64_t kYear9999 = 253'370'764'800'000;
    const std::int64_t unit = format == "x" ? 1 : 1000;
    const std::optional<std::int64_t> count = parse_integer(text);
    if (!count || *count > kYear9999 / unit || *count < -kYear9999 / unit / 5) return std::nullopt;
    return to_local(*count * unit);
  }
  FormatReader reader(text);
  for (const FormatToken& token : expanded_tokens(format)) {
    if (!reader.read(token)) return std::nullopt;
  }
  return reader.result(now);
}

int date_part(LocalTime time, char letter) {
  const LocalDate day = date_of(time);
  const std::chrono::year_month_day parts(day);
  const std::chrono::hh_mm_ss clock(time - day);
  const auto month = static_cast<int>(static_cast<unsigned>(parts.month()));
  switch (letter) {
    case 'y':
      return static_cast<int>(parts.year());
    case 'q':
      return (month + 2) / 3;
    case 'M':
      return month;
    case 'd':
      return static_cast<int>(static_cast<unsigned>(parts.day()));
    case 'o':
      return static_cast<int>((day - start_of_months(day, 12)).count()) + 1;
    case 'E':
      return static_cast<int>(std::chrono::weekday(day).iso_encoding());
    case 'k':
      return week_of_year(day).year;
    case 'W':
      return week_of_year(day).number;
    case 'i':
      return week_of_year(day, WeekRule{}).year;
    case 'n':
      return week_of_year(day, WeekRule{}).number;
    case 'H':
      return static_cast<int>(clock.hours().count());
    case 'h':
      return static_cast<int>((clock.hours().count() + 11) % 12) + 1;
    case 'm':
      return static_cast<int>(clock.minutes().count());
    case 's':
      return static_cast<int>(clock.seconds().count());
    default:
      return static_cast<int>(clock.subseconds().count());
  }
}

std::string zero_padded(double whole, std::size_t width) {
  return fmt::format("{}{:0>{}}", whole < 0 ? "-" : "", number_text(std::abs(whole)), width);
}

}  // namespace vc::query::dataview
