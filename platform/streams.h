#pragma once

// The standard streams, as bytes, and the terminal.

#include <cstddef>
#include <cstdio>
#include <optional>
#include <span>
#include <string_view>

#include "platform/stop_signal.h"

namespace vc::platform {

// Sleeps until standard input has bytes. Gives their number, 0 at its end, nothing at the signal.
std::optional<std::size_t> read_standard_input(std::span<char> into, const StopSignal& stop);

// Drops what does not fit rather than wait: some clients pipe standard error and never read it.
void offer_to_standard_error(std::string_view bytes);

// Takes standard output for itself. Whatever else prints there then goes to standard error.
class PrivateOutput {
 public:
  PrivateOutput();

  // Whether writing that much now is sure not to wait.
  bool has_room_for(std::size_t bytes) const;
  // Waits until all is written, or nobody reads any more.
  void write(std::string_view bytes) const;

 private:
  Handle output_;
};

bool is_terminal(std::FILE* stream);

// The names by which `fopen` reaches the person's terminal, wherever the standard streams lead.
extern const char* const kKeyboardPath;
extern const char* const kScreenPath;

}  // namespace vc::platform
