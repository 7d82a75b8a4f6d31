#include "base/calendar/moment_format.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "base/calendar/date_words.h"
#include "base/text/strings.h"

namespace vc {

namespace chrono = std::chrono;

namespace {

// In both, the longest comes first among those that start alike.
constexpr auto kLongFormatTokens = std::to_array<std::string_view>(
    {"LTS", "LT", "LLLL", "LLL", "LL", "L", "llll", "lll", "ll", "l"});
constexpr auto kMomentTokens = std::to_array<std::string_view>(
    {"YYYYYY",   "YYYYY",   "YYYY",   "YY",    "Y",    "Mo",  "MMMM", "MMM", "MM", "M",
     "Do",       "DDDo",    "DDDD",   "DDD",   "DD",   "D",   "dddd", "ddd", "dd", "do",
     "d",        "wo",      "ww",     "w",     "Wo",   "WW",  "W",    "Qo",  "Q",  "ggggg",
     "gggg",     "gg",      "GGGGG",  "GGGG",  "GG",   "HH",  "H",    "hh",  "h",  "kk",
     "k",        "mm",      "m",      "ss",    "s",    "e",   "E",    "A",   "a",  "NNNNN",
     "NNNN",     "NNN",     "NN",     "N",     "yyyy", "yyy", "yy",   "yo",  "y",  "SSSSSSSSS",
     "SSSSSSSS", "SSSSSSS", "SSSSSS", "SSSSS", "SSSS", "SSS", "SS",   "S",   "X",  "x",
     "zz",       "z",       "ZZ",     "Z"});
constexpr auto kOrdinalTokens =
    std::to_array<std::string_view>({"Mo", "Qo", "Do", "DDDo", "do", "wo", "Wo", "yo"});

template <std::size_t size>
std::optional<std::size_t> token_at(const std::array<std::string_view, size>& tokens,
                                    std::string_view format) {
  if (format.empty() || !is_ascii_letter(format[0])) return std::nullopt;
  for (std::size_t index = 0; index < size; ++index) {
    if (tokens[index][0] == format[0] && format.starts_with(tokens[index])) return index;
  }
  return std::nullopt;
}

// The size of the "[text]" at the start, or 0. It runs to the last "]" before another "[".
std::size_t bracketed_size(std::string_view format) {
  if (!format.starts_with('[')) return 0;
  const std::size_t close = format.substr(0, format.find('[', 1)).rfind(']');
  return close == std::string_view::npos ? 0 : close + 1;
}

void append_without_long_formats(std::string& plain, std::string_view format,
                                 const DateWords& words) {
  while (!format.empty()) {
    const std::size_t escape = format[0] == '\\' ? 1 : 0;
    const auto token = token_at(kLongFormatTokens, format.substr(escape));
    const std::size_t size = token ? escape + kLongFormatTokens[*token].size()
                                   : std::max<std::size_t>(bracketed_size(format), 1);
    if (token && escape == 0) {
      append_without_long_formats(plain, words.long_formats[*token], words);
    } else {
      plain += format.substr(0, size);
    }
    format.remove_prefix(size);
  }
}

const DateWords::Cells* names_for(std::string_view token, std::string_view format,
                                  const DateWords& words) {
  const DateWords::Names* cases = token == "MMMM"   ? &words.months
                                  : token == "MMM"  ? &words.short_months
                                  : token == "dddd" ? &words.weekdays
                                  : token == "ddd"  ? &words.short_weekdays
                                  : token == "dd"   ? &words.shortest_weekdays
                                                    : nullptr;
  if (cases == nullptr) return nullptr;
  return &std::ranges::find_if(*cases, [format](const DateWords::NameCase& each) {
            return !each.formats || each.formats->test(format, RegexBudget()).value_or(false);
          })->names;
}

// The last era runs backwards.
long long era_number(char letter, LocalDate date, const DateWords& words) {
  std::size_t era = 0;
  while (era + 1 < words.eras.size() && date < parse_iso_date(words.eras[era][0])) ++era;
  if (letter == 'N') return static_cast<long long>(era);
  const long long year = static_cast<int>(chrono::year_month_day(date).year());
  return std::llabs(year - parse_integer(words.eras[era][0].substr(0, 4)).value_or(0)) +
         parse_integer(words.eras[era][1]).value_or(0);
}

long long moment_number(std::string_view token, LocalTime time, const DateLocale& locale) {
  const LocalDate date = date_of(time);
  const chrono::year_month_day civil(date);
  const chrono::hh_mm_ss clock(time - date);
  switch (token[0]) {
    case 'Y':
      return static_cast<int>(civil.year());
    case 'Q':
      return (static_cast<unsigned>(civil.month()) + 2) / 3;
    case 'M':
      return static_cast<unsigned>(civil.month());
    case 'D':
      if (!token.starts_with("DDD")) return static_cast<unsigned>(civil.day());
      return (date - start_of_months(date, 12)).count() + 1;
    case 'd':
      return chrono::weekday(date).c_encoding();
    case 'e':
      return (date - start_of_week(date, locale.weeks().first_day)).count();
    case 'E':
      return chrono::weekday(date).iso_encoding();
    case 'w':
      return week_of_year(date, locale.weeks()).number;
    case 'g':
      return week_of_year(date, locale.weeks()).year;
    case 'W':
      return week_of_year(date).number;
    case 'G':
      return week_of_year(date).year;
    case 'N':
    case 'y':
      return era_number(token[0], date, locale.words());
    case 'H':
      return clock.hours().count();
    case 'h':
      return ((clock.hours().count() + 11) % 12) + 1;
    case 'k':
      return ((clock.hours().count() + 23) % 24) + 1;
    case 'm':
      return clock.minutes().count();
    case 's':
      return clock.seconds().count();
    case 'S':
      return clock.subseconds().count();
    case 'x':
      return to_epoch_ms(time);
    case 'X':
      return chrono::floor<chrono::seconds>(chrono::milliseconds(to_epoch_ms(time))).count();
    case 'Z':
      return (time.time_since_epoch().count() - to_epoch_ms(time)) / 60'000;
    default:
      return chrono::floor<chrono::minutes>(time - date).count();
  }
}

std::string ordinal_text(std::string_view token, long long number, const DateWords& words) {
  const DateWords::Cells& cells = words.ordinals[*token_at(kOrdinalTokens, token)];
  // Of years the table has the first three centuries; the later ones repeat the third.
  const long long like = token == "yo" && number >= 300 ? 200 + (number % 100) : number;
  const char form = cells[0][static_cast<std::size_t>(like) % cells[0].size()];
  return replace_all(cells[static_cast<std::size_t>(form - 'A') + 1], "#", std::to_string(number));
}

std::string_view meridiem_text(bool capitals, long long minute, const DateWords& words) {
  const auto line = std::find_if(words.meridiems.rbegin(), words.meridiems.rend(),
                                 [minute](const DateWords::Cells& cells) {
                                   return parse_integer(cells[0]).value_or(0) <= minute;
                                 });
  return (*line)[capitals ? 1 : 2];
}

// The numbers that a token can stand for in the name of a note.
std::pair<int, int> token_span(std::string_view token) {
  if (token.starts_with("DDD")) return {1, 366};
  if (contains("YgG", token.substr(0, 1))) return {1969, 2068};
  if (contains("de", token.substr(0, 1))) return {0, 6};
  constexpr std::array<std::pair<char, int>, 6> kLast = {
      {{'Q', 4}, {'M', 12}, {'D', 31}, {'E', 7}, {'w', 53}, {'W', 53}}};
  for (const auto& [letter, last] : kLast) {
    if (letter == token[0]) return {1, last};
  }
  return {0, contains("Hhkms", token.substr(0, 1)) ? 59 : 0};
}

}  // namespace

MomentFormat::MomentFormat(std::string_view format, const DateLocale& locale) : locale_(locale) {
  std::string plain;
  append_without_long_formats(plain, format, locale.words());
  std::array<std::optional<const DateWords::Cells*>, kMomentTokens.size()> names;
  for (std::string_view rest = plain; !rest.empty();) {
    const std::size_t bracketed = bracketed_size(rest);
    const bool escaped = rest[0] == '\\';
    rest.remove_prefix(escaped ? 1 : 0);
    const auto token = token_at(kMomentTokens, rest);
    const std::string_view text =
        token ? kMomentTokens[*token] : rest.substr(0, std::max<std::size_t>(bracketed, 1));
    rest.remove_prefix(text.size());
    if (token && !escaped) {
      if (!names[*token]) names[*token] = names_for(text, plain, locale.words());
      pieces_.push_back({std::string(text), true, *names[*token]});
      continue;
    }
    if (pieces_.empty() || pieces_.back().is_token) pieces_.emplace_back();
    if (text != "\\") pieces_.back().text += bracketed > 0 ? text.substr(1, bracketed - 2) : text;
  }
}

std::string MomentFormat::spell(const Piece& token, long long number) const {
  const std::string_view text = token.text;
  const DateWords& words = locale_.words();
  const auto index = static_cast<std::size_t>(number);
  if (token.names != nullptr)
    return std::string((*token.names)[text[0] == 'M' ? index - 1 : index]);
  if (text.ends_with('o')) return ordinal_text(text, number, words);
  switch (text[0]) {
    case 'A':
    case 'a':
      return std::string(meridiem_text(text == "A", number, words));
    case 'N':
      return std::string(words.eras[index][std::max<std::size_t>(text.size(), 3) - 1]);
    case 'S':
      return fmt::format("{:03}000000", number).substr(0, text.size());
    case 'z':
      return "";
    case 'Z':
      return fmt::format("{}{:02}{}{:02}", number < 0 ? '-' : '+', std::llabs(number) / 60,
                         text == "Z" ? ":" : "", std::llabs(number) % 60);
    default:
      break;
  }
  if (text == "YY" || text == "gg" || text == "GG") number %= 100;
  const bool has_plus = text == "YYYYYY" || (text == "Y" && number > 9999);
  const std::size_t width = text == "Y" ? 4 : text == "DDDD" ? 3 : text == "DDD" ? 1 : text.size();
  return fmt::format("{}{:0{}}", number < 0 ? "-" : has_plus ? "+" : "", std::llabs(number), width);
}

std::string MomentFormat::with_local_symbols(std::string text) const {
  const DateWords::Cells& symbols = locale_.words().symbols;
  if (symbols.front() == "0" && symbols.back() == ",") return text;
  std::string local;
  for (const char& c : text) {
    local += is_digit(c) ? symbols[static_cast<std::size_t>(c - '0')]
             : c == ','  ? symbols.back()
                         : std::string_view(&c, 1);
  }
  return local;
}

std::string MomentFormat::write(LocalTime time) const {
  std::string text;
  for (const Piece& piece : pieces_) {
    text += piece.is_token ? spell(piece, moment_number(piece.text, time, locale_)) : piece.text;
  }
  return with_local_symbols(std::move(text));
}

bool MomentFormat::uses(std::string_view letters) const {
  return std::ranges::any_of(pieces_, [letters](const Piece& piece) {
    return piece.is_token && letters.find(piece.text[0]) != std::string_view::npos;
  });
}

MomentReader::MomentReader(const MomentFormat& format) : weeks_(format.locale().weeks()) {
  for (const MomentFormat::Piece& piece : format.pieces_) {
    Field& field = fields_.emplace_back();
    if (!piece.is_token) {
      field.spellings = {format.with_local_symbols(piece.text)};
      continue;
    }
    const auto [first, last] = token_span(piece.text);
    field.letter = piece.text.starts_with("DDD") ? '.' : piece.text[0];
    field.first = first;
    for (int number = first; number <= last; ++number) {
      field.spellings.push_back(format.with_local_symbols(format.spell(piece, number)));
    }
  }
}

std::optional<LocalDate> MomentReader::read(std::string_view text) const {
  std::array<std::optional<int>, 128> numbers;
  for (const Field& field : fields_) {
    const std::string* longest = nullptr;
    for (const std::string& spelling : field.spellings) {
      if (text.starts_with(spelling) && (longest == nullptr || spelling.size() > longest->size())) {
        longest = &spelling;
      }
    }
    if (longest == nullptr) return std::nullopt;
    numbers[static_cast<unsigned char>(field.letter)] =
        field.first + static_cast<int>(longest - field.spellings.data());
    text.remove_prefix(longest->size());
  }
  const auto of = [&](char letter) { return numbers[static_cast<unsigned char>(letter)]; };
  const std::optional<int> week_year = of('g') ? of('g') : of('G') ? of('G') : of('Y');
  if (!text.empty() || !week_year) return std::nullopt;

  const chrono::year year(of('Y').value_or(*week_year));
  if (const auto day = of('.')) return LocalDate(year / 1 / 1) + chrono::days(*day - 1);
  if (const auto week = of('w') ? of('w') : of('W'); week && !(of('M') && of('D'))) {
    const LocalDate first = start_of_week({*week_year, *week}, of('w') ? weeks_ : kIsoWeeks);
    const std::optional<int> day = of('d') ? of('d') : of('E');
    if (!day) return first + chrono::days(of('e').value_or(0));
    return first + (chrono::weekday(static_cast<unsigned>(*day)) - chrono::weekday(first));
  }
  const chrono::year_month_day date =
      year / of('M').value_or((of('Q').value_or(1) * 3) - 2) / of('D').value_or(1);
  return date.ok() ? std::optional(LocalDate(date)) : std::nullopt;
}

}  // namespace vc
