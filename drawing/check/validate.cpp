#include "drawing/check/validate.h"

#include <fmt/core.h>

#include "base/text/unicode.h"
#include "drawing/canvas/canvas_file.h"
#include "drawing/check/canvas_faults.h"
#include "drawing/check/inspection.h"
#include "drawing/scene/paint_order.h"
#include "notes/formats/formats.h"
#include "notes/links/subpath.h"
#include "notes/parse/note.h"

namespace vc::drawing {
namespace {

void check_file(Inspection& inspection) {
  Drawing& drawing = inspection.drawing();
  DrawingFile& file = drawing.file();
  if (!file.is_marked()) {
    const std::string detail = "Without the property excalidraw-plugin, this opens as a note.";
    if (!inspection.repairs() || !file.mark()) {
      inspection.report("frontmatter", nullptr, detail);
    } else if (inspection.mends("frontmatter", nullptr, detail)) {
      drawing.rewrite();
    }
  }
  if (file.has_loose_fence() &&
      inspection.mends("md-form", nullptr, "No closing fence and line break follow the scene.")) {
    drawing.rewrite();
  }
  if (file.lists().misspaced &&
      inspection.mends("md-form", nullptr, "A text entry is not followed by a blank line.")) {
    drawing.rewrite();
  }
  if (file.is_markdown() && !inspection.scene().has_app_state() &&
      inspection.mends("bad-field", nullptr, "The scene has no appState.")) {
    inspection.scene().add_app_state();
  }
  for (const Element* element : drawing.stale()) {
    inspection.mends("stale", element,
                     "The Markdown is newer than the scene. The next edit copies it over.");
  }
}

void check_indices(Inspection& inspection) {
  bool must_repair = false;
  for (const Element* element : misindexed_elements(inspection.scene())) {
    if (!element->has(field::kIndex) || !element->is_live()) continue;
    must_repair = inspection.mends("bad-index", element, "Its index is invalid or out of order.");
  }
  if (must_repair) repair_indices(inspection.scene());
}

// The first link in `text` that leads nowhere, as written.
std::string_view dead_link_in(const notes::IndexView& index, std::string_view path,
                              std::string_view text) {
  for (const notes::Link& link : notes::scan_inline_links(text)) {
    const notes::IndexedFile* target = index.resolve(path, notes::link_path(text, link));
    if (target == nullptr) return link.range.of(text);
    const std::string subpath = notes::link_subpath(text, link);
    const bool has_sections = target->type == notes::FileType::note && !target->is_drawing &&
                              target->unread == notes::Unread::no;
    if (has_sections && !subpath.empty() &&
        !notes::subpath_exists(target->headings(), target->block_ids(), subpath)) {
      return link.range.of(text);
    }
  }
  return {};
}

}  // namespace

Result<std::vector<Problem>> check_drawing(Drawing& drawing, bool repair) {
  Inspection inspection(drawing, repair);
  check_file(inspection);
  check_ids(inspection);
  VC_CHECK(check_fields(inspection));
  check_references(inspection);
  check_indices(inspection);
  VC_CHECK(check_texts(inspection));
  PendingChanges& pending = inspection.pending();
  pending.moved.insert(pending.moved.end(), drawing.outgrown().begin(), drawing.outgrown().end());
  if (repair && (!pending.moved.empty() || !pending.rerouted.empty())) {
    const GraphView view(drawing.scene());
    VC_CHECK(settle_changes(drawing.scene(), view, pending, view.layout()));
  }
  return inspection.take_problems();
}

std::vector<Problem> check_drawing_links(const notes::IndexView& index, std::string_view path,
                                         const Drawing& drawing) {
  const GraphView view(drawing.scene());
  std::vector<Problem> problems;
  for (const Element* element : drawing.scene().live()) {
    const auto check = [&](std::string_view kind, std::string_view text) {
      const std::string_view dead = dead_link_in(index, path, text);
      if (dead.empty()) return false;
      problems.push_back({std::string(kind), view.name_of(*element),
                          fmt::format("{} leads nowhere.", quote(dead))});
      return true;
    };
    if (!check("broken-link", element->get(field::kLink)) && element->is_text() &&
        drawing.file().is_markdown()) {
      check("broken-link", raw_text(*element));
    }
    if (!element->is_image()) continue;
    const std::string_view file_id = element->get(field::kFileId);
    const std::string_view listed = drawing.embedded_file(file_id);
    if (!listed.empty() && !listed.starts_with("$$")) {
      check("broken-image", listed);
    } else if (listed.empty() && !drawing.scene().has_file(file_id) &&
               element->get(field::kMermaidText).empty()) {
      problems.push_back(
          {"broken-image", view.name_of(*element), "Its fileId is defined nowhere."});
    }
  }
  return problems;
}

Result<std::vector<Problem>> validate_drawing(const notes::IndexView& index, std::string_view path,
                                              std::string_view bytes) {
  if (notes::file_type(path) == notes::FileType::canvas) {
    Result<CanvasContent> content = read_canvas(bytes);
    if (content) return check_canvas(index, path, *content, false);
    if (content.error().code != Errc::drawing_invalid) return std::move(content).error();
    return std::vector<Problem>{{"unreadable", "", content.error().message}};
  }
  Result<Drawing> drawing = Drawing::parse(path, bytes);
  if (!drawing) {
    const bool is_meant_as_drawing =
        notes::format_of(path).is_drawing || notes::Note::scan(bytes).drawing();
    if (drawing.error().code != Errc::drawing_invalid || !is_meant_as_drawing) {
      return std::move(drawing).error().with("path", std::string(path));
    }
    return std::vector<Problem>{{"unreadable", "", drawing.error().message}};
  }
  VC_TRY(std::vector<Problem> problems, check_drawing(*drawing, false));
  for (Problem& problem : check_drawing_links(index, path, *drawing)) {
    problems.push_back(std::move(problem));
  }
  if (!is_valid_utf8(bytes)) problems.push_back({"unreadable", "", "The file is not valid UTF-8."});
  return problems;
}

}  // namespace vc::drawing
