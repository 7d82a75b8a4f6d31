#include "structure/delete.h"

#include <fmt/format.h>

#include <atomic>

#include "base/parallel.h"
#include "base/remedy.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "structure/existing.h"
#include "structure/file_sets.h"

namespace vc::structure {
namespace {

constexpr std::size_t kCountingGrain = 256;

Result<DeleteReport> stage_delete(const PlanContext& context, const policy::WritePath& path,
                                  bool permanent) {
  VC_TRY(const notes::IndexView view, context.view());
  VC_TRY(vault::Deletion deletion, context.transaction.remove(path, permanent));
  return DeleteReport{std::move(deletion), count_links_into(view, path.relative())};
}

}  // namespace

Result<DeleteReport> plan_delete_file(const PlanContext& context, const policy::WritePath& path,
                                      bool permanent) {
  VC_CHECK(existing_file(context.transaction, path));
  return stage_delete(context, path, permanent);
}

Result<DeleteReport> plan_delete_folder(const PlanContext& context, const policy::WritePath& path,
                                        bool permanent) {
  VC_TRY(const vault::FileInfo info, existing_item(context.transaction, path));
  if (!info.is_folder()) {
    return Error(Errc::note_missing,
                 fmt::format("{} is a file, not a folder.", quote(path.relative())),
                 Remedy::delete_file)
        .with("path", path.relative());
  }
  return stage_delete(context, path, permanent);
}

std::size_t count_links_into(const notes::IndexView& view, std::string_view path) {
  notes::IndexedFiles sources = files_concerned_with(view, paths_of(files_at(view, path)));
  std::erase_if(sources,
                [&](const notes::IndexedFile* file) { return is_within(file->path, path); });
  std::atomic<std::size_t> count = 0;
  parallel_for(sources.size(), kCountingGrain, [&](std::size_t item, std::size_t /*worker*/) {
    for (const notes::IndexedLink& link : sources[item]->links()) {
      const notes::IndexedFile* target = view.resolve(sources[item]->path, link.path);
      if (target != nullptr && is_within(target->path, path)) ++count;
    }
  });
  return count;
}

}  // namespace vc::structure
