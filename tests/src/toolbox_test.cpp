#include "src/tools/toolbox.h"

#include <doctest/doctest.h>

#include "src/profiles/profiles.h"
#include "tests/support/files.h"
#include "tests/support/results.h"

namespace vc::tools {
namespace {

using testing::Files;
using testing::must;

const Files kOneNote = {{"A.md", "a\n"}};

class OpenToolbox {
 public:
  explicit OpenToolbox(config::Config config = {}, const Files& files = kOneNote) : vault_(files) {
    config.vault.root = vault_.path();
    config.vault.state_dir = home_ / "state";
    config.vault.data_home = home_ / "data";
    toolbox_ = must(Toolbox::open(config, profiles::tools_of(config.profile)));
  }

  const Toolbox* operator->() const { return toolbox_.get(); }
  Files files() const { return vault_.snapshot(); }

  mcp::CallOutcome call(std::string_view name, std::string_view arguments,
                        const mcp::Caller& caller = {}) const {
    Progress progress;
    return toolbox_->call(name, must(parse_json(arguments)), caller, progress);
  }

 private:
  testing::TempFolder vault_;
  testing::TempFolder home_;
  std::unique_ptr<Toolbox> toolbox_;
};

std::string reason_of(const mcp::CallOutcome& outcome) {
  if (outcome.question) return "question";
  return outcome.failure ? std::string(reason_name(outcome.failure->code)) : "ok";
}

TEST_CASE("a tool is found with its scope, or the toolbox says why not") {
  const struct {
    config::Config config;
    std::string name, answer;
  } rows[] = {
      {{}, "obsidian_get_note", "tool:obsidian_get_note:read"},
      {{.enable_delete = true}, "obsidian_delete_note", "tool:obsidian_delete_note:write"},
      {{}, "obsidian_delete_note", "It needs OBSIDIAN_ENABLE_DELETE=true (--enable-delete)."},
      {{.vault = {.scopes = {.read_only = true}}},
       "obsidian_write_note",
       "It needs OBSIDIAN_READ_ONLY (--read-only) to be off."},
      {{.only_tools = {"drawing"}}, "obsidian_get_note", "It needs to be named in --tools."},
      {{.profile = config::Profile::notes},
       "obsidian_get_note",
       "Use a name from the list of tools."},
  };
  for (const auto& row : rows) {
    const Result<mcp::ToolTraits> tool = OpenToolbox(row.config)->look_up(row.name);
    CHECK((tool ? tool->scope : tool.error().hint) == row.answer);
  }
}

TEST_CASE("a call changes the files only if it is whole, real and allowed") {
  const std::string append =
      R"({"tool":"obsidian_append_to_note","arguments":{"target":"A.md","content":"b\n"}})";
  const struct {
    std::string why, tool, arguments, reason, after;
    mcp::Caller caller{};
  } rows[] = {
      {"a write", "obsidian_append_to_note", R"({"target":"A.md","content":"b\n"})", "ok",
       "a\nb\n"},
      {"a dry run", "obsidian_append_to_note", R"({"target":"A.md","content":"b\n","dryRun":true})",
       "ok", "a\n"},
      {"an unknown argument", "obsidian_append_to_note", R"({"target":"A.md","text":"b"})",
       "invalid_arguments", "a\n"},
      {"a stale hash", "obsidian_append_to_note",
       R"({"target":"A.md","content":"b\n","expectedHash":"0"})", "hash_mismatch", "a\n"},
      {"a batch", "obsidian_apply_batch", R"({"operations":[)" + append + "," + append + "]}", "ok",
       "a\nb\nb\n"},
      {"a batch with a bad step", "obsidian_apply_batch",
       R"({"operations":[)" + append +
           R"(,{"tool":"obsidian_write_note","arguments":{"target":"A.md","content":""}}]})",
       "file_exists", "a\n"},
      {"a step that the caller may not take",
       "obsidian_apply_batch",
       R"({"operations":[)" + append + "]}",
       "insufficient_scope",
       "a\n",
       {.holds = [](const std::string&) { return false; }}},
      {"a delete that nobody can confirm", "obsidian_delete_note", R"({"target":"A.md"})",
       "client_capability_missing", "a\n"},
      {"a delete that is not yet confirmed",
       "obsidian_delete_note",
       R"({"target":"A.md"})",
       "question",
       "a\n",
       {.can_ask = true}},
  };
  for (const auto& row : rows) {
    CAPTURE(row.why);
    const OpenToolbox toolbox({.enable_delete = true});
    CHECK(reason_of(toolbox.call(row.tool, row.arguments, row.caller)) == row.reason);
    CHECK(toolbox.files() == Files{{"A.md", row.after}});
  }
}

TEST_CASE("a remedy names only tools of the caller's profile") {
  const OpenToolbox toolbox({.profile = config::Profile::all}, {{"Folder.md/A.md", ""}});
  CHECK(toolbox.call("obsidian_write_note", R"({"target":"Folder.md","content":""})").reply.text ==
        "Error: \"Folder.md\" is a folder.\n\nRecovery: Name a file, with its extension. "
        "obsidian_list_notes shows what the folder holds.");
  CHECK(toolbox.call("append_to_note", R"({"path":"Folder.md","content":"a"})")
            .reply.fields["error"] ==
        "\"Folder.md\" is a folder. Name a file, with its extension.");
}

}  // namespace
}  // namespace vc::tools
