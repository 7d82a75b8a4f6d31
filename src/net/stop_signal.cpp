#include "src/net/stop_signal.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <memory>
#include <thread>

namespace vc::net {
namespace {

std::atomic<int> stop_descriptor = -1;

void note_stop_signal(int /*signal*/) {
  const int saved_errno = errno;
  [[maybe_unused]] const ssize_t written = ::write(stop_descriptor, "!", 1);
  errno = saved_errno;
}

void handle_stop_signals(void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
  for (const int signal : {SIGTERM, SIGINT}) ::sigaction(signal, &action, nullptr);
}

}  // namespace

StopSignal::StopSignal() {
  if (::pipe(pipe_.data()) != 0) return;  // the signals then end the process, which is safe too
  for (const int end : pipe_) ::fcntl(end, F_SETFD, FD_CLOEXEC);
  stop_descriptor = pipe_[1];
  handle_stop_signals(note_stop_signal);
}

StopSignal::~StopSignal() {
  handle_stop_signals(SIG_DFL);
  stop_descriptor = -1;
  for (const int end : pipe_) {
    if (end >= 0) ::close(end);
  }
}

bool StopSignal::wait_for_input(int descriptor) const {
  std::array<pollfd, 2> watched = {{{pipe_[0], POLLIN, 0}, {descriptor, POLLIN, 0}}};
  while (::poll(watched.data(), watched.size(), -1) < 0 && errno == EINTR) {
  }
  return watched[0].revents == 0;
}

void StopSignal::run_cancellable(const std::function<void()>& work,
                                 const std::function<void()>& cancel) const {
  std::array<int, 2> done{};
  if (::pipe(done.data()) != 0) return work();
  const std::jthread watcher([&] {
    if (!wait_for_input(done[0])) cancel();
    ::close(done[0]);
  });
  const std::unique_ptr<int, void (*)(const int*)> ends_watch(
      &done[1], [](const int* end) { ::close(*end); });
  work();
}

}  // namespace vc::net
