// history, undo and check: tools, shown for a person.

#include <fmt/core.h>

#include "base/text/strings.h"
#include "src/cli/shell_session.h"
#include "src/cli/terminal.h"

namespace vc::cli {
namespace {

constexpr CommandOption kJsonOption = {"json", "", "Print the tool's result as JSON."};

// The tool's own checks then parse and judge the values.
Json options_as_arguments(const Invocation& invocation,
                          std::initializer_list<std::pair<std::string_view, std::string>> names) {
  Json arguments = Json::object();
  for (const auto& [option, argument] : names) {
    if (invocation.options.contains(option)) arguments[argument] = invocation.option(option);
  }
  return arguments;
}

void show_changed_files(const Json& change) {
  for (const Json& file : array_member(change, "files")) {
    print_out(printable(
        fmt::format("    {:<9} {}\n", string_member(file, "action"), string_member(file, "path"))));
  }
  print_diff(string_member(change, "diff"));
}

void show_history(const Json& fields) {
  const Json& changes = array_member(fields, "changes");
  if (changes.empty()) print_out("No changes are recorded.\n");
  for (const Json& change : changes) {
    const char* partly = bool_member(change, "partlyUndone") ? "  (partly undone)" : "";
    print_out(printable(fmt::format("{}  {}  {}{}\n", string_member(change, "changeId"),
                                    string_member(change, "time"), string_member(change, "summary"),
                                    bool_member(change, "undone") ? "  (undone)" : partly)));
    if (change.contains("diff")) show_changed_files(change);
  }
}

void show_paths(const Json& fields, std::string_view name) {
  for (const Json& path : array_member(fields, name)) {
    print_out(printable(fmt::format("    {:<9} {}\n", name, path.get<std::string>())));
  }
}

void show_undo(const Json& fields) {
  if (bool_member(fields, "dryRun")) print_out("Undoing would change:\n");
  if (const std::string_view id = string_member(fields, "changeId"); !id.empty()) {
    print_out(fmt::format("Undone. To redo it: vaultcarver undo {}\n", id));
  }
  show_paths(fields, "merged");
  show_paths(fields, "skipped");
  show_changed_files(fields);
}

void show_findings(const Json& fields) {
  const Json& findings = array_member(fields, "findings");
  for (const Json& finding : findings) {
    const std::string line = finding.contains("line") ? ":" + dump_json(finding["line"]) : "";
    const std::string_view suggestion = string_member(finding, "suggestion");
    print_out(
        printable(fmt::format("{}{}: {}: {}{}\n", string_member(finding, "path"), line,
                              string_member(finding, "check"), string_member(finding, "detail"),
                              suggestion.empty() ? "" : fmt::format(" (perhaps {})", suggestion))));
  }
  std::vector<std::string> counts;
  for (const auto& [check, count] : member(fields, "counts").items()) {
    if (count != 0) counts.push_back(dump_json(count) + " " + check);
  }
  print_out(counts.empty() ? "Nothing found.\n" : "Found " + join(counts, ", ") + ".\n");
  if (fields.contains("nextCursor")) {
    print_out(fmt::format("The first {} are shown; see --limit, --checks and --folder.\n",
                          findings.size()));
  }
}

// All of it, and nothing else, so that it can be sent to a file.
Result<int> print_earlier_text(const Invocation& invocation) {
  if (!invocation.options.contains("change") || !invocation.options.contains("path")) {
    return Error(Errc::invalid_arguments, "--text needs a change and a file.",
                 "Give --change and --path.");
  }
  VC_TRY(const auto toolbox, open_toolbox(invocation.config));
  const auto bytes =
      toolbox->vault().earlier_bytes(invocation.option("change"), invocation.option("path"));
  if (bytes && *bytes) {
    print_out(output_is_terminal() ? printable(**bytes) : **bytes);
    return kExitOk;
  }
  print_error(!bytes ? bytes.error()
                     : Error(Errc::note_missing, "That change has no earlier text of this file.",
                             "Leave --text out to see what it did."));
  return kExitRefused;
}

Result<int> run_history(const Invocation& invocation) {
  if (invocation.options.contains("text")) return print_earlier_text(invocation);
  const Json arguments = options_as_arguments(
      invocation, {{"path", "path"}, {"change", "changeId"}, {"limit", "limit"}});
  return call_and_show(invocation, "obsidian_get_history", arguments, show_history);
}

Result<int> run_undo(const Invocation& invocation) {
  Json arguments = options_as_arguments(
      invocation, {{"dry-run", "dryRun"}, {"skip-conflicts", "skipConflicts"}});
  arguments[invocation.option("through") == "true" ? "through" : "changeId"] =
      invocation.operands[0];
  return call_and_show(invocation, "obsidian_undo", arguments, show_undo);
}

Result<int> run_check(const Invocation& invocation) {
  Json arguments = options_as_arguments(invocation, {{"folder", "folder"}, {"limit", "limit"}});
  if (invocation.options.contains("checks"))
    arguments["checks"] = split(invocation.option("checks"), ",");
  return call_and_show(invocation, "obsidian_check_vault", arguments, show_findings);
}

}  // namespace

Command history_command() {
  return {.name = "history",
          .summary = "List past changes, newest first.",
          .options = {{"path", "PATH", "Only changes to this file or folder."},
                      {"change", "ID", "Show one change, with its diff."},
                      {"text", "", "With --change and --path: print the file as it was before."},
                      {"limit", "N", "How many to list. Default 20."},
                      kJsonOption},
          .run = run_history};
}

Command undo_command() {
  return {.name = "undo",
          .operands = "ID",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Take back a change from the history.",
          .options = {{"through", "", "Take back all later changes too."},
                      {"skip-conflicts", "", "Undo the files that can be, and list the rest."},
                      {"dry-run", "", "Only show the diff."},
                      kJsonOption},
          .run = run_undo};
}

Command check_command() {
  return {
      .name = "check",
      .summary =
          "Find broken links, orphans, unused attachments, bad frontmatter and damaged drawings.",
      .options = {{"folder", "PATH", "Only below this folder."},
                  {"checks", "LIST", "Only these checks, such as broken-link."},
                  {"limit", "N", "How many findings to list. Default 100."},
                  kJsonOption},
      .run = run_check};
}

}  // namespace vc::cli
