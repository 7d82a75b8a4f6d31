// Whatever is moved or renamed, every link leads where it did; and undo restores every byte.

#include <filesystem>
#include <ranges>

#include "base/text/paths.h"
#include "notes/formats/formats.h"
#include "tests/structure/link_oracle.h"
#include "tests/structure/random_vault.h"
#include "tests/structure/workbench.h"

namespace vc::testing {
namespace {

std::string random_file(Random& random, const structure::PlanContext& context) {
  return std::string(random.pick(must(context.view()).files())->path);
}

structure::MoveRequest random_move(Random& random, const std::string& file) {
  const std::string folder = random_folder(random);
  if (const std::string parent(parent_folder(file)); !parent.empty() && random.one_in(4)) {
    return {parent, join_path(folder, random.one_in(2) ? file_name(parent) : "c")};
  }
  if (random.one_in(3)) return {file, join_path(folder, file_name(file))};
  return {file, join_path(folder, random_stem(random)) + std::string(extension(file))};
}

structure::RenameRequest random_rename(Random& random, const notes::IndexedFile& note) {
  const std::string path(note.path);
  const std::string fresh = "n" + std::to_string(random.below(4));
  if (const auto headings = note.headings(); !headings.empty() && random.one_in(2)) {
    const std::string from(random.pick(headings).text);
    return {structure::RenameKind::heading, from,
            random.one_in(4) ? random_heading(random) : fresh + ": it's", path};
  }
  if (const auto ids = note.block_ids(); !ids.empty() && random.one_in(2)) {
    const std::string from(random.pick(ids));
    return {structure::RenameKind::block, from, random.one_in(4) ? random_block_id(random) : fresh,
            path};
  }
  if (const auto tags = note.tags(); !tags.empty() && random.one_in(2)) {
    return {structure::RenameKind::tag, std::string(random.pick(tags).name), fresh, "", true};
  }
  return {structure::RenameKind::property, random.one_in(2) ? "up" : "related", fresh};
}

Result<void> random_step(Random& random, const structure::PlanContext& context) {
  const std::string file = random_file(random, context);
  if (notes::is_note_path(file) && random.one_in(3)) {
    VC_CHECK(
        structure::plan_rename(context, random_rename(random, *must(context.view()).find(file))));
  } else {
    VC_CHECK(structure::plan_move(context, random_move(random, file)));
  }
  return {};
}

// The refusals that a blind choice of names has to meet.
bool is_fair_refusal(const Error& error) {
  return error.code == Errc::destination_exists || error.code == Errc::ambiguous_section ||
         error.code == Errc::drawing_protected ||
         (error.code == Errc::invalid_path && contains(error.message, "itself"));
}

// Commits `wanted` changes, checking the links after every `stride` of them, then undoes them all.
void change_and_undo(const Files& files, std::size_t wanted, std::size_t stride,
                     const std::function<Workbench::Steps()>& next_change) {
  Workbench vault(files);
  const std::string& root = vault.folder().path();
  const Inodes inodes = inodes_under(root);
  LinkTargets ends = link_targets(root);
  REQUIRE(ends.size() > files.size());

  std::vector<std::string> changes;
  while (changes.size() < wanted) {
    CAPTURE(changes.size());
    const auto change = vault.change(next_change());
    if (!change) REQUIRE_MESSAGE(is_fair_refusal(change.error()), change.error().message);
    if (!change || !*change) continue;
    changes.push_back(**change);
    if (changes.size() % stride != 0) continue;
    LinkTargets now = link_targets(root);
    REQUIRE(diverted_links(ends, now) == "");
    ends = std::move(now);
  }
  REQUIRE(vault.folder().snapshot() != files);
  for (const std::string& change : changes | std::views::reverse) must(vault.undo(change));
  CHECK(vault.folder().snapshot() == files);
  CHECK(inodes_under(root) == inodes);
}

TEST_CASE("random moves, renames and batches in vaults thick with namesakes") {
  const char* asked = std::getenv("VAULTCARVER_SEEDS");
  const std::uint64_t seeds = asked != nullptr ? std::stoull(asked) : 25;
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    change_and_undo(random_vault(random), 16, 1, [&]() -> Workbench::Steps {
      const std::size_t steps = random.one_in(3) ? 2 + random.below(3) : 1;
      // A plan may run twice, and must then make the same draws.
      return [steps, start = random.below(std::size_t{1} << 62U)](
                 const structure::PlanContext& context) -> Result<void> {
        Random draws(start);
        for (std::size_t step = 0; step < steps; ++step) VC_CHECK(random_step(draws, context));
        return {};
      };
    });
  }
}

TEST_CASE("200 random moves in a real vault") {
  const auto sample = samples("tasks-docs-vault");
  if (!sample) return;
  Random random(1);
  change_and_undo(read_tree(*sample), 200, 5, [&]() -> Workbench::Steps {
    return [start = random.below(std::size_t{1} << 62U)](
               const structure::PlanContext& context) -> Result<void> {
      Random draws(start);
      const std::string file = random_file(draws, context);
      const std::string other = random_file(draws, context);
      const std::string parent(parent_folder(file));
      const std::string folder(parent_folder(random_file(draws, context)));
      const std::string name =
          std::string(base_name(draws.one_in(2) ? other : file)).append(extension(file));
      VC_CHECK(structure::plan_move(
          context, !parent.empty() && draws.one_in(6)
                       ? structure::MoveRequest{parent, join_path(folder, file_name(parent))}
                       : structure::MoveRequest{file, join_path(folder, name)}));
      return {};
    };
  });
}

}  // namespace
}  // namespace vc::testing
