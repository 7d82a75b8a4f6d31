// The tools that make and change a drawing's graph.

#include <fmt/core.h>

#include "base/text/unicode.h"
#include "drawing/canvas/to_canvas.h"
#include "drawing/edit/charts/chart_edits.h"
#include "drawing/edit/relayout.h"
#include "drawing/files/pictures.h"
#include "drawing/mermaid/mermaid.h"
#include "src/tools/drawing/chart_replies.h"
#include "src/tools/drawing/shared.h"
#include "src/tools/view/picture_view.h"

namespace vc::tools {
namespace {

// For a Node or a NodePatch. Only create_drawing explains the fields, to keep the tool list short.
template <typename Item>
Params<Item> node_fields(bool explained = false) {
  const auto help = [&](const char* text) { return explained ? text : ""; };
  return {required("id", &Item::id, ""),
          optional("label", &Item::label, help("Default: the id. Wraps by itself.")),
          optional("shape", &Item::shape, "", choices_of(drawing::kNodeShapes)),
          optional("color", &Item::color,
                   help("gray, red, orange, yellow, green, teal, blue, violet, pink or #rrggbb.")),
          optional("link", &Item::link, help("Vault path, [[wikilink]] or http(s) URL.")),
          optional("file", &Item::file, help("Vault image, for shape image.")),
          optional("frame", &Item::frame, help("A frame's id.")),
          optional("group", &Item::group, help("Nodes of a group are dragged together.")),
          optional("x", &Item::x, help("With y, pins the top left corner. Best left out.")),
          optional("y", &Item::y, ""),
          optional("width", &Item::width, ""),
          optional("height", &Item::height, ""),
          optional("rows", &Item::compartments, help("Compartments of lines under the label.")),
          optional("fontSize", &Item::font_size, "", choices_of(drawing::kFontSizes)),
          optional("align", &Item::align, "", choices_of(drawing::kTextAlignments))};
}

// Only create_drawing lists the heads, whose names are many.
Param<drawing::EdgePatch> head_field(const char* name,
                                     std::optional<drawing::Arrowhead> drawing::EdgePatch::* head) {
  return optional(name, head, "", choices_of(drawing::kArrowheadNames)).unlisted();
}

Params<drawing::EdgePatch> head_fields() {
  using drawing::EdgePatch;
  return {optional("arrow", &EdgePatch::arrow, "", choices_of(drawing::kEdgeArrows)),
          head_field("startHead", &EdgePatch::start_head),
          head_field("endHead", &EdgePatch::end_head)};
}

void read_nothing(void* /*place*/, const Json& /*checked*/) {}

// For what read_drawing says of an item and no call can set, so that it can be passed back.
template <typename Item>
Params<Item> ignoring(Params<Item> fields, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    fields.add(Param<Item>({{.name = name, .type = JsonType::any, .listed = false}, read_nothing}));
  }
  return fields;
}

// create_drawing takes these without listing them.
template <typename Item>
Params<Item> placed_node_fields(bool is_for_creation = false) {
  using drawing::Place;
  constexpr bool kIsNew = std::same_as<Item, drawing::Node>;
  Params<Item> fields = node_fields<Item>(is_for_creation);
  fields.add(
      optional("place", &Item::place, kIsNew ? "In line with that node; others make room." : "",
               {optional("leftOf", &Place::left_of, ""), optional("rightOf", &Place::right_of, ""),
                optional("above", &Place::above, ""), optional("below", &Place::below, "")})
          .closed());
  fields.members().back().schema.listed = !is_for_creation;
  if constexpr (kIsNew) {
    fields.add(optional("between", &Item::between, "An edge's id: splits it."));
    fields.members().back().schema.listed = !is_for_creation;
  }
  return ignoring(std::move(fields), {"inside", "labelInferred", "labelOf"});
}

template <typename Item>
Params<Item> edge_fields(Params<Item> fields, const Params<Item>& heads, bool is_in_order = false) {
  fields.add({optional("label", &Item::label, ""),
              optional("line", &Item::line, "", choices_of(drawing::kLineStyles))});
  fields.add(heads);
  fields.add({optional("color", &Item::color, ""), optional("startLabel", &Item::start_label, ""),
              optional("endLabel", &Item::end_label, "")});
  if (!is_in_order) {
    fields.add({optional("before", &Item::before, ""), optional("after", &Item::after, "")});
  }
  return ignoring(std::move(fields), {"labelInferred"});
}

Params<drawing::Edge> new_edge_fields(bool explained = false) {
  Params<drawing::EdgePatch> patch_fields = head_fields();
  Params<drawing::Edge> heads;
  for (Binding& field : patch_fields.members()) {
    field.schema.listed |= explained;
    heads.add(
        Param<drawing::Edge>({field.schema, [read = field.read](void* edge, const Json& given) {
                                drawing::EdgePatch patch;
                                read(&patch, given);
                                drawing::EdgeHeads& ends = static_cast<drawing::Edge*>(edge)->heads;
                                ends = patch.applied_to(ends);
                              }}));
  }
  heads.members().front().schema.default_value =
      name_in(drawing::kEdgeArrows, drawing::EdgeHeads{}.arrow());
  return edge_fields<drawing::Edge>(
      {required("from", &drawing::Edge::from, explained ? "A node or frame." : ""),
       required("to", &drawing::Edge::to, ""),
       optional("id", &drawing::Edge::id, explained ? "Default: from->to, then from->to#2." : "")},
      heads, explained);
}

// What read_drawing gives can be passed back as it is.
template <typename Frame = drawing::Frame>
Params<Frame> frame_fields() {
  const auto box_field = [](const char* name, std::optional<double> Frame::* member) {
    Param<Frame> field = optional(name, member, "");
    field.schema.listed = std::same_as<Frame, drawing::FramePatch>;
    return field;
  };
  return {required("id", &Frame::id, ""),
          optional("label", &Frame::label, ""),
          optional("frame", &Frame::frame, ""),
          optional("color", &Frame::color, ""),
          box_field("x", &Frame::x),
          box_field("y", &Frame::y),
          box_field("width", &Frame::width),
          box_field("height", &Frame::height)};
}

Error nothing_to_do(std::string_view remedy) {
  return {Errc::invalid_arguments, "The call names no node, edge or frame.", std::string(remedy)};
}

// Saves a finished edit, and replies with the ids that it concerned under `key`.
Result<Reply> save_edit(WriteCall& call, EditedDrawing& edited, const drawing::Editor& editor,
                        const std::string& key, std::vector<std::string> ids) {
  Json fields = Json::object();
  add_id_list(fields, key, std::move(ids));
  fields["counts"] = counts_json(editor.view());
  return save_and_reply(call, edited, fields, editor.warnings());
}

std::vector<OutputField> edit_outputs(const std::string& key) {
  return {{"path", JsonType::string},
          {key, JsonType::array, JsonType::string},
          {"counts", JsonType::object}};
}

struct CreateDrawingArgs {
  std::string path;
  std::vector<drawing::Node> nodes;
  std::vector<drawing::Edge> edges;
  std::vector<drawing::Frame> frames;
  std::optional<std::string> mermaid;
  LayoutArgs layout;
  drawing::DrawingStyle style = drawing::DrawingStyle::sketch;
  bool overwrite = false;
  std::optional<std::string> title;
  bool preview = false;
};

Result<drawing::SourceGraph> requested_diagram(const CreateDrawingArgs& args) {
  drawing::Graph graph{args.nodes, args.edges, args.frames};
  if (!args.mermaid) return drawing::SourceGraph{.graph = std::move(graph)};
  if (graph == drawing::Graph{}) return drawing::parse_mermaid(*args.mermaid);
  return Error(Errc::invalid_arguments, "`mermaid` cannot be combined with nodes, edges or frames.",
               "Give one or the other. obsidian_add_to_drawing can add more afterwards.");
}

Result<drawing::Drawing> drawing_to_fill(const WriteCall& call, const policy::WritePath& path,
                                         bool overwrite) {
  VC_TRY(const auto info, call.files().stat(path));
  if (!info) return drawing::new_drawing(call.files(), path.relative());
  VC_TRY(const std::string bytes, drawing::read_drawing_bytes(call.files(), path));
  if (!overwrite) {
    return Error(Errc::file_exists, fmt::format("{} exists already.", quote(path.relative())),
                 "Change it with obsidian_update_drawing, or pass overwrite: true to replace it.")
        .with("path", path.relative());
  }
  if (drawing::is_canvas_path(path.relative()))
    return drawing::new_drawing(call.files(), path.relative());
  // The old elements become tombstones. Of a damaged drawing only the back of the note is kept.
  Result<drawing::Drawing> old = drawing::open_drawing(path.relative(), bytes);
  if (old) return old;
  return drawing::new_drawing(call.files(), path.relative(), bytes);
}

// Gives the warnings.
Result<std::vector<std::string>> draw_afresh(const Call& call, EditedDrawing& edited,
                                             drawing::SourceGraph diagram,
                                             const CreateDrawingArgs& args) {
  const drawing::VaultAccess vault = vault_access(call);
  const drawing::ImageFinder find_image = drawing::image_finder(vault, edited.path.relative());
  drawing::LayoutOptions layout = args.layout.over(diagram.layout);
  if (edited.drawing.canvas() != nullptr)
    VC_CHECK(drawing::prepare_for_canvas(diagram, layout, !args.mermaid));
  if (drawing::is_chart(diagram, layout)) {
    VC_TRY(drawing::ChartEdit chart,
           drawing::draw_chart(edited.drawing, diagram, layout, args.style, find_image));
    return std::move(chart.warnings);
  }
  drawing::Editor editor(edited.drawing, find_image);
  editor.report_to(call.progress());
  editor.start_over(args.style);
  editor.use_layout(layout);
  VC_CHECK(editor.add(std::move(diagram.graph)));
  VC_CHECK(editor.finish());
  std::ranges::copy(editor.warnings(), std::back_inserter(diagram.warnings));
  return std::move(diagram.warnings);
}

Result<Reply> create_drawing(WriteCall& call, const CreateDrawingArgs& args) {
  VC_TRY(policy::WritePath path,
         call.gate().for_write(drawing::drawing_path(call.files(), args.path)));
  VC_CHECK(call.edits(path));
  VC_TRY(drawing::SourceGraph diagram, requested_diagram(args));
  if (args.title) diagram.graph.title = *args.title;
  VC_TRY(drawing::Drawing drawing, drawing_to_fill(call, path, args.overwrite));
  EditedDrawing edited{std::move(path), std::move(drawing)};
  VC_TRY(auto warnings, draw_afresh(call, edited, std::move(diagram), args));
  const drawing::GraphView view(edited.drawing.scene());
  VC_TRY(Reply reply, save_and_reply(call, edited,
                                     {{"counts", counts_json(view)},
                                      {"bounds", bounds_json(view)},
                                      {"warnings", Json::array()}},
                                     std::move(warnings)));
  if (args.preview) {
    VC_TRY(drawing::Picture picture,
           drawing::render_drawing(vault_access(call), edited.path.relative(), edited.drawing,
                                   preview_options()));
    reply.images.push_back({"image/png", std::move(picture.bytes)});
    attach_drawing_view(call, reply, edited.path.relative(), edited.drawing, preview_options());
  }
  return reply;
}

struct AddToDrawingArgs {
  std::string path;
  std::vector<drawing::Node> nodes;
  std::vector<drawing::Edge> edges;
  std::vector<drawing::Frame> frames;
};

Result<Reply> add_to_drawing(WriteCall& call, const AddToDrawingArgs& args) {
  VC_TRY(EditedDrawing edited, open_for_edit(call, args.path));
  const drawing::VaultAccess vault = vault_access(call);
  if (drawing::holds_chart(edited.drawing.scene())) {
    return save_chart_edit(
        call, edited, "added",
        drawing::add_to_chart(edited.drawing, {args.nodes, args.edges, args.frames},
                              drawing::image_finder(vault, edited.path.relative())));
  }
  drawing::Editor editor(edited.drawing, drawing::image_finder(vault, edited.path.relative()));
  editor.report_to(call.progress());
  const auto crossings = [&] {
    return drawing::layout_quality(edited.drawing.scene(), editor.view()).value_or({}).crossings;
  };
  const std::size_t crossings_before = crossings();
  VC_TRY(auto added, editor.add({args.nodes, args.edges, args.frames}));
  if (added.empty()) return nothing_to_do("Give what is to be added.");
  VC_CHECK(editor.finish());
  if (const std::size_t now = crossings(); now > crossings_before + 1) {
    editor.warn(
        fmt::format("Now {} more pairs of arrows cross. obsidian_layout_drawing rearranges "
                    "the whole drawing.",
                    now - crossings_before));
  }
  return save_edit(call, edited, editor, "added", std::move(added));
}

struct UpdateDrawingArgs {
  std::string path;
  std::vector<drawing::NodePatch> nodes;
  std::vector<drawing::EdgePatch> edges;
  std::vector<drawing::FramePatch> frames;
  std::optional<std::string> title;
};

Result<Reply> update_drawing(WriteCall& call, const UpdateDrawingArgs& args) {
  VC_TRY(EditedDrawing edited, open_for_edit(call, args.path));
  const drawing::VaultAccess vault = vault_access(call);
  if (drawing::holds_chart(edited.drawing.scene())) {
    return save_chart_edit(
        call, edited, "updated",
        drawing::update_chart(edited.drawing, {args.nodes, args.edges, args.frames, args.title},
                              drawing::image_finder(vault, edited.path.relative())));
  }
  drawing::Editor editor(edited.drawing, drawing::image_finder(vault, edited.path.relative()));
  VC_TRY(auto updated, editor.update({args.nodes, args.edges, args.frames, args.title}));
  if (updated.empty() && !args.title) return nothing_to_do("Give an id and the fields to change.");
  VC_CHECK(editor.finish());
  return save_edit(call, edited, editor, "updated", std::move(updated));
}

struct DeleteFromDrawingArgs {
  std::string path;
  std::vector<std::string> ids;
};

Result<Reply> delete_from_drawing(WriteCall& call, const DeleteFromDrawingArgs& args) {
  VC_TRY(EditedDrawing edited, open_for_edit(call, args.path));
  if (drawing::holds_chart(edited.drawing.scene())) {
    return save_chart_edit(call, edited, "deleted",
                           drawing::remove_from_chart(edited.drawing, args.ids));
  }
  drawing::Editor editor(edited.drawing);
  VC_TRY(auto deleted, editor.remove(args.ids));
  VC_CHECK(editor.finish());
  return save_edit(call, edited, editor, "deleted", std::move(deleted));
}

struct LayoutDrawingArgs {
  std::string path;
  LayoutArgs layout;
  std::vector<std::string> ids;
};

Result<Reply> layout_drawing(WriteCall& call, const LayoutDrawingArgs& args) {
  VC_TRY(EditedDrawing edited, open_for_edit(call, args.path));
  const drawing::Scene& scene = edited.drawing.scene();
  if (edited.drawing.canvas() != nullptr && args.layout.type == drawing::LayoutType::sequence) {
    return Error(Errc::invalid_arguments, "A canvas has no lifelines for its edges to run between.",
                 "Choose another layout, or export it as excalidraw and lay that out.");
  }
  if (drawing::holds_chart(scene) || args.layout.type == drawing::LayoutType::sequence) {
    return save_chart_layout(
        call, edited,
        drawing::lay_out_chart(edited.drawing,
                               args.layout.over(drawing::GraphView(scene).layout())));
  }
  drawing::Editor editor(edited.drawing);
  VC_CHECK(editor.finish());
  const drawing::GraphView& view = editor.view();
  VC_TRY(const std::vector<drawing::Element*> only, require_all(view, args.ids));
  VC_TRY(
      drawing::Relayout result,
      drawing::lay_out_again(scene, view, args.layout.over(view.layout()), only, call.progress()));
  editor.warn_of(result.outcome);
  VC_TRY(const drawing::LayoutQuality quality, drawing::layout_quality(scene, view));
  Json fields = Json::object();
  add_id_list(fields, "moved", std::move(result.moved));
  fields["bounds"] = bounds_json(view);
  fields["quality"] = {{"crossings", quality.crossings}, {"overlaps", quality.overlaps}};
  return save_and_reply(call, edited, fields, editor.warnings());
}

}  // namespace

