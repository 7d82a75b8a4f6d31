// The one value type of all query languages. It only holds: truth, order, equality and arithmetic
// differ between the languages, and live with them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/calendar/calendar.h"

namespace vc::notes {
struct IndexedFile;
}  // namespace vc::notes

namespace vc::query {

enum class Kind : std::uint8_t {
  null,
  boolean,
  number,
  text,
  date,
  duration,
  link,
  file,
  list,
  object,
  error,
  custom,
};

// In the server's time zone.
struct Date {
  LocalTime time;
  bool has_time = false;  // false for a plain day, which stands at midnight
};

// Units stay apart, since a month or a day has no fixed length.
struct Duration {
  double years = 0, months = 0, weeks = 0, days = 0;
  double hours = 0, minutes = 0, seconds = 0, milliseconds = 0;

  bool operator==(const Duration&) const = default;
};

struct Link {
  std::string path{};
  std::string subpath{};  // without the first '#'; a block's starts with '^'
  std::optional<std::string> label{};
  bool embed = false;
  std::string_view from{};  // the path of the indexed file that it resolves from
};

// A value that only one language has, such as a regex, a lambda or a list item.
class Custom {
 public:
  virtual ~Custom() = default;
  // What a cell shows.
  virtual std::string text() const = 0;
};

class Value;
using List = std::vector<Value>;
using Member = std::pair<std::string, Value>;
using Members = std::vector<Member>;

// Immutable, and cheap to copy. It may point into the index and into the query's parsed text.
//
// Values meter their own memory, so a language need not: one that is too large or nested too deeply
// comes out as an error and spends this thread's Budget. So recursing over a value is safe.
class Value {
 public:
  Value() = default;  // null

  static Value boolean(bool truth) { return {Kind::boolean, truth, {.whole = 0}}; }
  static Value number(double amount) { return {Kind::number, false, {.real = amount}}; }
  static Value text(std::string content);
  // Without a copy. `content` must outlive the value, as text in the index does.
  static Value borrowed(std::string_view content);
  static Value date(Date when) {
    return {Kind::date, when.has_time, {.whole = when.time.time_since_epoch().count()}};
  }
  static Value duration(const Duration& length);
  static Value link(Link target);
  static Value file(const notes::IndexedFile& entry);
  static Value list(List items);
  static Value object(Members members);  // keys are unique
  static Value error(std::string message);
  // `held_depth` is the greatest depth() of the values that it holds.
  static Value custom(std::shared_ptr<const Custom> own, unsigned held_depth = 0);

  Kind kind() const { return kind_; }
  bool is(Kind wanted) const { return kind_ == wanted; }
  bool is_null() const { return is(Kind::null); }
  bool is_error() const { return is(Kind::error); }
  unsigned depth() const { return depth_; }  // how many values enclose its innermost

  // Each only for its own kind; as_text also gives an error's message.
  bool as_boolean() const { return flag_; }
  double as_number() const { return payload_.real; }
  std::string_view as_text() const { return {static_cast<const char*>(payload_.data), size_}; }
  Date as_date() const { return {LocalTime(std::chrono::milliseconds(payload_.whole)), flag_}; }
  const Duration& as_duration() const { return held<Duration>(); }
  const Link& as_link() const { return held<Link>(); }
  const notes::IndexedFile& as_file() const { return held<notes::IndexedFile>(); }
  const List& as_list() const { return held<List>(); }
  const Members& as_object() const { return held<Members>(); }
  // Null unless this is a custom value of that type.
  template <typename T>
  const T* as() const {
    return is(Kind::custom) ? dynamic_cast<const T*>(&held<Custom>()) : nullptr;
  }

  // About the bytes of all that it holds, spelt out.
  std::size_t weight() const { return size_; }

  // An object's member by its exact key, else null.
  const Value* find(std::string_view key) const;

  // A text that shares this one's bytes. `piece` lies within as_text().
  Value part(std::string_view piece) const;

  // The same text, marked as a tag.
  Value as_tag() const;
  bool is_tag() const { return is(Kind::text) && flag_; }

 private:
  union Payload {
    std::int64_t whole;
    double real;
    const void* data;
  };

  Value(Kind type, bool flag, Payload payload) : kind_(type), flag_(flag), payload_(payload) {}

  template <typename T>
  const T& held() const {
    return *static_cast<const T*>(payload_.data);
  }
  template <typename T>
  static Value boxed(Kind type, T content, std::size_t bytes, std::size_t weight, unsigned depth);

  Kind kind_ = Kind::null;
  bool flag_ = false;
  std::uint8_t depth_ = 0;
  std::uint32_t size_ = 0;  // a text's bytes; else its weight
  Payload payload_{.whole = 0};
  std::shared_ptr<const void> owner_;
};

// As JavaScript prints it: `1`, `0.1`, `1e+21`, `NaN`, `-Infinity`.
std::string number_text(double number);

// `2026-06-10` or `2026-06-10T12:34:56`.
std::string date_text(Date date);

// `[[path#subpath|label]]`, after a '!' for an embed.
std::string link_text(const Link& link);

// The link, if `text` is wholly one wikilink or embed.
std::optional<Link> parse_wikilink(std::string_view text, std::string_view from);

// ISO 8601: YYYY-MM-DD, then optionally 'T' or a space, HH:mm[:ss[.fraction]], and 'Z' or an
// offset, which is converted to the server's zone.
std::optional<Date> parse_date(std::string_view text);

// The moment that is `time_ms` after the epoch.
inline Date date_at(std::int64_t time_ms) {
  return {to_local(time_ms), true};
}

}  // namespace vc::query
