#include <filesystem>

#include "base/text/paths.h"
#include "tests/support/random.h"
#include "tests/vault/test_vault.h"
#include "vault/journal/merge.h"
#include "vault/undo/request.h"

namespace vc::testing {
namespace {

TEST_CASE("taking an edit out of a text that was edited further") {
  const struct {
    std::string why, before, after, current, reverted;
  } cases[] = {
      {"another line", "a\nb\n", "A\nb\n", "A\nB\n", "a\nB\n"},
      {"the same line", "See [[Soup]] now", "See [[Broth]] now", "See [[Broth]] later",
       "See [[Soup]] later"},
      {"between two of its changes", "[[a]] x [[a]]\n", "[[b]] x [[b]]\n", "[[b]] y [[b]]\n",
       "[[a]] y [[a]]\n"},
      {"a later append", "a\n", "a\nb\n", "a\nb\nc\n", "a\nc\n"},
      {"a later append with no line breaks", "a", "a\nb", "a\nb\nc", "a\nc"},
      {"a later append of a like item", "- a\n", "- a\n- b\n", "- a\n- b\n- c\n", "- a\n- c\n"},
      {"lines put above", "a\r\nb\r\n", "a\r\n", "top\r\na\r\n", "top\r\na\r\nb\r\n"},
      {"the same word", "cat", "car", "bar", "conflict"},
      {"a word made longer", "a\n", "a\nb", "a\nbig", "conflict"},
      {"words after its last line", "a", "a\nb", "a\nb too", "conflict"},
      {"words before its line", "z\n", "b\nz\n", "- b\nz\n", "conflict"},
      {"inside what it added", "a\n", "a\nb\nc\n", "a\nb\nmine\nc\n", "conflict"},
      {"where its removal would return", "a\nb\nc\n", "a\nc\n", "a\nmine\nc\n", "conflict"},
      {"its line is gone", "a\nb\n", "a\nB\n", "a\n", "conflict"},
      {"a later paragraph", "a\n\nz\n", "a\n\nb\n\nz\n", "a\n\nb\n\nc\n\nz\n", "a\n\nc\n\nz\n"},
      {"its line may be the twin that went", "A\nx\nB\n", "A\nx\nB\nx\n", "A\nx\n", "conflict"},
      {"its change may be in the twin that went", "A\ny\nB\nx\n", "A\ny\nB\ny\n", "A\ny\n",
       "conflict"},
      {"a later item needs the key", "a:\n  - 1\n.", "a:\n  - 1\nb:\n  - 2\n.",
       "a:\n  - 1\nb:\n  - 2\n  - 3\n.", "conflict"},
      {"even if not indented", "a: 1\n.", "a: 1\nb:\n- 2\n.", "a: 1\nb:\n- 2\n- 3\n.", "conflict"},
      {"its item needs a key that went", "a:\nb:\n  - 2\n  - 3\n.", "a:\nb:\n  - 2\n.", "a:\n.",
       "conflict"},
      {"a later key", "a: 1\n.", "a: 1\nb:\n  - 2\n.", "a: 1\nb:\n  - 2\nc: 3\n.", "a: 1\nc: 3\n."},
      {"not text", std::string("a\0 b", 4), std::string("A\0 b", 4), std::string("A\0 B", 4),
       "conflict"},
  };
  for (const auto& row : cases) {
    CAPTURE(row.why);
    CHECK(vault::revert_edit(row.before, row.after, row.current).value_or("conflict") ==
          row.reverted);
  }
}

TEST_CASE("an undo that no longer fits names the files and writes nothing") {
  const struct {
    std::string why;
    Actions change, later;
    std::vector<std::string> files;
  } cases[] = {
      {"edited again",
       {{"write", "A.md", "x"}, {"write", "B.md", "y"}},
       {{"write", "A.md", "z"}, {"move", "B.md", "C.md"}, {"write", "C.md", "z"}},
       {"A.md", "C.md"}},
      {"a created file was edited",
       {{"write", "N.md", "n"}},
       {{"write", "N.md", "n\nm"}},
       {"N.md"}},
      {"the old name is taken", {{"move", "A.md", "C.md"}}, {{"write", "A.md", "new"}}, {"A.md"}},
      {"a deleted name is taken", {{"trash", "A.md"}}, {{"folder", "A.md"}}, {"A.md"}},
  };
  for (const auto& row : cases) {
    CAPTURE(row.why);
    const TestVault vault({{"A.md", "a"}, {"B.md", "b"}});
    const std::string id = must(vault.run(row.change));
    must(vault.run(row.later));
    const Files before = vault.layout();
    const auto result = vault.undo(id);
    REQUIRE(outcome(result) == "conflict");
    CHECK(*result.error().detail("files") == ErrorDetail(row.files));
    CHECK(vault.layout() == before);
  }
}

TEST_CASE("an undo keeps later work, and bookmarks never stand in its way") {
  const std::string bookmarks = ".obsidian/bookmarks.json";
  const TestVault vault({{"A.md", "one\ntwo\n"}, {bookmarks, "A"}});
  const Actions change = {
      {"move", "A.md", "New/B.md"}, {"write", "New/B.md", "1\ntwo\n"}, {"bookmarks", "", "B"}};
  must(vault.undo(must(vault.run(change))));
  CHECK(vault.read(bookmarks) == "A");

  const std::string id = must(vault.run(change));
  vault.write("New/B.md", "1\ntwo\nthree\n");
  vault.write("New/Mine.md", "mine");
  vault.write(bookmarks, "C");
  must(vault.undo(id));
  CHECK(vault.files() ==
        Files{{"A.md", "one\ntwo\nthree\n"}, {"New/Mine.md", "mine"}, {bookmarks, "C"}});
}

TEST_CASE("redoing a delete counts as a deletion, and undoing a create does not") {
  const TestVault vault(Files{{"A.md", "a"}});
  const auto deletions_in_undo = [&](const std::string& id) {
    std::size_t count = 0;
    must(vault->rehearse([&](vault::Transaction& staged) {
      auto result = vault->stage_undo(staged, id);
      count = staged.deletions().size();
      return result;
    }));
    return count;
  };
  CHECK(deletions_in_undo(must(vault.run({{"write", "B.md", "b"}}))) == 0);
  const std::string deletion = must(vault.run({{"trash", "A.md"}}));
  CHECK(deletions_in_undo(deletion) == 0);
  CHECK(deletions_in_undo(must(vault.undo(deletion))) == 1);
}

TEST_CASE("a file that was absorbed comes back, and is no deletion either way") {
  const TestVault vault(Files{{"A.md", "a"}});
  const std::string id = must(vault.transact([](vault::Transaction& staged) -> Result<void> {
    VC_CHECK(stage(staged, {{"write", "A.md", "edited"}, {"move", "A.md", "B.md"}}));
    VC_CHECK(staged.absorb(must(staged.gate().for_write("B.md"))));
    CHECK(staged.deletions().empty());
    return {};
  }));
  CHECK(vault.layout().empty());
  CHECK(must(vault->earlier_bytes(id, "A.md")) == "a");
  const std::string undo = must(vault.undo(id));
  CHECK(vault.layout() == Files{{"A.md", "a"}});
  must(vault.undo(undo));
  CHECK(vault.layout().empty());
}

TEST_CASE("undo obeys today's policy, whichever server made the change") {
  TestVault vault(Files{{"Work/A.md", "a"}});
  const std::string id = must(vault.run({{"move", "Work", "Job"}}));
  vault.write("Job/Secret/B.md", "b");
  const struct {
    policy::Scopes scopes;
    std::string reason;
  } cases[] = {
      {{.read_only = true}, "path_forbidden"},
      {{.write_paths = {"Job"}}, "path_forbidden"},
      {{.deny_paths = {"Job/Secret"}}, "path_forbidden"},
      {{.deny_paths = {"Work"}}, "change_missing"},
      {{}, "ok"},
      {{}, "conflict"},
  };
  for (const auto& row : cases) {
    vault.reopen({.scopes = row.scopes});
    CHECK(outcome(vault.undo(id)) == row.reason);
  }
  CHECK(outcome(vault.undo("../pending")) == "change_missing");
}

// The same actions on a plain map, to compare the vault with.
void apply_to_model(Files& model, const Action& action) {
  Files taken;
  if (action.verb == "move" || action.verb == "trash") {
    for (auto next = model.begin(); next != model.end();) {
      const auto current = next++;
      if (is_within(current->first, action.path)) taken.insert(model.extract(current));
    }
    if (action.verb == "trash") return;
  }
  const std::string& target = action.verb == "move" ? action.argument : action.path;
  for (const auto& [path, bytes] : taken) model[target + path.substr(action.path.size())] = bytes;
  if (action.verb == "write") model[target] = action.argument;
  if (action.verb == "folder") model[target + "/"] = "";
  for (auto above = parent_folder(target); !above.empty(); above = parent_folder(above)) {
    model[std::string(above) + "/"] = "";
  }
}

Action random_action(Random& random) {
  const auto random_path = [&] {
    constexpr const char* kNames[] = {"a", "A", "b", "a b", "c"};
    std::string path = random.pick(kNames);
    while (random.one_in(2) && path.size() < 6) path = join_path(path, random.pick(kNames));
    return path;
  };
  constexpr const char* kVerbs[] = {"write", "write", "move", "move", "move", "folder", "trash"};
  const std::string verb = random.pick(kVerbs);
  return {verb, random_path(), verb == "move" ? random_path() : std::to_string(random.below(99))};
}

TEST_CASE("random batches match a model, and undoing them all restores every byte and inode") {
  const TempInMemory in_memory;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const TestVault vault(
        {{".obsidian/", ""}, {"a/a", "1"}, {"a/b/c", "2"}, {"b", "3"}, {"c/", ""}});
    const auto first_inodes = vault.inodes();
    Files model = vault.layout();
    std::vector<std::pair<std::string, Files>> history;
    for (int batch = 0; batch < 8; ++batch) {
      const Files before = model;
      const std::string id = must(vault.transact([&](vault::Transaction& staged) {
        for (int step = 0; step < 12; ++step) {
          const Action action = random_action(random);
          if (stage(staged, {action})) apply_to_model(model, action);
        }
        return Result<void>();
      }));
      REQUIRE(show(vault.layout()) == show(model));
      if (!id.empty()) history.emplace_back(id, before);
    }
    REQUIRE(history.size() >= 4);
    std::vector<std::string> undos;
    for (auto change = history.rbegin(); change != history.rend(); ++change) {
      undos.push_back(must(vault.undo(change->first)));
      REQUIRE(show(vault.layout()) == show(change->second));
    }
    CHECK(vault.inodes() == first_inodes);
    for (; !undos.empty(); undos.pop_back()) must(vault.undo(undos.back()));
    CHECK(show(vault.layout()) == show(model));
  }
}

TEST_CASE("undoing through any of some random batches gives that time's vault, and can be redone") {
  const TempInMemory in_memory;
  for (std::uint64_t seed = 0; seed < 80; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const TestVault vault(
        {{".obsidian/", ""}, {"a/a", "1"}, {"a/b/c", "2"}, {"b", "3"}, {"c/", ""}});
    struct Moment {
      std::string next_change;
      Files layout;
      std::map<std::string, std::uint64_t> inodes;
    };
    std::vector<Moment> moments;
    while (moments.size() < 6) {
      Moment moment{"", vault.layout(), vault.inodes()};
      const bool undoes = !moments.empty() && random.one_in(5);
      const auto batch = [&](vault::Transaction& staged) {
        for (int step = 0; step < 6; ++step) std::ignore = stage(staged, {random_action(random)});
        return Result<void>();
      };
      moment.next_change =
          must(undoes ? vault.undo(moments.back().next_change) : vault.transact(batch));
      if (!moment.next_change.empty()) moments.push_back(std::move(moment));
    }
    const Files last = vault.layout();
    const Moment& goal = moments[random.below(moments.size())];
    const std::string undo = must(vault.transact([&](vault::Transaction& staged) -> Result<void> {
      VC_CHECK(vault->stage_undo(staged, {.change_id = goal.next_change, .through = true}));
      return {};
    }));
    REQUIRE(show(vault.layout()) == show(goal.layout));
    if (&goal == &moments.front()) CHECK(vault.inodes() == goal.inodes);
    if (!undo.empty()) must(vault.undo(undo));
    CHECK(show(vault.layout()) == show(last));
  }
}

}  // namespace
}  // namespace vc::testing
