#include "platform/stop_signal.h"

#include <array>
#include <mutex>
#include <thread>
#include <utility>

#include "platform/windows/win32.h"

namespace vc::platform {
namespace {

std::mutex stop_mutex;
const Bell* stop_bell = nullptr;
bool was_asked_to_stop = false;

bool ring_stop_bell() {
  const std::scoped_lock lock(stop_mutex);
  if (stop_bell == nullptr) return false;
  stop_bell->ring();
  ::CancelIoEx(::GetStdHandle(STD_INPUT_HANDLE), nullptr);
  return true;
}

// On a thread of its own. When a console closes, the process ends as soon as this returns.
BOOL WINAPI note_stop_signal(DWORD /*kind*/) {
  if (const std::scoped_lock lock(stop_mutex); std::exchange(was_asked_to_stop, true)) return FALSE;
  // Again and again, since a read may be just about to begin.
  while (ring_stop_bell()) ::Sleep(20);
  return TRUE;
}

}  // namespace

StopSignal::StopSignal() {
  if (!bell_.works()) return;  // Ctrl-C then ends the process, which is safe too
  const std::scoped_lock lock(stop_mutex);
  stop_bell = &bell_;
  was_asked_to_stop = false;
  ::SetConsoleCtrlHandler(note_stop_signal, TRUE);
}

StopSignal::~StopSignal() {
  {
    const std::scoped_lock lock(stop_mutex);
    stop_bell = nullptr;
  }
  ::SetConsoleCtrlHandler(note_stop_signal, FALSE);
}

// A pipe cannot be waited for, so with `none` this only tells whether a read may begin. The signal
// cancels a read of standard input.
bool StopSignal::wait_for_input(NativeHandle source) const {
  const std::array sources = {raw(bell_.handle()), raw(source)};
  const bool only_looks = source == NativeHandle::none;
  return ::WaitForMultipleObjects(only_looks ? 1 : 2, sources.data(), FALSE,
                                  only_looks ? 0 : INFINITE) != WAIT_OBJECT_0;
}

void StopSignal::run_cancellable(const std::function<void()>& work,
                                 const std::function<void()>& cancel) const {
  const Bell done;
  if (!done.works() || !bell_.works()) return work();
  const std::jthread watcher([&](const std::stop_token& ended) {
    const std::stop_callback on_end(ended, [&] { done.ring(); });
    if (!wait_for_input(done.handle().native())) cancel();
  });
  work();
}

}  // namespace vc::platform
