#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace vc::mcp {

// The top level of a JSON text with every nested value replaced by 0, gathered piece by piece in
// constant memory. A message that is too large or too deep to parse still yields its id this way,
// so that its sender is not left waiting.
class Outline {
 public:
  void feed(std::string_view piece);

  const std::string& text() const { return text_; }
  // About how many values the whole text holds.
  std::size_t values() const { return values_; }

 private:
  void keep(char byte);

  std::string text_;
  std::size_t depth_ = 0;
  std::size_t values_ = 0;
  bool in_string_ = false;
  bool escaped_ = false;
};

}  // namespace vc::mcp
