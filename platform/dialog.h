#pragma once

// The person's own desktop, which no client and no agent stands between. Any thread may call these.

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

namespace vc::platform {

struct DesktopQuestion {
  std::string title;
  std::string text;  // in UTF-8, and shown letter for letter: never as markup or a script
  std::chrono::seconds most_time{};
  std::function<bool()> is_cancelled{};  // asked many times a second; may be empty
};

enum class DesktopAnswer : std::uint8_t {
  yes,
  no,         // also when the window is closed, the time runs out or the question is cancelled
  not_shown,  // there is no desktop after all
};

// Whether `ask_on_desktop` may be expected to reach someone. It shows nothing.
bool can_ask_on_desktop();

// Shows a window in which Enter and Escape both mean no, and waits.
DesktopAnswer ask_on_desktop(const DesktopQuestion& question);

// Hands an http or https URL to the person's browser, which outlives us. False if there is none.
bool open_in_browser(const std::string& url);

}  // namespace vc::platform
