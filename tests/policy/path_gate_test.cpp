#include "policy/path_gate.h"

#include <algorithm>

#include "base/text/paths.h"
#include "tests/support/results.h"

namespace vc::testing {
namespace {

// A tree of names in /home/vault. A value that is not empty is a symbolic link's target.
class ListedNames final : public policy::NameSource {
 public:
  const std::string& real_root() const override { return root_; }

  std::optional<Name> find_name(const std::string& path) const override {
    ++looks;
    const auto found = std::ranges::find_if(names_, [&](const auto& name) {
      return ignores_case ? policy::name_key(name.first) == policy::name_key(path)
                          : name.first == path;
    });
    if (found == names_.end()) return std::nullopt;
    return found->second.empty() ? Name{} : Name{found->second};
  }

  std::vector<std::string> names_in(const std::string& folder) const override {
    std::vector<std::string> found;
    for (const auto& name : names_) {
      if (parent_folder(name.first) == folder) found.emplace_back(file_name(name.first));
    }
    return found;
  }

  mutable int looks = 0;
  bool ignores_case = false;

 private:
  std::string root_ = "/home/vault";
  std::map<std::string, std::string> names_ = {{"Work", ""},
                                               {"Work/Plan.md", ""},
                                               {"Work/Near.md", "Plan.md"},
                                               {"Work/Absolute.md", "/home/vault/Work/Plan.md"},
                                               {"Work/Round.md", "../../vault/Work/./Plan.md"},
                                               {"Work/Leak.md", "../Private/Diary.md"},
                                               {"Work/Settings", "../.obsidian"},
                                               {"Work/Out", "../../other"},
                                               {"Work/Up", "../.."},
                                               {"Work/Twin.md", "/home/vault2/Plan.md"},
                                               {"Work/Loop.md", "Loop.md"},
                                               {"Job", "Work"},
                                               {"Private", ""},
                                               {"Private/Diary.md", ""},
                                               {"Cafe\u0301", ""},
                                               {"Cafe\u0301/At 9\u202fAM.png", ""}};
};

// The path that passed, or the subreason or reason why not.
template <class Path>
std::string verdict(const Result<Path>& result) {
  if (result) return result->relative();
  const ErrorDetail* subreason = result.error().detail("subreason");
  return subreason != nullptr ? std::get<std::string>(*subreason) : outcome(result);
}

TEST_CASE("a disk that ignores case gives the real spelling") {
  ListedNames names;
  names.ignores_case = true;
  const policy::PathGate gate(policy::Scopes{}, names);
  CHECK(verdict(gate.for_write("work/PLAN.md")) == "Work/Plan.md");
  CHECK(verdict(gate.for_write("CAF\u00c9/new.md")) == "Cafe\u0301/new.md");
}

TEST_CASE("denying a symbolic link denies its target") {
  const ListedNames names;
  CHECK(verdict(policy::PathGate({.deny_paths = {"Job"}}, names).for_read("Work/Plan.md")) ==
        "denied_path");
}

TEST_CASE("where a path leads") {
  const struct {
    std::string given, verdict;
  } cases[] = {
      {"/Work//Plan.md/", "Work/Plan.md"},
      {"Work\\Plan.md", "Work/Plan.md"},
      {"work/plan.md", "work/plan.md"},
      {"", ""},
      {"a..b/Q: why.md", "a..b/Q: why.md"},
      {"Q: why.md", "Q: why.md"},
      {"../x.md", "path_traversal"},
      {"Work/../Work/Plan.md", "path_traversal"},
      {"Work\\.\\Plan.md", "path_traversal"},
      {std::string("a\0b", 3), "path_traversal"},
      {"C:\\x.md", "path_traversal"},
      {"/c:x.md", "path_traversal"},
      {std::string(5000, 'a'), "invalid_path"},
      {".obsidian/app.json", "hidden_path"},
      {"Work/.git/config", "hidden_path"},
      {"Caf\u00e9/At 9 AM.png", "Cafe\u0301/At 9\u202fAM.png"},
      {"Caf\u00e9/New.md", "Cafe\u0301/New.md"},
      {"Work/Near.md", "Work/Plan.md"},
      {"Work/Absolute.md", "Work/Plan.md"},
      {"Work/Round.md", "Work/Plan.md"},
      {"Job/New/Note.md", "Work/New/Note.md"},
      {"Work/Settings/app.json", "hidden_path"},
      {"Work/Out/x.md", "path_traversal"},
      {"Work/Up", "path_traversal"},
      {"Work/Twin.md", "path_traversal"},
      {"Work/Loop.md", "path_traversal"},
  };
  const ListedNames names;
  const policy::PathGate gate(policy::Scopes{}, names);
  for (const auto& row : cases) {
    CAPTURE(row.given);
    CHECK(verdict(gate.for_read(row.given)) == row.verdict);
    CHECK(verdict(gate.for_write(row.given)) == row.verdict);
  }
  CHECK(must(gate.for_write("Work/Near.md")).is_link_target());
  CHECK_FALSE(must(gate.for_write("Job/Plan.md")).is_link_target());
}

TEST_CASE("what the scopes allow") {
  const std::string unread = "outside_read_paths";
  const std::string unwritten = "outside_write_paths";
  const std::string denied = "denied_path";
  const policy::Scopes split{.read_paths = {"notes/"}, .write_paths = {"Inbox/New"}};
  const struct {
    policy::Scopes scopes;
    std::string path, list, read, write;  // empty: allowed
  } cases[] = {
      {split, "Notes/a/b.md", "", "", unwritten},
      {split, "notes2/a.md", unread, unread, unwritten},
      {split, "inbox/new/a.md", "", "", ""},
      {split, "Inbox", "", unread, unwritten},
      {split, "Inbox/a.md", unread, unread, unwritten},
      {{.read_paths = {"a"}}, "b.md", unread, unread, unread},
      {{.read_paths = {"a"}, .write_paths = {"b"}, .read_only = true},
       "b/c.md",
       unread,
       unread,
       "read_only_mode"},
      {{.read_paths = {"a"}, .deny_paths = {"A/B"}}, "a/b/c.md", denied, denied, denied},
      {{.read_paths = {"a/b"}, .deny_paths = {"a"}}, "a", denied, denied, denied},
      {{.deny_paths = {"\u00c9T\u00c9"}}, "e\u0301te\u0301/a.md", denied, denied, denied},
      {{.deny_paths = {"My notes"}}, "My\u00a0notes/a.md", denied, denied, denied},
      {{.excluded_folders = {"node_modules"}}, "a/NODE_MODULES/b.md", denied, denied, denied},
      {{.excluded_folders = {"mcp"}}, "a/mcp.md", "", "", ""},
  };
  const ListedNames names;
  for (const auto& row : cases) {
    CAPTURE(row.path);
    const policy::PathGate gate(row.scopes, names);
    const auto expected = [&](const std::string& why) { return why.empty() ? row.path : why; };
    CHECK(verdict(gate.for_list(row.path)) == expected(row.list));
    CHECK(verdict(gate.for_read(row.path)) == expected(row.read));
    CHECK(verdict(gate.for_write(row.path)) == expected(row.write));
    CHECK(verdict(gate.known_for_write(row.path)) == expected(row.write));
    CHECK(gate.can_list(row.path) == row.list.empty());
    CHECK(gate.can_read(row.path) == row.read.empty());
    CHECK(gate.can_write(row.path) == row.write.empty());
  }
}

TEST_CASE("a refusal names the scope, and reveals nothing behind it") {
  const ListedNames names;
  const policy::PathGate gate({.read_paths = {"Work/"}}, names);
  CHECK(outcome(gate.for_read("Private/Diary.md")) == "path_forbidden");
  CHECK(outcome(gate.known_for_read("Work/../Private/Diary.md")) == "path_forbidden");
  CHECK(outcome(gate.known_for_read("/etc/passwd")) == "path_forbidden");
  CHECK(names.looks == 0);

  const Error error = gate.for_read("Work/Leak.md").error();
  CHECK(error.message == "Cannot read \"Work/Leak.md\": it is outside the read scope.");
  CHECK(error.hint == "Use a path under: work.");
  CHECK(*error.detail("path") == ErrorDetail("Work/Leak.md"));
  CHECK(*error.detail("op") == ErrorDetail("read"));
  CHECK(*error.detail("activeScope") == ErrorDetail(std::vector<std::string>{"work"}));
}

TEST_CASE("lists of prefixes") {
  CHECK(must(policy::parse_prefixes(" a/ , b\\c,,")) == std::vector<std::string>{"a", "b/c"});
  CHECK(must(policy::parse_prefixes("")).empty());
  for (const std::string bad : {"/a", "a,../b", " , ,", "C:\\a", "a/./b"}) {
    CAPTURE(bad);
    CHECK(outcome(policy::parse_prefixes(bad)) == "invalid_arguments");
  }
}

TEST_CASE("new names") {
  for (const std::string good : {"a b.md", "50% (v1.2).md", "\u65e5\u8a18 \U0001F372.md", "x?/y"}) {
    CAPTURE(good);
    CHECK(outcome(policy::check_new_name(good)) == "ok");
  }
  for (const std::string bad : {"a*", "a\"", "a<", "a>", "a:", "a|", "a?", "a#", "a^", "a[", "a]",
                                "a%%b", "a\nb", "a\u0085b", ".a", "a.", "a ", "a\xff", ""}) {
    CAPTURE(bad);
    CHECK(outcome(policy::check_new_name(bad)) == "invalid_path");
  }
}

}  // namespace
}  // namespace vc::testing
