#include "drawing/files/drawing_undo.h"

#include <algorithm>

#include "base/text/unicode.h"
#include "drawing/edit/revert.h"
#include "drawing/files/export_note.h"
#include "drawing/files/pictures.h"
#include "drawing/format/exports.h"
#include "drawing/render/image.h"

namespace vc::drawing {
namespace {

bool edits_export(std::string_view before, std::string_view after) {
  return (has_export_note(before) || has_export_note(after)) && sniff_image(after);
}

}  // namespace

bool DrawingUndo::handles(std::string_view path, std::string_view before, std::string_view after) {
  return edits_export(before, after) || edits_elements(path, before, after);
}

std::optional<std::string> DrawingUndo::revert(std::string_view path, std::string_view before,
                                               std::string_view after, std::string_view current) {
  if (edits_export(before, after)) {
    is_picture_restored_[std::string(path)] = current == after;
    return std::string(current == after ? before : current);
  }
  drawings_.emplace(path);
  return revert_drawing(path, before, after, current);
}

Result<void> DrawingUndo::renew_exports(vault::Transaction& transaction, const VaultAccess& vault,
                                        bool skips_conflicts, vault::UndoOutcome& outcome) const {
  std::vector<std::string> restored;
  std::vector<std::string> conflicts;
  for (const auto& [picture, is_restored] : is_picture_restored_) {
    (is_restored ? restored : conflicts).push_back(picture);
  }
  for (const std::string& path : drawings_) {
    std::erase_if(conflicts, [&](const std::string& picture) {
      return picture.starts_with(export_path(path, "."));
    });
    const Result<policy::ReadPath> file = transaction.gate().known_for_read(path);
    if (!file) continue;
    const Result<Drawing> drawing =
        open_drawing(path, read_drawing_bytes(transaction, *file).value_or(""));
    if (!drawing) continue;
    const bool is_exact =
        std::ranges::count(outcome.merged, path) + std::ranges::count(outcome.skipped, path) == 0;
    refresh_exports(transaction, vault, path, *drawing,
                    is_exact ? restored : std::vector<std::string>());
  }
  if (conflicts.empty() || skips_conflicts) {
    outcome.skipped.insert(outcome.skipped.end(), conflicts.begin(), conflicts.end());
    return {};
  }
  return Error(Errc::conflict,
               "Nothing was undone, because " + quote(conflicts.front()) + " has changed since.",
               "Undo the later changes to its drawing first, or export it again.")
      .with("path", conflicts.front())
      .with("files", conflicts);
}

}  // namespace vc::drawing
