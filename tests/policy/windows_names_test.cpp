// The gate on a disk that behaves as NTFS does, of which Wine can show only a part.

#include <algorithm>
#include <map>

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "policy/path_gate.h"
#include "tests/support/results.h"

namespace vc::testing {
namespace {

// Finds a name in any case, by its short form, with dots and spaces after it, and with a stream.
class NtfsNames final : public policy::NameSource {
 public:
  explicit NtfsNames(std::string root) : root_(std::move(root)) {}

  const std::string& real_root() const override { return root_; }

  std::optional<Name> find_name(const std::string& path) const override {
    const auto found = entries_.find(long_path(path));
    if (found == entries_.end()) return std::nullopt;
    return found->second.junction.empty() ? Name{} : Name{found->second.junction};
  }

  std::vector<std::string> names_in(const std::string& folder) const override {
    std::vector<std::string> names;
    for (const auto& entry : entries_) {
      if (parent_folder(entry.first) == long_path(folder))
        names.emplace_back(file_name(entry.first));
    }
    return names;
  }

 private:
  struct Entry {
    std::string short_name{};
    std::string junction{};
  };

  std::string long_path(const std::string& path) const {
    std::string reached;
    for (std::string_view name : split(path, "/")) {
      name = name.substr(0, name.find(':'));
      name = name.substr(0, name.find_last_not_of(". ") + 1);
      const auto found = std::ranges::find_if(entries_, [&](const auto& entry) {
        return parent_folder(entry.first) == reached && !name.empty() &&
               (equals_ignoring_ascii_case(file_name(entry.first), name) ||
                equals_ignoring_ascii_case(entry.second.short_name, name));
      });
      reached = found != entries_.end() ? found->first : join_path(reached, name);
    }
    return reached;
  }

  std::string root_;
  std::map<std::string, Entry> entries_ = {{".obsidian", {"OBSIDI~1"}},
                                           {".obsidian/app.json", {}},
                                           {"Private notes", {"PRIVAT~1"}},
                                           {"Private notes/Diary.md", {}},
                                           {"Salaries of 2024", {"PAY"}},
                                           {"Salaries of 2024/May.md", {}},
                                           {"Work", {}},
                                           {"Work/a.md", {}},
                                           {"Work/aux.md", {}},
                                           {"Work/plan~1.md", {}},
                                           {"Inside", {.junction = root_ + "/Work"}},
                                           {"Sneak", {.junction = root_ + "/Private notes"}},
                                           {"ShortSneak", {.junction = root_ + "/PRIVAT~1"}},
                                           {"Outside", {.junction = "/C:/Users/me"}},
                                           {"OtherDrive", {.junction = "/D:/Notes"}},
                                           {"Volume", {.junction = "/Volume{0b1c}"}}};
};

TEST_CASE("on Windows the gate refuses what would be taken for something else") {
  const struct {
    std::string given, verdict;
  } cases[] = {
      {"work\\A.MD", "Work/a.md"},
      {"Work/a.md:stream", "invalid_path"},
      {"Work/a.md::$DATA", "invalid_path"},
      {"Private notes::$INDEX_ALLOCATION/Diary.md", "invalid_path"},
      {"Work/a.md.", "invalid_path"},
      {"Work/a.md ", "invalid_path"},
      {"Private notes./Diary.md", "invalid_path"},
      {"Private notes . /Diary.md", "invalid_path"},
      {"NUL", "invalid_path"},
      {"Work/con.md", "invalid_path"},
      {"New/COM1 .txt", "invalid_path"},
      {"lpt²/a.md", "invalid_path"},
      {"Work/a<", "invalid_path"},
      {"PRIVAT~1/Diary.md", "invalid_path"},
      {"obsidi~1/app.json", "invalid_path"},
      {"SECRET~1/Diary.md", "invalid_path"},  // stands for nothing, and must not say so
      {"PAY/May.md", "invalid_path"},
      {"ShortSneak/Diary.md", "invalid_path"},
      {"Inside/a.md", "Work/a.md"},
      {"Sneak/Diary.md", "path_forbidden"},
      {"Sneak/nul.md", "path_forbidden"},
      {"Outside/a.md", "path_traversal"},
      {"OtherDrive/a.md", "path_traversal"},
      {"Volume/a.md", "path_traversal"},
      // Files that really have such names, and names that only look so.
      {"Work/aux.md", "Work/aux.md"},
      {"Work/PLAN~1.md", "Work/plan~1.md"},
      {"Console.md", "Console.md"},
      {"com10.md", "com10.md"},
      {"A long draft~1.md", "A long draft~1.md"},
      {"About ~5 km.md", "About ~5 km.md"},
  };
  for (const std::string root : {"/C:/Users/me/Notes", "/UNC:/nas/home/Notes"}) {
    const NtfsNames names(root);
    const policy::PathGate gate({.deny_paths = {"Private notes", "Salaries of 2024"}}, names);
    for (const auto& row : cases) {
      CAPTURE(row.given);
      const auto read = gate.for_read(row.given);
      CHECK((read ? read->relative() : outcome(read)) == row.verdict);
      CHECK(outcome(gate.for_write(row.given)) == outcome(read));
    }
  }
}

TEST_CASE("a device's name is given to no new file, on any system") {
  for (const char* name : {"CON.md", "Work/nul", "Aux.tar.gz", "COM9.md", "prn .md"}) {
    CAPTURE(name);
    CHECK(outcome(policy::check_new_name(name)) == "invalid_path");
  }
  for (const char* name : {"Contact.md", "COM0.md", "My aux.md", "com.md"}) {
    CAPTURE(name);
    CHECK(outcome(policy::check_new_name(name)) == "ok");
  }
}

}  // namespace
}  // namespace vc::testing
