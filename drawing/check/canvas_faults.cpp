#include "drawing/check/canvas_faults.h"

#include <fmt/core.h>

#include <unordered_set>

#include "base/text/unicode.h"
#include "notes/formats/formats.h"
#include "notes/links/subpath.h"
#include "notes/parse/note.h"

namespace vc::drawing {
namespace {

bool has_place(const notes::IndexedFile* file, std::string_view subpath) {
  return file != nullptr && (subpath.empty() || file->type != notes::FileType::note ||
                             file->is_drawing || file->unread != notes::Unread::no ||
                             notes::subpath_exists(file->headings(), file->block_ids(), subpath));
}

std::vector<Problem> check_canvas_items(CanvasContent& content, bool repair) {
  std::vector<Problem> problems;
  const auto check_id = [&](auto& item) {
    if (item.name == item.id) return;
    problems.push_back({"bad-id", item.name,
                        item.id.empty() ? "It has no id." : "An earlier item has the same id.",
                        repair});
    if (repair) item.id = item.name;
  };
  std::unordered_set<std::string> ids;
  for (CanvasNode& node : content.nodes) {
    check_id(node);
    ids.insert(node.id);
    if (node.card.kind == CardKind::unknown) {
      problems.push_back(
          {"bad-field", node.name,
           fmt::format("Obsidian has no card of the type {}.", quote(node.card.content))});
    }
    const Box& box = node.box;
    const Box whole{std::round(box.x), std::round(box.y), std::round(box.width),
                    std::round(box.height)};
    if (box.size().empty())
      problems.push_back({"bad-field", node.name, "It has no width or no height."});
    if (whole == box) continue;
    problems.push_back({"bad-field", node.name, "Its place or size has a fraction.", repair});
    if (repair) node.box = whole;
  }
  for (CanvasEdge& edge : content.edges) check_id(edge);
  std::erase_if(content.edges, [&](const CanvasEdge& edge) {
    if (ids.contains(edge.from) && ids.contains(edge.to)) return false;
    problems.push_back(
        {"dangling", edge.name,
         fmt::format("There is no card {}.", quote(ids.contains(edge.from) ? edge.to : edge.from)),
         repair});
    return repair;
  });
  return problems;
}

std::vector<Problem> check_canvas_links(const notes::IndexView& index, std::string_view path,
                                        const CanvasContent& content) {
  std::vector<Problem> problems;
  for (const CanvasNode& node : content.nodes) {
    const auto report = [&](bool is_picture, std::string_view target) {
      problems.push_back({is_picture ? "broken-image" : "broken-link", node.name,
                          fmt::format("{} leads nowhere.", quote(target))});
    };
    const Card& card = node.card;
    if (card.kind == CardKind::file && !has_place(index.find(card.content), card.subpath))
      report(notes::format_of(card.content).is_picture, card.file());
    if (!node.background.empty() && index.find(node.background) == nullptr)
      report(true, node.background);
    if (card.kind != CardKind::text) continue;
    const notes::Note note = notes::Note::scan(card.content);
    for (const notes::Link& link : note.links()) {
      if (!has_place(index.resolve(path, notes::link_path(card.content, link)),
                     notes::link_subpath(card.content, link)))
        report(false, note.text(link.range));
    }
  }
  return problems;
}

}  // namespace

std::vector<Problem> check_canvas(const notes::IndexView& index, std::string_view path,
                                  CanvasContent& content, bool repair) {
  std::vector<Problem> problems = check_canvas_items(content, repair);
  for (Problem& problem : check_canvas_links(index, path, content))
    problems.push_back(std::move(problem));
  return problems;
}

}  // namespace vc::drawing