Tool create_drawing_tool() {
  using Args = CreateDrawingArgs;
  return define_tool<Args>({
      .name = "obsidian_create_drawing",
      .title = "Create a drawing",
      .summary = "Create an Excalidraw diagram from nodes and edges, or from Mermaid. Sizes, "
                 "layout and arrows are computed. Layouts: layered (default; flows, "
                 "architectures), tree, mindmap, network (no direction), grid, sequence (edges in "
                 "order). Look at the result "
                 "with obsidian_preview_drawing.",
      .access = Access::write,
      .one_file = true,
      .params =
          {required("path", &Args::path,
                    "Drawing tools add .excalidraw.md if needed; .excalidraw is plain JSON; "
                    ".canvas is a Canvas, where a label is Markdown and `file` any file#subpath.")
               .min_size(1),
           optional("nodes", &Args::nodes, "", placed_node_fields<drawing::Node>(true)).closed(),
           optional("edges", &Args::edges, "", new_edge_fields(true)).closed(),
           optional("frames", &Args::frames, "Titled boxes round nodes; they nest.", frame_fields())
               .closed(),
           optional("mermaid", &Args::mermaid,
                    "Instead of those: flowchart, sequence, class, ER, state, mindmap, gantt or "
                    "timeline."),
           optional("layout", &Args::layout, "", layout_fields()).closed(),
           optional("style", &Args::style, "",
                    {{"sketch", drawing::DrawingStyle::sketch},
                     {"clean", drawing::DrawingStyle::clean}}),
           optional("overwrite", &Args::overwrite, ""), optional("title", &Args::title, ""),
           optional("preview", &Args::preview, "Also return the picture.")},
      .outputs = {{"path", JsonType::string},
                  {"counts", JsonType::object},
                  {"bounds", JsonType::object},
                  {"warnings", JsonType::array, JsonType::string}},
      .errors = {Errc::file_exists, Errc::duplicate_id, Errc::element_missing,
                 Errc::mermaid_invalid, Errc::mermaid_unsupported, Errc::limit_exceeded},
      .write = create_drawing,
  });
}

