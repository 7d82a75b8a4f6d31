#include "platform/dialog.h"

#include <windows.h>
// After windows.h, which it needs.
#include <shellapi.h>

#include <atomic>
#include <future>

#include "platform/windows/win32.h"

namespace vc::platform {
namespace {

BOOL CALLBACK close_dialog_window(HWND window, LPARAM /*unused*/) {
  ::PostMessageW(window, WM_CLOSE, 0, 0);
  return TRUE;
}

}  // namespace

// A service, or a session over SSH, has a window station that nobody sees.
bool can_ask_on_desktop() {
  USEROBJECTFLAGS station{};
  return ::GetUserObjectInformationW(::GetProcessWindowStation(), UOI_FLAGS, &station,
                                     sizeof station, nullptr) != 0 &&
         (station.dwFlags & WSF_VISIBLE) != 0;
}

DesktopAnswer ask_on_desktop(const DesktopQuestion& question) {
  const auto deadline = std::chrono::steady_clock::now() + question.most_time;
  std::atomic<DWORD> thread = 0;
  // Not Yes and No: someone who is typing when the window appears would agree with their next "y".
  std::future<int> button = std::async(std::launch::async, [&] {
    thread = ::GetCurrentThreadId();
    return ::MessageBoxW(
        nullptr, widen(question.text).c_str(), widen(question.title).c_str(),
        MB_OKCANCEL | MB_DEFBUTTON2 | MB_ICONWARNING | MB_SETFOREGROUND | MB_TOPMOST);
  });
  bool is_withdrawn = false;
  while (button.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
    is_withdrawn = is_withdrawn || std::chrono::steady_clock::now() >= deadline ||
                   (question.is_cancelled && question.is_cancelled());
    if (is_withdrawn && thread != 0) ::EnumThreadWindows(thread, close_dialog_window, 0);
  }
  const int pressed = button.get();
  if (is_withdrawn || pressed == IDCANCEL) return DesktopAnswer::no;
  return pressed == IDOK ? DesktopAnswer::yes : DesktopAnswer::not_shown;
}

bool open_in_browser(const std::string& url) {
  constexpr std::intptr_t kLastErrorCode = 32;
  return url.starts_with("http") && reinterpret_cast<std::intptr_t>(::ShellExecuteW(
                                        nullptr, L"open", widen(url).c_str(), nullptr, nullptr,
                                        SW_SHOWNORMAL)) > kLastErrorCode;
}

}  // namespace vc::platform
