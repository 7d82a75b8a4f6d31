#include "query/value.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/limits.h"
#include "base/text/strings.h"
#include "notes/index/indexed_file.h"
#include "notes/parse/link_syntax.h"
#include "query/budget.h"

namespace vc::query {
namespace {

template <typename T>
struct Metered {
  Metered(T held, std::size_t size) : content(std::move(held)), bytes(size) {
    memory_meter().live += static_cast<std::int64_t>(bytes);
  }
  ~Metered() { memory_meter().live -= static_cast<std::int64_t>(bytes); }
  Metered(const Metered&) = delete;
  Metered& operator=(const Metered&) = delete;

  T content;
  std::size_t bytes;
};

Value oversized() {
  memory_meter().oversized = true;
  return Value::error("A value is too large.");
}

// Reads a date's parts from the left.
struct DateReader {
  bool take(char c) {
    if (!rest.starts_with(c)) return false;
    rest.remove_prefix(1);
    return true;
  }

  bool digits(std::size_t count, int most, int& number) {
    if (rest.size() < count || !std::all_of(rest.begin(), rest.begin() + count, is_digit)) {
      return false;
    }
    std::from_chars(rest.data(), rest.data() + count, number);
    rest.remove_prefix(count);
    return number <= most;
  }

  std::optional<std::chrono::milliseconds> time_of_day() {
    int hour = 0;
    int minute = 0;
    int second = 0;
    if (!digits(2, 23, hour) || !take(':') || !digits(2, 59, minute)) return std::nullopt;
    const bool has_seconds = take(':');
    if (has_seconds && !digits(2, 59, second)) return std::nullopt;
    int total = ((((hour * 60) + minute) * 60) + second) * 1000;
    if (has_seconds && take('.')) {
      int digit = 0;
      for (int worth = 100; digits(1, 9, digit); worth /= 10) total += digit * worth;
    }
    return std::chrono::milliseconds(total);
  }

  std::optional<std::chrono::minutes> offset() {
    if (take('Z')) return std::chrono::minutes(0);
    const bool east = take('+');
    int hour = 0;
    int minute = 0;
    if (!(east || take('-')) || !digits(2, 23, hour)) return std::nullopt;
    if ((take(':') || !rest.empty()) && !digits(2, 59, minute)) return std::nullopt;
    return std::chrono::minutes(((hour * 60) + minute) * (east ? 1 : -1));
  }