Tool add_to_drawing_tool() {
  using Args = AddToDrawingArgs;
  return define_tool<Args>({
      .name = "obsidian_add_to_drawing",
      .title = "Add to a drawing",
      .summary = "Add nodes, edges and frames, with the fields of obsidian_create_drawing. New "
                 "nodes go near their neighbours; only place, between and frame (any enclosing "
                 "shape too) move others. In a sequence, an edge goes before or after another.",
      .access = Access::write,
      .one_file = true,
      .params = {required("path", &Args::path, "").min_size(1),
                 optional("nodes", &Args::nodes, "", placed_node_fields<drawing::Node>()).closed(),
                 optional("edges", &Args::edges, "", new_edge_fields()).closed(),
                 optional("frames", &Args::frames, "", frame_fields()).closed()},
      .outputs = edit_outputs("added"),
      .errors = {Errc::drawing_invalid, Errc::duplicate_id, Errc::element_missing},
      .write = add_to_drawing,
  });
}

Tool update_drawing_tool() {
  using Args = UpdateDrawingArgs;
  return define_tool<Args>({
      .name = "obsidian_update_drawing",
      .title = "Update a drawing",
      .summary = "Change nodes, edges and frames: give each one's id and the fields to change, as "
                 "in obsidian_create_drawing "
                 "(\"\" clears one). Arrows, and all that is in a shape or frame, follow it.",
      .access = Access::write,
      .one_file = true,
      .params =
          {required("path", &Args::path, "").min_size(1),
           optional("nodes", &Args::nodes, "", placed_node_fields<drawing::NodePatch>()).closed(),
           optional(
               "edges", &Args::edges, "",
               edge_fields<drawing::EdgePatch>({required("id", &drawing::EdgePatch::id, ""),
                                                optional("from", &drawing::EdgePatch::from, ""),
                                                optional("to", &drawing::EdgePatch::to, "")},
                                               head_fields()))
               .closed(),
           optional("frames", &Args::frames, "", frame_fields<drawing::FramePatch>()).closed(),
           optional("title", &Args::title, "")},
      .outputs = edit_outputs("updated"),
      .errors = {Errc::drawing_invalid, Errc::element_missing},
      .write = update_drawing,
  });
}

