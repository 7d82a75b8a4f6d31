// What the drawing tools have in common: their arguments, and the way to and from the file.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "drawing/files/store.h"
#include "drawing/render/render.h"
#include "src/tools/core/tool.h"

namespace vc::tools {

// Each is defined beside its handler.
Tool create_drawing_tool();
Tool add_to_drawing_tool();
Tool update_drawing_tool();
Tool delete_from_drawing_tool();
Tool layout_drawing_tool();
Tool draw_notes_tool();
Tool read_drawing_tool();
Tool validate_drawing_tool();
Tool preview_drawing_tool();
Tool export_drawing_tool();
Tool embed_drawing_tool();

// An absent field leaves the choice to the drawing or its source.
struct LayoutArgs {
  std::optional<drawing::LayoutType> type;
  std::optional<drawing::LayoutDirection> direction;
  std::optional<drawing::LayoutSpacing> spacing;

  drawing::LayoutOptions over(const drawing::LayoutOptions& base) const {
    return {type.value_or(base.type), direction.value_or(base.direction),
            spacing.value_or(base.spacing)};
  }
};

template <typename Enum, std::size_t Count>
Choices<Enum> choices_of(const drawing::Named<Enum> (&names)[Count]) {
  Choices<Enum> choices;
  for (const auto& [name, value] : names) choices.add(name, value);
  return choices;
}

Params<LayoutArgs> layout_fields();
const Choices<drawing::Theme>& theme_choices();
// Those of a picture for the caller, unless it asks for others.
drawing::RenderOptions preview_options();

// `call` must outlive it.
drawing::VaultAccess vault_access(const Call& call);

struct ReadDrawing {
  policy::ReadPath path;
  std::string bytes;
  drawing::Drawing drawing;
};
Result<ReadDrawing> read_drawing(const Call& call, std::string_view given_path);

struct EditedDrawing {
  policy::WritePath path;
  drawing::Drawing drawing;
};
// Checks `expectedHash` too.
Result<EditedDrawing> open_for_edit(WriteCall& call, std::string_view given_path);

// Stages the drawing. The reply has its `path`, then `fields`, then any warnings.
Result<Reply> save_and_reply(WriteCall& call, EditedDrawing& edited, const Json& fields,
                             std::vector<std::string> warnings = {});

Result<std::vector<drawing::Element*>> require_all(const drawing::GraphView& view,
                                                   const std::vector<std::string>& ids);

// Adds `key` with the first entries, and `<key>Count` with the number of all.
void add_id_list(Json& fields, const std::string& key, std::vector<std::string> ids);
Json counts_json(const drawing::GraphView& view);
// In whole pixels.
Json bounds_json(const drawing::GraphView& view);

}  // namespace vc::tools
