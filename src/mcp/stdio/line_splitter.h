#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "src/mcp/wire/message.h"

namespace vc::mcp {

// Turns a byte stream into messages, one a line. Blank lines are skipped, and a line past the size
// limit becomes a broken message without being kept in memory.
class LineSplitter {
 public:
  explicit LineSplitter(std::function<void(Message)> deliver) : deliver_(std::move(deliver)) {}

  void feed(std::string_view bytes);
  // Also for a last line that lacks its line feed.
  void end_line();

 private:
  void extend_line(std::string_view bytes);

  std::function<void(Message)> deliver_;
  std::string line_;
  std::optional<Outline> oversized_;
};

}  // namespace vc::mcp