Tool delete_from_drawing_tool() {
  using Args = DeleteFromDrawingArgs;
  return define_tool<Args>({
      .name = "obsidian_delete_from_drawing",
      .title = "Delete from a drawing",
      .summary = "Delete items by id. A node takes its arrows along; a frame leaves its members.",
      .access = Access::write,
      .one_file = true,
      .params = {required("path", &Args::path, "").min_size(1),
                 required("ids", &Args::ids, "").min_size(1)},
      .outputs = edit_outputs("deleted"),
      .errors = {Errc::drawing_invalid, Errc::element_missing},
      .write = delete_from_drawing,
  });
}

Tool layout_drawing_tool() {
  using Args = LayoutDrawingArgs;
  return define_tool<Args>({
      .name = "obsidian_layout_drawing",
      .title = "Lay out a drawing",
      .summary = "Rearrange a drawing's nodes and reroute its arrows, by default with its last "
                 "layout.",
      .access = Access::write,
      .idempotent = true,
      .one_file = true,
      .params = {required("path", &Args::path, "").min_size(1),
                 optional("layout", &Args::layout, "", layout_fields()).closed(),
                 optional("ids", &Args::ids, "Only these move.")},
      .outputs = {{"path", JsonType::string},
                  {"moved", JsonType::array, JsonType::string},
                  {"bounds", JsonType::object},
                  {"quality", JsonType::object}},
      .errors = {Errc::drawing_invalid, Errc::element_missing, Errc::limit_exceeded},
      .write = layout_drawing,
  });
}

}  // namespace vc::tools
