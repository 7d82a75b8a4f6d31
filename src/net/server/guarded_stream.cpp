#include "src/net/server/guarded_stream.h"

#include <algorithm>

#include "base/limits.h"
#include "base/text/strings.h"

namespace vc::net {
namespace {

constexpr std::size_t kMostHeadBytes = std::size_t{32} * 1024;
// Chunk sizes, trailers and gzip headers: what may be read without yielding any of the body.
constexpr std::size_t kMostFramingBytes = std::size_t{30} * 1024;
constexpr std::chrono::microseconds kTimePerBodyByte{250};  // 4 KB a second

}  // namespace

std::optional<int> GuardedStream::await_head() {
  char byte = 0;
  deadline_ = std::chrono::steady_clock::now() + kIdleTime;
  if (receive(&byte, 1) == 0) return std::nullopt;
  if (!is_ascii_letter(byte)) return 400;
  start_clock();
  for (bool in_headers = false;;) {
    head_ += byte;
    // The library percent-decodes a header's value, which would alter tokens and hide framing.
    if (byte == '%' && in_headers) head_ += "25";
    if (byte == '\n') {
      // It skips a line that ends in a bare line feed, which a proxy in front of us may obey.
      if (!head_.ends_with("\r\n") || (!in_headers && !contains(head_, " HTTP/1."))) return 400;
      if (head_.ends_with("\r\n\r\n")) return 0;
      in_headers = true;
    }
    if (head_.size() >= kMostHeadBytes) return 431;
    if (receive(&byte, 1) == 0) break;
  }
  return fault_ == BodyFault::stalled ? std::optional(408) : std::nullopt;
}

void GuardedStream::allow_framing() {
  allowance_ = kMostFramingBytes;
}

ssize_t GuardedStream::read(char* into, std::size_t room) {
  if (head_read_ < head_.size()) {
    const std::size_t count = head_.copy(into, room, head_read_);
    head_read_ += count;
    return static_cast<ssize_t>(count);
  }
  if (allowance_ == 0 || body_read_ > 2 * limits::kRequestBytes) fault_ = BodyFault::too_large;
  const std::size_t count =
      fault_ == BodyFault::none ? receive(into, std::min(room, allowance_)) : 0;
  allowance_ -= count;
  body_read_ += count;
  // Bytes buy time, so a slow line gets through and a trickle does not.
  const auto bought = deadline_ + kTimePerBodyByte * static_cast<std::int64_t>(count);
  start_clock();
  deadline_ = std::min<decltype(deadline_)>(deadline_, bought);
  return count > 0 ? static_cast<ssize_t>(count) : -1;
}

std::size_t GuardedStream::receive(char* into, std::size_t room) {
  const std::chrono::microseconds left = std::max<std::chrono::microseconds>(
      std::chrono::ceil<std::chrono::milliseconds>(deadline_ - std::chrono::steady_clock::now()),
      {});
  client_->set_read_timeout(left.count() / std::micro::den, left.count() % std::micro::den);
  const ssize_t count = client_->read(into, room);
  if (count > 0) return static_cast<std::size_t>(count);
  fault_ = client_->get_error() == httplib::Error::Timeout ? BodyFault::stalled : BodyFault::broken;
  return 0;
}

}  // namespace vc::net
