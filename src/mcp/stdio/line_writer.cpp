#include "src/mcp/stdio/line_writer.h"

#include <utility>

#include "base/limits.h"

namespace vc::mcp {
namespace {

// Past this backlog a large result waits for the client to read. Small messages never do.
constexpr std::size_t kMostBacklogBytes = 16 * limits::kMiB;
constexpr std::size_t kSmallMessageBytes = limits::kMiB / 8;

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
  if (backlog_.empty() && !writing_ && output_.has_room_for(message.size())) {
    return output_.write(message);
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
    output_.write(bytes);
    lock.lock();
    writing_ = false;
  }
}

}  // namespace vc::mcp
