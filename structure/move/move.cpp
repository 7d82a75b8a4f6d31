#include "structure/move/move.h"

#include <fmt/format.h>

#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "drawing/edit/protection.h"
#include "drawing/files/pictures.h"
#include "drawing/format/exports.h"
#include "structure/existing.h"
#include "structure/move/follow.h"

namespace vc::structure {
namespace {

// Callers used to `mv` name the folder to move into.
Result<void> check_not_into_folder(const vault::Transaction& transaction,
                                   const policy::WritePath& source,
                                   const policy::WritePath& destination, bool is_spelt_as_folder) {
  VC_TRY(const std::optional<vault::FileInfo> there, transaction.stat(destination));
  if (!(there ? there->is_folder() : is_spelt_as_folder) || destination.relative().empty() ||
      is_within(destination.relative(), source.relative())) {
    return {};
  }
  const std::string inside = join_path(destination.relative(), file_name(source.relative()));
  return Error(there ? Errc::destination_exists : Errc::invalid_path,
               fmt::format("{} {}.", quote(destination.relative()),
                           there ? "is a folder that already exists" : "is given as a folder"),
               fmt::format("To move into it, give the whole new path: {}.", quote(inside)))
      .with("path", destination.relative());
}

// The gate takes another spelling of a name for that name, but a move may be meant to respell it.
Result<policy::WritePath> as_spelt(const policy::PathGate& gate, const policy::WritePath& source,
                                   const policy::WritePath& destination, std::string_view given) {
  if (destination.relative() != source.relative() || destination.is_link_target())
    return destination;
  VC_TRY(const std::string spelt, policy::clean_path(given));
  return gate.known_for_write(join_path(parent_folder(source.relative()), file_name(spelt)));
}

// A new extension must not smuggle in what could not have been written as a note.
Result<void> check_fit_as_note(const vault::Transaction& transaction,
                               const policy::WritePath& source,
                               const policy::WritePath& destination) {
  if (notes::is_note_path(source.relative()) || !notes::is_note_path(destination.relative()))
    return {};
  VC_TRY(const std::string bytes, transaction.read(source, limits::kDrawingBytes));
  return drawing::check_drawing_change(destination.relative(), std::nullopt, bytes,
                                       drawing::DrawingAccess::whole_file);
}

// Stages the moves of the pictures exported from a drawing, and adds them to `moves`.
Result<void> move_exports(vault::Transaction& transaction, const notes::IndexView& view,
                          const FileMove& drawing, std::vector<FileMove>& moves) {
  const notes::IndexedFile* file = view.find(drawing.from);
  if (file == nullptr || !file->is_drawing) return {};
  const std::vector<std::string> old_paths = drawing::export_paths(drawing.from);
  const std::vector<std::string> new_paths = drawing::export_paths(drawing.to);
  for (std::size_t at = 0; at < old_paths.size(); ++at) {
    if (old_paths[at] == new_paths[at] || !drawing::is_export(transaction, old_paths[at])) continue;
    VC_TRY(const policy::WritePath from, transaction.gate().known_for_write(old_paths[at]));
    VC_TRY(const policy::WritePath to, transaction.gate().known_for_write(new_paths[at]));
    VC_CHECK(transaction.move(from, to));
    moves.push_back({old_paths[at], new_paths[at]});
  }
  return {};
}

std::optional<std::string> extension_notice(const MoveReport& move) {
  const std::string_view before = extension(move.source);
  if (move.is_folder || equals_ignoring_ascii_case(before, extension(move.destination))) return {};
  return fmt::format("The file's extension is no longer {}, so Obsidian will open it differently.",
                     quote(before));
}

}  // namespace

Result<MoveReport> plan_move(const PlanContext& context, const MoveRequest& request) {
  vault::Transaction& transaction = context.transaction;
  VC_TRY(const policy::WritePath source, transaction.gate().for_write(request.source));
  VC_TRY(const policy::WritePath given, transaction.gate().for_write(request.destination));
  VC_TRY(const vault::FileInfo info, existing_item(transaction, source));
  VC_CHECK(check_not_into_folder(transaction, source, given,
                                 !info.is_folder() && request.destination.ends_with('/')));
  VC_TRY(const policy::WritePath destination,
         as_spelt(transaction.gate(), source, given, request.destination));
  MoveReport report{source.relative(), destination.relative(), info.is_folder()};
  if (!report.is_folder) VC_CHECK(check_fit_as_note(transaction, source, destination));

  VC_TRY(const notes::IndexView view, context.view());
  VC_CHECK(transaction.move(source, destination));
  const FileMove whole{report.source, report.destination};
  std::vector<FileMove> moves{whole};
  if (!report.is_folder) VC_CHECK(move_exports(transaction, view, whole, moves));
  report.files_moved = report.is_folder ? view.files_under(whole.from).size() : moves.size();

  VC_TRY(report.links, follow_moves(context, view, moves,
                                    {.allow_broken = request.allow_broken_links,
                                     .remedy = "Or pass allowBrokenLinks to move it anyway."}));
  if (auto notice = extension_notice(report)) report.links.notices.push_back(std::move(*notice));
  return report;
}

}  // namespace vc::structure
