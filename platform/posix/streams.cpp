#include "platform/streams.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <climits>

#include "platform/posix/descriptor.h"
#include "platform/posix/wait.h"

namespace vc::platform {
namespace {

bool has_room(int descriptor) {
  return wait_for(descriptor, POLLOUT, std::chrono::milliseconds(0));
}

}  // namespace

const char* const kKeyboardPath = "/dev/tty";
const char* const kScreenPath = "/dev/tty";

std::optional<std::size_t> read_standard_input(std::span<char> into, const StopSignal& stop) {
  while (stop.wait_for_input(NativeHandle{STDIN_FILENO})) {
    const ssize_t count = ::read(STDIN_FILENO, into.data(), into.size());
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR && errno != EAGAIN) return 0;
  }
  return std::nullopt;
}

void offer_to_standard_error(std::string_view bytes) {
  while (!bytes.empty() && has_room(STDERR_FILENO)) {
    const ssize_t written =
        ::write(STDERR_FILENO, bytes.data(), std::min<std::size_t>(bytes.size(), PIPE_BUF));
    if (written <= 0) return;
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

PrivateOutput::PrivateOutput()
    : output_(adopt(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1))) {
  if (output_.is_open()) {
    ::dup2(STDERR_FILENO, STDOUT_FILENO);
  } else {
    output_ = adopt(STDOUT_FILENO);
  }
}

bool PrivateOutput::has_room_for(std::size_t bytes) const {
  return bytes <= PIPE_BUF && has_room(descriptor_of(output_));
}

void PrivateOutput::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_of(output_), bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {
      wait_for(descriptor_of(output_), POLLOUT, std::nullopt);
    } else if (errno != EINTR) {
      return;
    }
  }
}

bool is_terminal(std::FILE* stream) {
  return ::isatty(::fileno(stream)) != 0;
}

}  // namespace vc::platform
