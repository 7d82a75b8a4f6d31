#include "query/frontmatter.h"

#include <charconv>
#include <cstdint>
#include <limits>

#include "base/text/strings.h"

namespace vc::query {
namespace {

using notes::ValuePart;

// A number as YAML spells it. One that is out of range stays text.
Value yaml_number(std::string_view spelling) {
  const char* end = spelling.data() + spelling.size();
  if (spelling.starts_with("0x") || spelling.starts_with("0o")) {
    std::uint64_t whole = 0;
    const auto read = std::from_chars(spelling.data() + 2, end, whole, spelling[1] == 'x' ? 16 : 8);
    if (read.ec == std::errc()) return Value::number(static_cast<double>(whole));
    return Value::borrowed(spelling);
  }
  double number = 0;
  const char* begin = spelling.data() + (spelling.starts_with('+') ? 1 : 0);
  if (std::from_chars(begin, end, number).ec == std::errc()) return Value::number(number);
  if (ends_with_ignoring_ascii_case(spelling, ".inf")) {
    return Value::number(std::numeric_limits<double>::infinity() * (*begin == '-' ? -1 : 1));
  }
  return Value::borrowed(spelling);
}

class ValueDecoder {
 public:
  ValueDecoder(notes::PropertyCursor at, const notes::IndexedFile& file, TextReader read)
      : at_(at), file_(file), read_(read) {}

  // Of the record in hand. Ends on the record after the value.
  Value take() {
    const ValuePart part = at_.part();
    const std::string_view text = at_.text();
    at_.advance();
    switch (part) {
      case ValuePart::text:
        return read_(text, file_);
      case ValuePart::number:
        return yaml_number(text);
      case ValuePart::boolean:
        return Value::boolean(ascii_lower(text[0]) == 't');
      case ValuePart::list: {
        List items;
        while (more()) items.push_back(take());
        return Value::list(std::move(items));
      }
      case ValuePart::map: {
        Members members;
        while (more()) {
          const std::string_view key = at_.text();
          at_.advance();
          members.emplace_back(key, take());
        }
        return Value::object(std::move(members));
      }
      default:
        return {};
    }
  }

 private:
  bool more() {
    if (!at_.in_value()) return false;
    if (at_.part() != ValuePart::end) return true;
    at_.advance();
    return false;
  }

  notes::PropertyCursor at_;
  const notes::IndexedFile& file_;
  TextReader read_;
};

}  // namespace

Value keep_text(std::string_view text, const notes::IndexedFile&) {
  return Value::borrowed(text);
}

Value property_value(notes::PropertyCursor at, const notes::IndexedFile& file, TextReader read) {
  if (at.part() == ValuePart::text) at.advance();
  return ValueDecoder(at, file, read).take();
}

Members frontmatter(const notes::IndexedFile& file, TextReader read) {
  Members members;
  for (notes::PropertyCursor at(file.facts); !at.done(); at.to_next_key()) {
    members.emplace_back(at.text(), property_value(at, file, read));
  }
  return members;
}

}  // namespace vc::query
