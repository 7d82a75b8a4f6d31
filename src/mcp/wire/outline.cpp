#include "src/mcp/wire/outline.h"

namespace vc::mcp {

void Outline::feed(std::string_view piece) {
  for (const char byte : piece) {
    if (in_string_) {
      in_string_ = escaped_ || byte != '"';
      escaped_ = !escaped_ && byte == '\\';
      keep(byte);
    } else if (byte == '{' || byte == '[') {
      keep(depth_ == 0 ? byte : '0');
      ++depth_;
      ++values_;
    } else if (byte == '}' || byte == ']') {
      keep(byte);
      if (depth_ > 0) --depth_;
    } else {
      in_string_ = byte == '"';
      if (byte == ',') ++values_;
      keep(byte);
    }
  }
}

void Outline::keep(char byte) {
  constexpr std::size_t kMostBytes = 4096;
  if (depth_ <= 1 && text_.size() < kMostBytes) text_ += byte;
}

}  // namespace vc::mcp
