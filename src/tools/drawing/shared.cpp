#include "src/tools/drawing/shared.h"

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc {

Params<LayoutArgs> layout_fields() {
  return {optional("type", &LayoutArgs::type, "",
                   {{"layered", LayoutType::layered},
                    {"tree", LayoutType::tree},
                    {"mindmap", LayoutType::mindmap},
                    {"network", LayoutType::network},
                    {"grid", LayoutType::grid}}),
          optional("direction", &LayoutArgs::direction, "",
                   {{"TB", LayoutDirection::down},
                    {"LR", LayoutDirection::right},
                    {"BT", LayoutDirection::up},
                    {"RL", LayoutDirection::left}}),
          optional("spacing", &LayoutArgs::spacing, "",
                   {{"normal", LayoutSpacing::normal},
                    {"compact", LayoutSpacing::compact},
                    {"wide", LayoutSpacing::wide}})};
}

const Choices<NodeShape>& shape_choices() {
  static const Choices<NodeShape> kShapes = {{"rectangle", NodeShape::rectangle},
                                             {"ellipse", NodeShape::ellipse},
                                             {"diamond", NodeShape::diamond},
                                             {"text", NodeShape::text},
                                             {"image", NodeShape::image}};
  return kShapes;
}

const Choices<EdgeLine>& line_choices() {
  static const Choices<EdgeLine> kLines = {
      {"solid", EdgeLine::solid}, {"dashed", EdgeLine::dashed}, {"dotted", EdgeLine::dotted}};
  return kLines;
}

const Choices<EdgeArrow>& arrow_choices() {
  static const Choices<EdgeArrow> kArrows = {{"end", EdgeArrow::end},
                                             {"start", EdgeArrow::start},
                                             {"both", EdgeArrow::both},
                                             {"none", EdgeArrow::none}};
  return kArrows;
}

const Choices<Theme>& theme_choices() {
  static const Choices<Theme> kThemes = {{"light", Theme::light}, {"dark", Theme::dark}};
  return kThemes;
}

VaultAccess vault_access(const Call& call) {
  return {call.files(), [&call] { return call.index(); }};
}

Result<ReadDrawing> read_drawing(const Call& call, std::string_view given_path) {
  VC_TRY(ReadPath path, call.gate().for_read(existing_drawing_path(call.files(), given_path)));
  VC_TRY(std::string bytes, read_drawing_bytes(call.files(), path));
  const std::optional<std::string> decoded = decode_utf16_file(bytes);
  VC_TRY(Drawing drawing, open_drawing(path.relative(), decoded ? *decoded : bytes));
  return ReadDrawing{std::move(path), std::move(bytes), std::move(drawing)};
}

Result<EditedDrawing> open_for_edit(WriteCall& call, std::string_view given_path) {
  VC_TRY(WritePath path, call.gate().for_write(existing_drawing_path(call.files(), given_path)));
  VC_TRY(const std::string bytes, read_drawing_bytes(call.files(), path));
  VC_CHECK(call.edits(path));
  if (decode_utf16_file(bytes)) {
    return Error(Errc::not_utf8, "The drawing is saved as UTF-16, which Obsidian cannot open.",
                 "Save it as UTF-8 in a text editor.")
        .with("path", path.relative());
  }
  VC_TRY(Drawing drawing, open_drawing(path.relative(), bytes));
  return EditedDrawing{std::move(path), std::move(drawing)};
}

Result<Reply> save_and_reply(WriteCall& call, EditedDrawing& edited, const Json& fields,
                             std::vector<std::string> warnings) {
  call.allow(DrawingAccess::scene);
  VC_TRY(const std::vector<std::string> stale_exports,
         save_drawing(call.transaction(), vault_access(call), edited.path, edited.drawing));
  warnings.insert(warnings.end(), stale_exports.begin(), stale_exports.end());
  if (const std::size_t count = warnings.size(); count > limits::kListedEntries) {
    warnings.resize(limits::kListedEntries - 1);
    warnings.push_back("And " + counted(count - warnings.size(), "more warning") + ".");
  }
  Json reply{{"path", edited.path.relative()}};
  reply.update(fields);
  if (!warnings.empty()) reply["warnings"] = warnings;
  return Reply(std::move(reply));
}

Result<std::vector<Element*>> require_all(const GraphView& view,
                                          const std::vector<std::string>& ids) {
  std::vector<Element*> elements;
  for (const std::string& id : ids) {
    VC_TRY(elements.emplace_back(), view.require(id));
  }
  return elements;
}

void add_id_list(Json& fields, const std::string& key, std::vector<std::string> ids) {
  const std::size_t count = ids.size();
  ids.resize(std::min(count, limits::kListedEntries));
  fields[key] = std::move(ids);
  fields[key + "Count"] = count;
}

Json counts_json(const GraphView& view) {
  const GraphCounts counts = view.counts();
  return {{"nodes", counts.nodes}, {"edges", counts.edges}, {"frames", counts.frames}};
}

Json bounds_json(const GraphView& view) {
  const Box box = view.bounds();
  const Point corner{std::floor(box.x), std::floor(box.y)};
  return {{"x", rounded_number(corner.x)},
          {"y", rounded_number(corner.y)},
          {"width", rounded_number(std::ceil(box.right() - corner.x))},
          {"height", rounded_number(std::ceil(box.bottom() - corner.y))}};
}

}  // namespace vc
