// Through zenity or kdialog, so that the program links no toolkit.

#include "platform/dialog.h"

#include <fmt/core.h>

#include <cstdlib>
#include <optional>

#include "base/text/strings.h"
#include "platform/child_process.h"

namespace vc::platform {
namespace {

bool has_display() {
  const auto is_set = [](const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0';
  };
  return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

// It takes whatever looks like markup for markup, reads backslashes as escapes, and wraps no line.
std::string kdialog_label(std::string_view text) {
  constexpr std::size_t kLineBytes = 70;
  std::string label = R"(<p style="white-space: pre">)";
  std::size_t column = 0;
  for (const char c : text) {
    if (c == '\n' || (c == ' ' && column >= kLineBytes)) {
      label += "<br>";
      column = 0;
    } else {
      label += contains("<>&\\", {&c, 1}) ? fmt::format("&#{};", int{c}) : std::string(1, c);
      ++column;
    }
  }
  return label + "</p>";
}

std::optional<ChildCommand> dialog_command(const DesktopQuestion& question) {
  if (!has_display()) return std::nullopt;
  if (auto zenity = find_program("zenity")) {
    // Its own time limit closes the window even if we are killed. These variables would let the
    // environment choose what each button returns.
    return ChildCommand{
        .program = std::move(*zenity),
        .arguments = {"--question", "--no-markup", "--default-cancel", "--width=460",
                      fmt::format("--timeout={}", question.most_time.count() + 1),
                      "--title=" + question.title, "--text=" + question.text},
        .variables = {"ZENITY_OK=0", "ZENITY_CANCEL=1", "ZENITY_ESC=1", "ZENITY_TIMEOUT=5",
                      "ZENITY_ERROR=255"}};
  }
  if (auto kdialog = find_program("kdialog")) {
    // In each of its Yes and No windows, Enter means Yes. This one prints what was chosen.
    return ChildCommand{.program = std::move(*kdialog),
                        .arguments = {"--title", question.title, "--default", "No", "--combobox",
                                      kdialog_label(question.text), "No", "Yes"}};
  }
  return std::nullopt;
}

}  // namespace

bool can_ask_on_desktop() {
  return dialog_command({}).has_value();
}

DesktopAnswer ask_on_desktop(const DesktopQuestion& question) {
  std::optional<ChildCommand> command = dialog_command(question);
  if (!command) return DesktopAnswer::not_shown;
  // Clients pass on no locale, and without one neither program can read a name that is not ASCII.
  command->variables.emplace_back("LC_ALL=C.UTF-8");
  command->most_time = question.most_time;
  command->is_cancelled = question.is_cancelled;
  const auto [outcome, error] = run_child(*command);
  if (error) return DesktopAnswer::not_shown;
  if (outcome.succeeded() && !contains(outcome.output, "No")) return DesktopAnswer::yes;
  // GTK then exits as it does for No, and Qt aborts.
  const bool found_no_display =
      contains(outcome.errors, "open display") || contains(outcome.errors, "connect to display");
  return found_no_display ? DesktopAnswer::not_shown : DesktopAnswer::no;
}

bool open_in_browser(const std::string& url) {
  const auto opener = find_program("xdg-open");
  if (!has_display() || !opener || !url.starts_with("http")) return false;
  // It may stay as long as the browser, so the shell leaves it behind. Both inherit the time limit.
  return !run_child({.program = "/bin/sh",
                     .arguments = {"-c", R"("$0" "$1" </dev/null >/dev/null 2>&1 &)", *opener, url},
                     .most_time = std::chrono::years(1)})
              .error;
}

}  // namespace vc::platform
