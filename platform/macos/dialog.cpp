// Through the system's own programs.

#include "platform/dialog.h"

#include "base/text/strings.h"
#include "platform/child_process.h"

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
  if (!url.starts_with("http")) return false;
  const auto [outcome, error] = run_child({.program = "/usr/bin/open", .arguments = {url}});
  return !error && outcome.succeeded();
}

}  // namespace vc::platform
