#include <sys/stat.h>

#include <filesystem>

#include "base/text/strings.h"
#include "platform/posix/posix_disk.h"
#include "tests/vault/test_vault.h"

namespace vc::testing {
namespace {

const Files kKitchen = {{"Soup.md", "soup"},
                        {"Food/", ""},
                        {"Food/Bread.md", "bread"},
                        {"Food/Old/", ""},
                        {"Food/Old/Pie.md", "pie"}};

// `changes` on top of the kitchen, where "-" takes a path and all beneath it away.
Files kitchen_with(const Files& changes) {
  Files files = kKitchen;
  for (const auto& [path, bytes] : changes) {
    if (bytes != "-") continue;
    std::erase_if(files, [&gone = path](const auto& file) { return file.first.starts_with(gone); });
  }
  for (const auto& [path, bytes] : changes) {
    if (bytes != "-") files[path] = bytes;
  }
  return files;
}

std::string describe_changes(const vault::Transaction& transaction) {
  std::vector<std::string> parts;
  for (const vault::ChangedFile& file : transaction.changes()) {
    parts.push_back(std::string(vault::action_name(file.action)) + " " + file.path);
  }
  return join(parts, ", ");
}

TEST_CASE("staged changes reach the disk, and undo takes them back") {
  const struct {
    std::string why;
    Actions actions;
    Files changes;
  } cases[] = {
      {"a longer text", {{"write", "Soup.md", "more soup"}}, {{"Soup.md", "more soup"}}},
      {"an emptied file", {{"write", "Soup.md", ""}}, {{"Soup.md", ""}}},
      {"a new file in new folders",
       {{"write", "a/b/c.md", "c"}},
       {{"a/", ""}, {"a/b/", ""}, {"a/b/c.md", "c"}}},
      {"an empty folder", {{"folder", "a"}}, {{"a/", ""}}},
      {"a move with an edit",
       {{"move", "Soup.md", "Food/Broth.md"}, {"write", "Food/Broth.md", "broth"}},
       {{"Soup.md", "-"}, {"Food/Broth.md", "broth"}}},
      {"a case-only rename",
       {{"move", "Soup.md", "soup.md"}},
       {{"Soup.md", "-"}, {"soup.md", "soup"}}},
      {"a swap",
       {{"move", "Soup.md", "x.md"},
        {"move", "Food/Bread.md", "Soup.md"},
        {"move", "x.md", "Food/Bread.md"}},
       {{"Soup.md", "bread"}, {"Food/Bread.md", "soup"}}},
      {"a folder that moves with staged files, and whose name is used again",
       {{"write", "Food/Old/Tart.md", "tart"},
        {"write", "Food/Old/Pie.md", "cold pie"},
        {"move", "Food/Old", "Older"},
        {"write", "Food/Old/Pie.md", "new pie"}},
       {{"Older/", ""},
        {"Older/Tart.md", "tart"},
        {"Older/Pie.md", "cold pie"},
        {"Food/Old/Pie.md", "new pie"}}},
      {"an edited file goes to the trash as it was",
       {{"write", "Soup.md", "spoilt"}, {"trash", "Soup.md"}, {"write", "Soup.md", "fresh"}},
       {{".trash/", ""}, {".trash/Soup.md", "soup"}, {"Soup.md", "fresh"}}},
      {"a file is saved from a folder that is then trashed",
       {{"move", "Food/Old/Pie.md", "Pie.md"}, {"trash", "Food"}},
       {{"Food/", "-"},
        {"Pie.md", "pie"},
        {".trash/", ""},
        {".trash/Food/", ""},
        {".trash/Food/Old/", ""},
        {".trash/Food/Bread.md", "bread"}}},
  };
  const vault::VaultOptions ways[] = {{},
                                      {.write_mode = vault::WriteMode::rename},
                                      {.disk = std::make_shared<platform::PosixDisk>()}};
  for (const auto& row : cases) {
    for (const vault::VaultOptions& options : ways) {
      CAPTURE(row.why);
      const TestVault vault(kKitchen, options);
      const auto inodes = vault.inodes();
      const std::string id = must(vault.run(row.actions));
      CHECK(show(vault.layout()) == show(kitchen_with(row.changes)));

      const std::string undo = must(vault.undo(id));
      Files restored = vault.layout();
      restored.erase(".trash/");
      CHECK(show(restored) == show(kKitchen));
      if (&options == ways) CHECK(vault.inodes() == inodes);

      must(vault.undo(undo));
      CHECK(show(vault.layout()) == show(kitchen_with(row.changes)));
    }
  }
}

TEST_CASE("what changes nothing has no id and touches nothing") {
  const Actions cases[] = {
      {},
      {{"write", "Soup.md", "soup"}},
      {{"write", "Soup.md", "x"}, {"write", "Soup.md", "soup"}},
      {{"folder", "Food"}},
      {{"move", "Food", "Fare"}, {"move", "Fare", "Food"}},
      {{"write", "a/b.md", "b"}, {"erase", "a"}},
  };
  const TestVault vault(kKitchen);
  for (const Actions& actions : cases) CHECK(must(vault.run(actions)).empty());
  CHECK(vault.layout() == kKitchen);
  CHECK_FALSE(std::filesystem::exists(vault.home() / "state"));
}

TEST_CASE("a refused call changes nothing") {
  const struct {
    Action action;
    std::string reason;
  } cases[] = {
      {{"write", "Food", "x"}, "path_is_directory"},
      {{"write", "", "x"}, "path_is_directory"},
      {{"write", "a#b.md", "x"}, "invalid_path"},
      {{"write", "a?/b.md", "x"}, "invalid_path"},
      {{"write", std::string(256, 'a'), "x"}, "invalid_path"},
      {{"write", "soup.md", "x"}, "file_exists"},
      {{"write", "NEW.md", "x"}, "file_exists"},
      {{"write", "food/Jam.md", "x"}, "file_exists"},
      {{"write", "CAF\u00c9.md", "x"}, "file_exists"},
      {{"write", "Soup.md/a.md", "x"}, "file_exists"},
      {{"write", "Pipe.md", "x"}, "file_exists"},
      {{"write", "Locked.md", "x"}, "io_error"},
      {{"folder", "Soup.md"}, "file_exists"},
      {{"move", "Stew.md", "a.md"}, "note_missing"},
      {{"move", "Soup.md", "Soup.md"}, "destination_exists"},
      {{"move", "Soup.md", "Food"}, "destination_exists"},
      {{"move", "Soup.md", "Food/BREAD.md"}, "destination_exists"},
      {{"move", "Soup.md", "Soup.md/Soup.md"}, "destination_exists"},
      {{"move", "Soup.md", "Link.md"}, "destination_exists"},
      {{"move", "Soup.md", ""}, "invalid_path"},
      {{"move", "Food", "Food/Old/Food"}, "invalid_path"},
      {{"move", "Food", "food/Food"}, "invalid_path"},
      {{"move", "", "a"}, "invalid_path"},
      {{"trash", "/"}, "invalid_path"},
      {{"trash", "Link.md"}, "invalid_path"},
      {{"erase", "Stew.md"}, "note_missing"},
  };
  const TestVault vault(kitchen_with({{"Cafe\u0301.md", "nfd"}, {"Locked.md", "locked"}}));
  std::filesystem::create_symlink("Food/Bread.md", vault.path("Link.md"));
  REQUIRE(::mkfifo(vault.path("Pipe.md").c_str(), 0600) == 0);
  REQUIRE(::chmod(vault.path("Locked.md").c_str(), 0444) == 0);
  const Files before = vault.layout();
  for (const auto& row : cases) {
    INFO(row.action.verb, " ", row.action.path, " ", row.action.argument);
    CHECK(outcome(vault.run({{"write", "New.md", "new"}, row.action})) == row.reason);
    CHECK(vault.layout() == before);
  }
}

TEST_CASE("a file keeps an odd name, and the spelling that it has on disk") {
  const TestVault vault({{"Why?.md", "odd"}, {"Cafe\u0301/Menu.md", "old"}});
  must(vault.run({{"write", "Why?.md", "edited"},
                  {"move", "Why?.md", "Caf\u00e9/Why?.md"},
                  {"move", "Caf\u00e9", "Town/Cafe\u0301"},
                  {"write", "Town/Caf\u00e9/Menu.md", "new"}}));
  CHECK(vault.files() ==
        Files{{"Town/Cafe\u0301/Why?.md", "edited"}, {"Town/Cafe\u0301/Menu.md", "new"}});
}

TEST_CASE("a folder with anything outside the write scope stays put, without saying what") {
  const struct {
    policy::Scopes scopes;
    Action action;
  } cases[] = {
      {{.deny_paths = {"Food/Old"}}, {"move", "Food", "Fare"}},
      {{.deny_paths = {"Food/Old/Pie.md"}}, {"trash", "Food"}},
      {{.deny_paths = {"Food/Absent"}}, {"erase", "Food"}},
      {{.deny_paths = {"Fare/Old"}}, {"move", "Food", "Fare"}},
      {{.excluded_folders = {"old"}}, {"trash", "Food"}},
  };
  for (const auto& row : cases) {
    const TestVault vault(kKitchen, {.scopes = row.scopes});
    const auto result = vault.run({row.action});
    REQUIRE(outcome(result) == "path_forbidden");
    CHECK_FALSE(contains(ascii_lower(result.error().message + result.error().hint), "/old"));
    CHECK(vault.layout() == kKitchen);
  }
}

TEST_CASE("reads, listings and the diff see what is staged") {
  const TestVault vault(kitchen_with({{".obsidian/bookmarks.json", "secret"}}));
  must(vault->rehearse([](vault::Transaction& staged) -> Result<void> {
    must(stage(staged, {{"move", "Food/Old", "Older"},
                        {"write", "Older/Pie.md", "hot pie\n"},
                        {"write", "New.md", "new\n"},
                        {"bookmarks", "", "other secret"},
                        {"trash", "Soup.md"}}));
    const policy::PathGate& gate = staged.gate();
    CHECK(must(staged.read(must(gate.for_read("Older/Pie.md")))) == "hot pie\n");
    CHECK(must(staged.stat(must(gate.for_read("Older/Pie.md"))))->size == 8);
    CHECK(outcome(staged.read(must(gate.for_read("Food/Old/Pie.md")))) == "note_missing");
    CHECK(outcome(staged.read(must(gate.for_read("New.md")), 3)) == "limit_exceeded");
    CHECK(join(must(staged.files_under(must(gate.for_list("")))), " ") ==
          "Food/Bread.md New.md Older/Pie.md");
    CHECK(describe_changes(staged) == "created New.md, moved Older/Pie.md, deleted Soup.md");
    CHECK(join(staged.touched(), " ") ==
          "Food/Old/Pie.md Older/Pie.md Older/Pie.md New.md Soup.md");
    CHECK(staged.diff() ==
          "diff --git a/New.md b/New.md\nnew file mode 100644\n--- /dev/null\n+++ b/New.md\n"
          "@@ -0,0 +1,1 @@\n+new\n"
          "diff --git a/Food/Old/Pie.md b/Older/Pie.md\n"
          "rename from Food/Old/Pie.md\nrename to Older/Pie.md\n"
          "--- a/Food/Old/Pie.md\n+++ b/Older/Pie.md\n"
          "@@ -1,1 +1,1 @@\n-pie\n\\ No newline at end of file\n+hot pie\n"
          "diff --git a/Soup.md b/Soup.md\ndeleted file mode 100644\n--- a/Soup.md\n+++ /dev/null\n"
          "@@ -1,1 +0,0 @@\n-soup\n\\ No newline at end of file\n");
    return {};
  }));
  CHECK(vault.read("Soup.md") == "soup");
}

TEST_CASE("the guard sees each write against the one before, and may stop it") {
  const TestVault vault(kKitchen);
  std::string seen;
  must(vault.transact([&](vault::Transaction& staged) {
    staged.guard_writes([&](const vault::StagedWrite& write) -> Result<void> {
      seen += std::string(write.before.value_or("nothing")) + ">" + std::string(write.after) + " ";
      if (write.after != "bad") return {};
      return Error(Errc::drawing_protected, "No.", "Do not.");
    });
    CHECK(outcome(stage(staged, {{"write", "a/b.md", "bad"}})) == "drawing_protected");
    return stage(staged, {{"write", "Soup.md", "1"}, {"write", "Soup.md", "2"}});
  }));
  CHECK(seen == "nothing>bad soup>1 1>2 ");
  CHECK(vault.layout() == kitchen_with({{"Soup.md", "2"}}));
}

TEST_CASE("deletions list what a person had, wherever the batch has put it") {
  const TestVault vault(kitchen_with({{"Food/.DS_Store", "litter"}}));
  const auto deletions_of = [&](const Actions& actions) {
    std::vector<vault::Deletion> found;
    must(vault->rehearse([&](vault::Transaction& staged) {
      auto result = stage(staged, actions);
      found = staged.deletions();
      return result;
    }));
    return found;
  };
  CHECK(deletions_of({{"write", "a.md", "a"}, {"erase", "a.md"}}).empty());

  const auto smuggled = deletions_of({{"move", "Soup.md", "Bin/Soup.md"}, {"erase", "Bin"}});
  REQUIRE(smuggled.size() == 1);
  CHECK(smuggled[0].files == 1);
  CHECK(smuggled[0].method == vault::DeleteMethod::permanent);

  const vault::Deletion folder = deletions_of({{"trash", "Food"}}).at(0);
  CHECK(folder.files == 2);
  CHECK(folder.bytes == 8);
  CHECK(folder.hidden_files == 1);
  CHECK(deletions_of({{"trash", "Food"}}).at(0).fingerprint == folder.fingerprint);
  vault.write("Food/Old/Pie.md", "pies");
  CHECK(deletions_of({{"trash", "Food"}}).at(0).fingerprint != folder.fingerprint);
}

}  // namespace
}  // namespace vc::testing
