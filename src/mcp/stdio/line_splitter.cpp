#include "src/mcp/stdio/line_splitter.h"

#include <utility>

#include "base/limits.h"
#include "base/text/strings.h"

namespace vc::mcp {

void LineSplitter::feed(std::string_view bytes) {
  for (std::size_t end = 0; (end = bytes.find('\n')) != std::string_view::npos;) {
    extend_line(bytes.substr(0, end));
    end_line();
    bytes.remove_prefix(end + 1);
  }
  extend_line(bytes);
}

void LineSplitter::end_line() {
  const std::string line = std::exchange(line_, {});
  if (const auto outline = std::exchange(oversized_, std::nullopt)) {
    deliver_(oversized_message(*outline));
  } else if (!trim(line).empty()) {
    deliver_(parse_message(line));
  }
}

void LineSplitter::extend_line(std::string_view bytes) {
  if (!oversized_ && line_.size() + bytes.size() > limits::kRequestBytes) {
    oversized_.emplace().feed(std::exchange(line_, {}));
  }
  if (oversized_) {
    oversized_->feed(bytes);
  } else {
    line_ += bytes;
  }
}

}  // namespace vc::mcp
