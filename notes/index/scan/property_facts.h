// Frontmatter in a file's facts, with its types and shape.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "notes/index/scan/facts.h"

namespace vc::notes {

struct YamlNode;

void append_property(std::string& facts, std::string_view key, const YamlNode& value);

// Stands on one record of the properties after another, and allocates nothing.
class PropertyCursor {
 public:
  explicit PropertyCursor(std::string_view facts) : rest_(facts) { advance(); }

  bool done() const { return kind_ != Fact::property && kind_ != Fact::property_value; }
  bool in_value() const { return kind_ == Fact::property_value; }  // else on a top-level key
  ValuePart part() const { return part_; }
  std::string_view text() const { return text_; }

  void advance() {
    kind_ = Fact::first_line;
    if (rest_.empty()) return;
    const char* at = rest_.data();
    const auto head = static_cast<std::uint8_t>(*at++);
    const std::uint32_t size = read_varint(at);
    kind_ = static_cast<Fact>(head >> 4);
    part_ = static_cast<ValuePart>(head & 15U);
    text_ = {at, size};
    rest_ = {at + size, rest_.data() + rest_.size()};
  }

  void to_next_key() {
    do {
      advance();
    } while (in_value());
  }

 private:
  std::string_view rest_;
  std::string_view text_;
  Fact kind_ = Fact::first_line;
  ValuePart part_ = ValuePart::null;
};

}  // namespace vc::notes
