#include "platform/stop_signal.h"

#include <array>
#include <atomic>
#include <csignal>
#include <stop_token>
#include <thread>

#include "platform/posix/descriptor.h"
#include "platform/posix/wait.h"

namespace vc::platform {
namespace {

std::atomic<const Bell*> stop_bell = nullptr;

void note_stop_signal(int /*signal*/) {
  if (const Bell* bell = stop_bell) bell->ring();
}

void handle_stop_signals(void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
  for (const int signal : {SIGTERM, SIGINT}) ::sigaction(signal, &action, nullptr);
}

}  // namespace

StopSignal::StopSignal() {
  if (!bell_.works()) return;  // the signals then end the process, which is safe too
  stop_bell = &bell_;
  handle_stop_signals(note_stop_signal);
}

StopSignal::~StopSignal() {
  handle_stop_signals(SIG_DFL);
  stop_bell = nullptr;
}

bool StopSignal::wait_for_input(NativeHandle source) const {
  std::array<pollfd, 2> sources = {
      {{descriptor_of(bell_.handle()), POLLIN, 0}, {static_cast<int>(source), POLLIN, 0}}};
  wait_for_any(sources, std::nullopt);
  return sources[0].revents == 0;
}

void StopSignal::run_cancellable(const std::function<void()>& work,
                                 const std::function<void()>& cancel) const {
  const Bell done;
  if (!done.works()) return work();
  const std::jthread watcher([&](const std::stop_token& ended) {
    const std::stop_callback on_end(ended, [&] { done.ring(); });
    if (!wait_for_input(done.handle().native())) cancel();
  });
  work();
}

}  // namespace vc::platform