  std::string_view rest;
};

}  // namespace

template <typename T>
Value Value::boxed(Kind type, T content, std::size_t bytes, std::size_t weight, unsigned depth) {
  if (weight > kValueBytes || depth > limits::kExpressionDepth) return oversized();
  auto box = std::make_shared<const Metered<T>>(std::move(content), bytes + sizeof(Metered<T>));
  Value value(type, false, {.data = &box->content});
  value.depth_ = static_cast<std::uint8_t>(depth);
  value.size_ = static_cast<std::uint32_t>(weight);
  value.owner_ = std::move(box);
  return value;
}

Value Value::text(std::string content) {
  const std::size_t bytes = content.size();
  Value value = boxed(Kind::text, std::move(content), bytes, bytes, 0);
  if (value.is(Kind::text)) value.payload_.data = value.held<std::string>().data();
  return value;
}

Value Value::borrowed(std::string_view content) {
  Value value(Kind::text, false, {.data = content.data()});
  value.size_ = static_cast<std::uint32_t>(content.size());
  return value;
}

Value Value::duration(const Duration& length) {
  return boxed(Kind::duration, length, 0, 0, 0);
}

Value Value::link(Link target) {
  const std::size_t bytes =
      target.path.size() + target.subpath.size() + (target.label ? target.label->size() : 0);
  return boxed(Kind::link, std::move(target), bytes, bytes, 0);
}

Value Value::file(const notes::IndexedFile& entry) {
  Value value(Kind::file, false, {.data = &entry});
  value.size_ = static_cast<std::uint32_t>(entry.path.size());
  return value;
}

Value Value::list(List items) {
  const std::size_t bytes = items.size() * sizeof(Value);
  std::size_t weight = bytes;
  unsigned depth = 0;
  for (const Value& item : items) {
    weight += item.size_;
    depth = std::max<unsigned>(depth, item.depth_);
  }
  return boxed(Kind::list, std::move(items), bytes, weight, depth + 1);
}

Value Value::object(Members members) {
  std::size_t bytes = members.size() * sizeof(Member);
  std::size_t weight = 0;
  unsigned depth = 0;
  for (const auto& [key, member] : members) {
    bytes += key.size();
    weight += member.size_;
    depth = std::max<unsigned>(depth, member.depth_);
  }
  return boxed(Kind::object, std::move(members), bytes, weight + bytes, depth + 1);
}

Value Value::error(std::string message) {
  Value value = text(std::move(message));
  value.kind_ = Kind::error;
  return value;
}

Value Value::custom(std::shared_ptr<const Custom> own, unsigned held_depth) {
  if (held_depth >= limits::kExpressionDepth) return oversized();
  Value value(Kind::custom, false, {.data = own.get()});
  value.depth_ = static_cast<std::uint8_t>(held_depth + 1);
  value.owner_ = std::move(own);
  return value;
}

const Value* Value::find(std::string_view key) const {
  if (!is(Kind::object)) return nullptr;
  const auto found = std::ranges::find(as_object(), key, &Member::first);
  return found == as_object().end() ? nullptr : &found->second;
}

Value Value::part(std::string_view piece) const {
  Value value = borrowed(piece);
  value.owner_ = owner_;
  return value;
}

Value Value::as_tag() const {
  Value value = *this;
  value.flag_ = true;
  return value;
}

std::string number_text(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number < 0 ? "-Infinity" : "Infinity";
  if (number == 0) return "0";
  if (number < 0) return "-" + number_text(-number);
  std::array<char, 32> buffer{};
  const char* end = std::to_chars(buffer.data(), buffer.data() + buffer.size(), number,
                                  std::chars_format::scientific)
                        .ptr;
  const std::string_view shortest(buffer.data(), end);
  const std::size_t e = shortest.find('e');
  const auto size = static_cast<std::size_t>(parse_integer(shortest.substr(e + 2)).value_or(0));
  const bool small = shortest[e + 1] == '-';
  if (size > (small ? 6U : 20U)) return fmt::format("{}{}", shortest.substr(0, e + 2), size);
  std::string digits(shortest.substr(0, e));
  std::erase(digits, '.');
  if (small) return "0." + std::string(size - 1, '0') + digits;
  if (digits.size() > size + 1) return digits.insert(size + 1, 1, '.');
  return digits.append(size + 1 - digits.size(), '0');
}

std::string date_text(Date date) {
  const auto day = std::chrono::floor<std::chrono::days>(date.time);
  const std::chrono::year_month_day parts(day);
  std::string text =
      fmt::format("{:04}-{:02}-{:02}", static_cast<int>(parts.year()),
                  static_cast<unsigned>(parts.month()), static_cast<unsigned>(parts.day()));
  if (!date.has_time) return text;
  const std::chrono::hh_mm_ss clock(date.time - day);
  return text + fmt::format("T{:02}:{:02}:{:02}", clock.hours().count(), clock.minutes().count(),
                            clock.seconds().count());
}

std::string link_text(const Link& link) {
  std::string text = (link.embed ? "![[" : "[[") + link.path;
  if (!link.subpath.empty()) text.append("#").append(link.subpath);
  if (link.label) text.append("|").append(*link.label);
  return text + "]]";
}

std::optional<Link> parse_wikilink(std::string_view text, std::string_view from) {
  const bool embed = text.starts_with('!');
  text.remove_prefix(embed ? 1 : 0);
  if (text.size() < 4 || !text.starts_with("[[") || !text.ends_with("]]")) return std::nullopt;
  const std::string_view target = text.substr(2, text.size() - 4);
  if (contains(target, "]]") || contains(target, "[[") || contains(target, "\n")) {
    return std::nullopt;
  }
  const notes::Link parts = notes::link_syntax::split_wikilink(text, {0, text.size()});
  Link link{.embed = embed, .from = from};
  link.path = parts.path.of(text);
  link.subpath = parts.subpath.of(text);
  if (text[parts.alias.begin - 1] == '|') link.label = parts.alias.of(text);
  return link;
}

std::optional<Date> parse_date(std::string_view text) {
  DateReader reader{text};
  int year = 0;
  int month = 0;
  int day = 0;
  if (!reader.digits(4, 9999, year) || !reader.take('-') || !reader.digits(2, 12, month) ||
      !reader.take('-') || !reader.digits(2, 31, day)) {
    return std::nullopt;
  }
  const std::chrono::year_month_day parts = std::chrono::year(year) / month / day;
  if (!parts.ok()) return std::nullopt;
  const LocalTime midnight = std::chrono::local_days(parts);
  if (reader.rest.empty()) return Date{midnight, false};
  if (!reader.take('T') && !reader.take(' ')) return std::nullopt;
  const auto time = reader.time_of_day();
  if (!time) return std::nullopt;
  if (reader.rest.empty()) return Date{midnight + *time, true};
  const auto offset = reader.offset();
  if (!offset || !reader.rest.empty()) return std::nullopt;
  return date_at((midnight + *time - *offset).time_since_epoch().count());
}

}  // namespace vc::query
