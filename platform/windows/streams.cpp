#include "platform/streams.h"

#include <io.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "platform/windows/win32.h"

namespace vc::platform {
namespace {

// There is no asking whether a pipe has room, so a thread of its own does the waiting.
class ErrorWriter {
 public:
  ErrorWriter() {
    std::thread([this] { run(); }).detach();
  }

  void offer(std::string_view bytes) {
    constexpr std::size_t kMostWaiting = std::size_t{1} << 16U;
    std::unique_lock lock(mutex_);
    const bool keeps_up = is_idle();
    waiting_ += bytes.substr(0, kMostWaiting - waiting_.size());
    changed_.notify_all();
    // So that the last words of a process are not lost.
    if (keeps_up)
      changed_.wait_for(lock, std::chrono::milliseconds(250), [&] { return is_idle(); });
  }

 private:
  bool is_idle() const { return waiting_.empty() && !is_writing_; }

  [[noreturn]] void run() {
    std::unique_lock lock(mutex_);
    while (true) {
      changed_.wait(lock, [&] { return !waiting_.empty(); });
      const std::string bytes = std::exchange(waiting_, {});
      is_writing_ = true;
      lock.unlock();
      write_to_pipe(::GetStdHandle(STD_ERROR_HANDLE), bytes);
      lock.lock();
      is_writing_ = false;
      changed_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::string waiting_;
  bool is_writing_ = false;
};

}  // namespace

const char* const kKeyboardPath = "CONIN$";
const char* const kScreenPath = "CONOUT$";

std::optional<std::size_t> read_standard_input(std::span<char> into, const StopSignal& stop) {
  const auto may_read = [&] { return stop.wait_for_input(NativeHandle::none); };
  const HANDLE input = ::GetStdHandle(STD_INPUT_HANDLE);
  while (may_read()) {
    DWORD count = 0;
    const BOOL is_read =
        ::ReadFile(input, into.data(), static_cast<DWORD>(into.size()), &count, nullptr);
    if (count > 0) return count;
    // A pipe ends with an error: no bytes from one are only a write of none.
    const bool is_end = is_read != FALSE ? ::GetFileType(input) != FILE_TYPE_PIPE
                                         : ::GetLastError() != ERROR_OPERATION_ABORTED;
    if (is_end) return 0;
  }
  return std::nullopt;
}

void offer_to_standard_error(std::string_view bytes) {
  static auto* const writer = new ErrorWriter;  // its thread lives to the end
  writer->offer(bytes);
}

PrivateOutput::PrivateOutput() : output_(adopt(::GetStdHandle(STD_OUTPUT_HANDLE))) {
  // Our C runtime and the libraries' each hold this very handle, and would close it.
  ::SetHandleInformation(raw(output_), HANDLE_FLAG_PROTECT_FROM_CLOSE,
                         HANDLE_FLAG_PROTECT_FROM_CLOSE);
  for (const wchar_t* runtime : {L"msvcrt.dll", L"ucrtbase.dll"}) {
    const HMODULE library = ::GetModuleHandleW(runtime);
    if (library == nullptr) continue;
    auto* const redirect = reinterpret_cast<void*>(::GetProcAddress(library, "_dup2"));
    reinterpret_cast<decltype(&::_dup2)>(redirect)(2, 1);
  }
  ::SetHandleInformation(raw(output_), HANDLE_FLAG_PROTECT_FROM_CLOSE, 0);
}

bool PrivateOutput::has_room_for(std::size_t /*bytes*/) const {
  return false;
}

void PrivateOutput::write(std::string_view bytes) const {
  write_to_pipe(raw(output_), bytes);
}

bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;  // `isatty` would take NUL for one
  return ::GetConsoleMode(raw(NativeHandle{::_get_osfhandle(::_fileno(stream))}), &mode) != 0;
}

}  // namespace vc::platform
