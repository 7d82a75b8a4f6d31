#include "platform/posix/wait.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <tuple>

#include "platform/posix/descriptor.h"

namespace vc::platform {

bool wait_for_any(std::span<pollfd> sources, Timeout timeout) {
  while (true) {
    const int ready =
        ::poll(sources.data(), sources.size(), timeout ? static_cast<int>(timeout->count()) : -1);
    if (ready >= 0 || errno != EINTR) return ready > 0;
  }
}

bool wait_for(int descriptor, short events, Timeout timeout) {
  pollfd source = {descriptor, events, 0};
  return wait_for_any({&source, 1}, timeout);
}

Bell::Bell() {
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) return;
  for (const int end : ends) {
    ::fcntl(end, F_SETFL, O_NONBLOCK);
    ::fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  heard_ = adopt(ends[0]);
  rung_ = adopt(ends[1]);
}

void Bell::ring() const {
  const int saved_errno = errno;
  std::ignore = ::write(descriptor_of(rung_), "!", 1);  // a full pipe has rung already
  errno = saved_errno;
}

void Bell::silence() const {
  std::array<char, 64> rings{};
  std::ignore = ::read(descriptor_of(heard_), rings.data(), rings.size());
}

void Bell::wait(Timeout timeout) const {
  wait_for(descriptor_of(heard_), POLLIN, timeout);
}

}  // namespace vc::platform
