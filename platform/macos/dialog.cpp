// Through the system's own programs.

#include "platform/dialog.h"

#include "base/text/strings.h"
#include "platform/child_process.h"
#include "platform/sockets.h"

namespace vc::platform {
namespace {

// The words arrive as arguments, so none of them is ever read as AppleScript. "No" ends the script
// with error -128. Its own time limit closes the window even if we are killed.
constexpr std::string_view kQuestionScript = R"(on run argv
activate
set reply to display dialog (item 2 of argv) with title (item 1 of argv) with icon caution )"
                                             R"(buttons {"No", "Yes"} default button "No" )"
                                             R"(cancel button "No" )"
                                             R"(giving up after ((item 3 of argv) as integer)
return button returned of reply
end run)";

}  // namespace

bool can_ask_on_desktop() {
  static const bool kIsInWindowSession =
      trim(run_child({.program = "/bin/launchctl", .arguments = {"managername"}}).value.output) ==
      "Aqua";
  return kIsInWindowSession;
}

DesktopAnswer ask_on_desktop(const DesktopQuestion& question) {
  const auto [outcome, error] =
      run_child({.program = "/usr/bin/osascript",
                 .arguments = {"-e", std::string(kQuestionScript), question.title, question.text,
                               std::to_string(question.most_time.count() + 1)},
                 .most_time = question.most_time,
                 .is_cancelled = question.is_cancelled});
  if (error) return DesktopAnswer::not_shown;
  if (outcome.succeeded() && trim(outcome.output) == "Yes") return DesktopAnswer::yes;
  const bool script_failed = outcome.exit_code != 0 && !contains(outcome.errors, "(-128)");
  return script_failed ? DesktopAnswer::not_shown : DesktopAnswer::no;
}

bool open_in_browser(const std::string& url) {
  if (!url.starts_with("http") || url.find_first_of("\"\\") != std::string::npos) return false;
  // Not `open URL`, whose argument every user could see. The browser gets an Apple event.
  const std::string script = "open location \"" + url + "\"";
  const auto [outcome, error] =
      run_child({.program = "/usr/bin/osascript", .arguments = {"-"}, .input = script});
  return !error && outcome.succeeded();
}

bool may_be_own_browser(Socket /*connection*/) {
  return true;
}

}  // namespace vc::platform
