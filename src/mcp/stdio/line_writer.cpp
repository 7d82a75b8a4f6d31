#include "src/mcp/stdio/line_writer.h"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <string_view>
#include <utility>

#include "base/limits.h"

namespace vc::mcp {
namespace {

// Past this backlog a large result waits for the client to read. Small messages never do.
constexpr std::size_t kMostBacklogBytes = 16 * limits::kMiB;
constexpr std::size_t kSmallMessageBytes = limits::kMiB / 8;

bool becomes_writable(int descriptor, int timeout_ms) {
  pollfd watched = {descriptor, POLLOUT, 0};
  return ::poll(&watched, 1, timeout_ms) > 0;
}

void write_fully(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {
      becomes_writable(descriptor, -1);
    } else if (errno != EINTR) {
      return;  // the client has gone, and the end of the input will follow
    }
  }
}

}  // namespace

LineWriter::~LineWriter() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  changed_.notify_all();
  if (writer_.joinable()) writer_.join();
}

void LineWriter::send(std::string message) {
  message += '\n';
  std::unique_lock lock(mutex_);
  if (message.size() <= PIPE_BUF && backlog_.empty() && !writing_ &&
      becomes_writable(descriptor_, 0)) {
    return write_fully(descriptor_, message);
  }
  if (message.size() > kSmallMessageBytes) {
    changed_.wait(lock, [this] { return backlog_.size() < kMostBacklogBytes; });
  }
  if (backlog_.empty()) {
    backlog_ = std::move(message);
  } else {
    backlog_ += message;
  }
  if (!writer_.joinable()) writer_ = std::thread([this] { write_backlog(); });
  lock.unlock();
  changed_.notify_all();
}

void LineWriter::finish(Response response) {
  if (!response.text.empty()) send(std::move(response.text));
}

void LineWriter::write_backlog() {
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [this] { return closing_ || !backlog_.empty(); });
    if (backlog_.empty()) return;
    const std::string bytes = std::exchange(backlog_, {});
    writing_ = true;
    lock.unlock();
    changed_.notify_all();
    write_fully(descriptor_, bytes);
    lock.lock();
    writing_ = false;
  }
}

}  // namespace vc::mcp
