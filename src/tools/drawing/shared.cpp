#include "src/tools/drawing/shared.h"

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "base/text/decode.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::tools {

Params<LayoutArgs> layout_fields() {
  return {optional("type", &LayoutArgs::type, "", choices_of(drawing::kLayoutTypes)),
          optional("direction", &LayoutArgs::direction, "", choices_of(drawing::kLayoutDirections)),
          optional("spacing", &LayoutArgs::spacing, "", choices_of(drawing::kLayoutSpacings))};
}

const Choices<drawing::Theme>& theme_choices() {
  static const Choices<drawing::Theme> kThemes = {{"light", drawing::Theme::light},
                                                  {"dark", drawing::Theme::dark}};
  return kThemes;
}

drawing::RenderOptions preview_options() {
  // Larger pictures break some clients.
  return {.max_size = 1568, .max_bytes = 700'000};
}

drawing::VaultAccess vault_access(const Call& call) {
  return {call.files(), [&call] { return call.index(); }, &call.progress()};
}

Result<ReadDrawing> read_drawing(const Call& call, std::string_view given_path) {
  VC_TRY(policy::ReadPath path,
         call.gate().for_read(drawing::existing_drawing_path(call.files(), given_path)));
  VC_TRY(std::string bytes, drawing::read_drawing_bytes(call.files(), path));
  const std::optional<DecodedText> decoded = decode_text(bytes);
  VC_TRY(drawing::Drawing drawing,
         drawing::open_drawing(path.relative(), decoded ? decoded->text : bytes));
  return ReadDrawing{std::move(path), std::move(bytes), std::move(drawing)};
}

Result<EditedDrawing> open_for_edit(WriteCall& call, std::string_view given_path) {
  VC_TRY(policy::WritePath path,
         call.gate().for_write(drawing::existing_drawing_path(call.files(), given_path)));
  VC_TRY(const std::string bytes, drawing::read_drawing_bytes(call.files(), path));
  VC_CHECK(call.edits(path));
  if (const auto decoded = decode_text(bytes); decoded && decoded->is_utf16()) {
    return Error(Errc::not_utf8, "The drawing is saved as UTF-16, which Obsidian cannot open.",
                 "Save it as UTF-8 in a text editor.")
        .with("path", path.relative());
  }
  VC_TRY(drawing::Drawing drawing, drawing::open_drawing(path.relative(), bytes));
  return EditedDrawing{std::move(path), std::move(drawing)};
}

Result<Reply> save_and_reply(WriteCall& call, EditedDrawing& edited, const Json& fields,
                             std::vector<std::string> warnings) {
  call.allow(drawing::DrawingAccess::scene);
  VC_TRY(
      const std::vector<std::string> stale_exports,
      drawing::save_drawing(call.transaction(), vault_access(call), edited.path, edited.drawing));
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

Result<std::vector<drawing::Element*>> require_all(const drawing::GraphView& view,
                                                   const std::vector<std::string>& ids) {
  std::vector<drawing::Element*> elements;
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

Json counts_json(const drawing::GraphView& view) {
  const drawing::GraphCounts counts = view.counts();
  return {{"nodes", counts.nodes}, {"edges", counts.edges}, {"frames", counts.frames}};
}

Json bounds_json(const drawing::GraphView& view) {
  const drawing::Box box = view.bounds();
  const drawing::Point corner{std::floor(box.x), std::floor(box.y)};
  return {{"x", drawing::rounded_number(corner.x)},
          {"y", drawing::rounded_number(corner.y)},
          {"width", drawing::rounded_number(std::ceil(box.right() - corner.x))},
          {"height", drawing::rounded_number(std::ceil(box.bottom() - corner.y))}};
}

}  // namespace vc::tools
