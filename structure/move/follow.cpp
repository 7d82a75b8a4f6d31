#include "structure/move/follow.h"

#include <algorithm>

#include "structure/file_sets.h"
#include "structure/move/moved_paths.h"

namespace vc::structure {
namespace {

std::vector<FileMove> file_by_file(const notes::IndexView& view, std::span<const FileMove> moves) {
  std::vector<FileMove> files;
  for (const FileMove& move : moves) {
    for (const notes::IndexedFile* file : files_at(view, move.from)) {
      files.push_back(
          {std::string(file->path), move.to + std::string(file->path.substr(move.from.size()))});
    }
  }
  return files;
}

bool has_disturbed_link(const Relocation& relocation, const notes::IndexedFile& file) {
  const auto may_be_lost = [&](std::string_view path) {
    return relocation.may_disturb(file.path, path);
  };
  const auto is_disturbed = [&](const notes::IndexedLink& link) {
    return link.literal ? may_be_lost(link.path)
                        : relocation.lost_target(file.path, link.path, false).has_value();
  };
  return std::ranges::any_of(file.links(), is_disturbed) ||
         std::ranges::any_of(file.named_files(), may_be_lost);
}

}  // namespace

Result<RewriteReport> follow_moves(const PlanContext& context, const notes::IndexView& before,
                                   std::span<const FileMove> moves, const FollowOptions& options) {
  const policy::PathGate& gate = context.transaction.gate();
  const Relocation relocation(before, file_by_file(before, moves), [&gate](std::string_view path) {
    return !gate.restricts_reading() || gate.can_read(path);
  });
  const MovedPaths paths(before, moves, relocation);
  const ReferenceRule rule{
      .judge = [&](std::string_view source, const notes::Reference& reference) -> Verdict {
        if (reference.named == notes::Named::tag || reference.named == notes::Named::property) {
          return {};
        }
        const bool is_like_link = reference.is_link || reference.named == notes::Named::link;
        return is_like_link ? relocation.judge(source, reference) : paths.judge(reference);
      },
      .concerns =
          [&](const notes::IndexedFile& file) { return has_disturbed_link(relocation, file); },
      .new_path = [&](std::string_view path) { return relocation.new_path(path); },
      .skip = options.skip};

  std::vector<std::string_view> ends;
  for (const FileMove& move : relocation.moves()) ends.insert(ends.end(), {move.from, move.to});
  Rewriter rewriter(context, {.allow_broken = options.allow_broken, .remedy = options.remedy});
  VC_CHECK(rewriter.mend(before, files_concerned_with(before, ends), rule));
  return std::move(rewriter).finish(before);
}

}  // namespace vc::structure
