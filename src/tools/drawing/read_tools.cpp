// The tools that report on a drawing.

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/hash.h"
#include "base/limits.h"
#include "base/text/unicode.h"
#include "drawing/canvas/canvas.h"
#include "drawing/canvas/canvas_file.h"
#include "drawing/canvas/fitting.h"
#include "drawing/check/canvas_faults.h"
#include "drawing/check/validate.h"
#include "drawing/edit/charts/chart_edits.h"
#include "drawing/mermaid/mermaid.h"
#include "drawing/scene/as_seen.h"
#include "src/tools/core/cursor.h"
#include "src/tools/drawing/notes_request.h"
#include "src/tools/drawing/shared.h"

namespace vc::tools {
namespace {

// A page ends after the item that passes this size.
constexpr std::size_t kDrawingPageBytes = limits::kReplyCharacters * 9 / 10;

enum class DrawingFormat : std::uint8_t { graph, mermaid, raw };

struct ReadDrawingArgs {
  std::string path;
  DrawingFormat format = DrawingFormat::graph;
  std::vector<std::string> ids;
  std::optional<std::string> cursor;
};

void add_if_given(Json& fields, const char* key, const std::string& value) {
  if (!value.empty()) fields[key] = value;
}

drawing::Node node_with_file(const Call& call, const ReadDrawing& file,
                             const drawing::GraphView& view, const drawing::Element& element) {
  drawing::Node node = view.node(element);
  if (file.drawing.canvas() != nullptr) {
    node.file = drawing::card_of(element).file();
    if (!node.file.empty()) node.link.clear();
  }
  if (!element.is_image()) return node;
  node.file = drawing::image_file_of(file.drawing, element);
  if (node.file.empty()) return node;
  const Result<policy::ReadPath> found =
      drawing::linked_file(vault_access(call), file.path.relative(), node.file);
  if (found) node.file = found->relative();
  return node;
}

template <typename Item>
Json with_box(Json fields, const Item& item) {
  fields["x"] = drawing::rounded_number(*item.x);
  fields["y"] = drawing::rounded_number(*item.y);
  fields["width"] = drawing::rounded_number(*item.width);
  fields["height"] = drawing::rounded_number(*item.height);
  return fields;
}

Json node_json(const drawing::Node& node) {
  Json fields{{"id", node.id},
              {"label", *node.label},
              {"shape", name_in(drawing::kNodeShapes, node.shape)}};
  add_if_given(fields, "color", node.color);
  add_if_given(fields, "link", node.link);
  add_if_given(fields, "file", node.file);
  add_if_given(fields, "frame", node.frame);
  add_if_given(fields, "group", node.group);
  if (!node.compartments.empty()) fields["rows"] = node.compartments;
  if (node.font_size) fields["fontSize"] = name_in(drawing::kFontSizes, *node.font_size);
  if (node.align) fields["align"] = name_in(drawing::kTextAlignments, *node.align);
  return with_box(std::move(fields), node);
}

Json edge_json(const drawing::Edge& edge) {
  Json fields{{"id", edge.id}, {"from", edge.from}, {"to", edge.to}};
  add_if_given(fields, "label", edge.label);
  fields["line"] = name_in(drawing::kLineStyles, edge.line);
  fields["arrow"] = name_in(drawing::kEdgeArrows, edge.heads.arrow());
  for (const auto& [key, head] :
       {std::pair{"startHead", edge.heads.start}, std::pair{"endHead", edge.heads.end}}) {
    if (head > drawing::Arrowhead::arrow) fields[key] = name_in(drawing::kArrowheadNames, head);
  }
  add_if_given(fields, "color", edge.color);
  add_if_given(fields, "startLabel", edge.start_label);
  add_if_given(fields, "endLabel", edge.end_label);
  return fields;
}

Json layout_json(const drawing::LayoutOptions& layout) {
  return {{"type", name_in(drawing::kLayoutTypes, layout.type)},
          {"direction", name_in(drawing::kLayoutDirections, layout.direction)},
          {"spacing", name_in(drawing::kLayoutSpacings, layout.spacing)}};
}

Json frame_json(const drawing::Frame& frame) {
  Json fields{{"id", frame.id}, {"label", *frame.label}};
  add_if_given(fields, "frame", frame.frame);
  add_if_given(fields, "color", frame.color);
  return with_box(std::move(fields), frame);
}

// Which list of the result an item belongs to, and its entry there.
std::pair<const char*, Json> graph_entry(const Call& call, const ReadDrawing& file,
                                         const drawing::GraphView& view,
                                         const drawing::Element& item) {
  const drawing::ItemKind kind = view.kind_of(item);
  if (kind == drawing::ItemKind::node)
    return {"nodes", node_json(node_with_file(call, file, view, item))};
  if (kind == drawing::ItemKind::edge) return {"edges", edge_json(view.edge(item))};
  if (kind == drawing::ItemKind::frame) return {"frames", frame_json(view.frame(item))};
  Json fields{{"id", view.name_of(item)}, {"type", item.get(drawing::field::kTypeName)}};
  add_if_given(fields, "label", view.label(item));
  add_if_given(fields, "link", std::string(item.get(drawing::field::kLink)));
  return {"others", std::move(fields)};
}

// What a person sees of an item beyond its fields.
void add_what_is_seen(Json& entry, const drawing::GraphView& view, const drawing::Composition& seen,
                      const drawing::Element& item) {
  const auto add_name = [&](const char* key, const drawing::Element* other) {
    if (other != nullptr) entry[key] = view.name_of(*other);
  };
  if (const drawing::Element* text = seen.inferred_label(item)) {
    entry["label"] = view.label(*text);
    entry["labelInferred"] = true;
  }
  const drawing::ItemKind kind = view.kind_of(item);
  if (kind != drawing::ItemKind::node && kind != drawing::ItemKind::other) return;
  add_name("inside", seen.holder_of(item));
  const drawing::Element* owner = seen.owner_of(item);
  if (owner != nullptr && seen.inferred_label(*owner) == &item) add_name("labelOf", owner);
  const std::vector<drawing::Point> points =
      item.is_linear() ? item.path().points : std::vector<drawing::Point>();
  if (points.empty()) return;
  for (const auto& [key, point] :
       {std::pair("start", points.front()), std::pair("end", points.back())}) {
    entry[key] = {{"x", drawing::rounded_number(point.x, 1)},
                  {"y", drawing::rounded_number(point.y, 1)}};
  }
  add_name("from", seen.met_by(item, drawing::ArrowEnd::start));
  add_name("to", seen.met_by(item, drawing::ArrowEnd::end));
}

// Those of `elements` that are named, or are in a named frame, or label one of these.
Result<std::vector<drawing::Element*>> selected_elements(const drawing::Scene& scene,
                                                         const drawing::GraphView& view,
                                                         std::vector<drawing::Element*> elements,
                                                         const std::vector<std::string>& ids) {
  if (ids.empty()) return elements;
  VC_TRY(const std::vector<drawing::Element*> named, require_all(view, ids));
  std::unordered_set<const drawing::Element*> is_named;
  for (const drawing::Element* element : named) {
    is_named.insert(scene.whole_of(*element));
  }
  std::erase_if(elements, [&](const drawing::Element* element) {
    const drawing::Element* outer = scene.whole_of(*element);
    while (outer != nullptr && !is_named.contains(outer)) outer = scene.frame_of(*outer);
    return outer == nullptr;
  });
  return elements;
}

// The chosen nodes, with the frames that they are in and the edges among them.
std::string mermaid_of(const Call& call, const ReadDrawing& file, const drawing::GraphView& view,
                       const std::vector<drawing::Element*>& chosen) {
  drawing::Graph graph;
  std::unordered_set<std::string> names;
  // Parents first.
  const auto add_frame = [&](const auto& self, const std::string& id) -> void {
    if (id.empty() || !names.insert(id).second) return;
    drawing::Frame frame = view.frame(*view.find(id));
    self(self, frame.frame);
    graph.frames.push_back(std::move(frame));
  };
  for (const drawing::Element* item : chosen) {
    if (item->is_frame()) add_frame(add_frame, view.name_of(*item));
    if (view.kind_of(*item) != drawing::ItemKind::node) continue;
    const drawing::Node& node = graph.nodes.emplace_back(node_with_file(call, file, view, *item));
    names.insert(node.id);
    add_frame(add_frame, node.frame);
    if (const std::string_view notation = item->tag(drawing::tags::kNotation); !notation.empty())
      graph.notation = value_in(drawing::kNotations, notation);
  }
  for (const drawing::Element* item : view.items()) {
    if (view.kind_of(*item) != drawing::ItemKind::edge) continue;
    drawing::Edge edge = view.edge(*item);
    if (names.contains(edge.from) && names.contains(edge.to))
      graph.edges.push_back(std::move(edge));
  }
  drawing::complete_as_seen(graph, view, drawing::Composition(file.drawing.scene(), view));
  return drawing::to_mermaid(graph, view.layout().direction);
}

// A canvas's own items, by the names of their stand-ins.
std::unordered_map<std::string_view, std::string_view> canvas_sources(
    const drawing::Canvas& canvas) {
  const std::vector<std::string_view> all = drawing::canvas_item_sources(canvas.bytes);
  std::unordered_map<std::string_view, std::string_view> sources;
  auto source = all.begin();
  for (const drawing::CanvasNode& node : canvas.content.nodes) sources[node.name] = *source++;
  for (const drawing::CanvasEdge& edge : canvas.content.edges) sources[edge.name] = *source++;
  return sources;
}

Result<Reply> read_drawing_graph(Call& call, const ReadDrawingArgs& args) {
  VC_TRY(const ReadDrawing file, read_drawing(call, args.path));
  VC_TRY(std::size_t next, cursor_offset(args.cursor));
  const drawing::Scene& scene = file.drawing.scene();
  const drawing::GraphView view(scene);
  const drawing::Canvas* canvas = file.drawing.canvas();
  const bool is_raw = args.format == DrawingFormat::raw;
  VC_TRY(const std::vector<drawing::Element*> items,
         selected_elements(scene, view, is_raw && canvas == nullptr ? scene.live() : view.items(),
                           args.ids));
  Json fields{{"path", file.path.relative()}, {"hash", sha256_hex(file.bytes)}};
  if (!is_valid_utf8(file.bytes)) fields["notice"] = "The file is not valid UTF-8.";
  if (args.format == DrawingFormat::mermaid) {
    const std::string text = drawing::holds_chart(scene) ? drawing::chart_mermaid(scene, items)
                                                         : mermaid_of(call, file, view, items);
    next = std::min(next, text.size());
    const std::size_t end =
        std::min(text.find('\n', next + kDrawingPageBytes), text.size() - 1) + 1;
    fields["mermaid"] = text.substr(next, end - next);
    if (end < text.size()) fields["nextCursor"] = make_cursor(end);
    return Reply(std::move(fields));
  }
  if (is_raw) {
    fields["elements"] = Json::array();
  } else {
    for (const char* list : {"nodes", "edges", "frames", "others"}) fields[list] = Json::array();
    fields["bounds"] = bounds_json(view);
    add_if_given(fields, "title", view.title());
    if (const auto request = stored_request(call, file.path.relative(), view)) {
      fields["drawNotes"] = request_json(*request);
      fields["drawNotes"]["layout"] = layout_json(view.layout());
    }
  }
  const drawing::Composition seen(scene, view);
  std::unordered_map<std::string_view, std::string_view> sources;
  if (is_raw && canvas != nullptr) sources = canvas_sources(*canvas);
  const auto raw_json = [&](const drawing::Element& item) -> Json {
    if (canvas == nullptr) return item.json();
    const std::string name = view.name_of(item);
    const auto source = sources.find(name);
    return source != sources.end() ? parse_json(source->second).value_or(Json()) : Json();
  };
  for (std::size_t size = 0; next < items.size() && size < kDrawingPageBytes; ++next) {
    auto [list, entry] = is_raw ? std::pair<const char*, Json>("elements", raw_json(*items[next]))
                                : graph_entry(call, file, view, *items[next]);
    if (!is_raw) add_what_is_seen(entry, view, seen, *items[next]);
    size += dump_json(entry).size();
    fields[list].push_back(std::move(entry));
  }
  if (next < items.size()) fields["nextCursor"] = make_cursor(next);
  return Reply(std::move(fields));
}

struct ValidateDrawingArgs {
  std::string path;
  bool repair = false;
};

// Faults that remain come first, so that the cut-off list shows them.
Json problems_json(std::vector<drawing::Problem> problems) {
  const auto remains = [](const drawing::Problem& problem) {
    return problem.is_fault() && !problem.repaired;
  };
  std::ranges::stable_partition(problems, remains);
  Json fields{{"valid", std::ranges::none_of(problems, remains)},
              {"problems", Json::array()},
              {"problemsCount", problems.size()}};
  problems.resize(std::min(problems.size(), limits::kListedEntries));
  for (const drawing::Problem& problem : problems) {
    Json entry{{"kind", problem.kind}};
    add_if_given(entry, "id", problem.id);
    entry["detail"] = problem.detail;
    if (problem.repaired) entry["repaired"] = true;
    fields["problems"].push_back(std::move(entry));
  }
  return fields;
}

Result<Reply> repair_canvas(WriteCall& call, const policy::WritePath& path,
                            std::string_view bytes) {
  Result<drawing::CanvasContent> content = drawing::read_canvas(bytes);
  if (!content) return std::move(content).error().with("path", path.relative());
  VC_TRY(const notes::IndexView index, call.index());
  const std::vector<drawing::Problem> problems =
      drawing::check_canvas(index, path.relative(), *content, true);
  if (std::ranges::any_of(problems, &drawing::Problem::repaired))
    VC_CHECK(call.transaction().write(path, drawing::rewritten_canvas(bytes, *content)));
  Json fields{{"path", path.relative()}};
  fields.update(problems_json(problems));
  return Reply(std::move(fields));
}

Result<Reply> repair_drawing(WriteCall& call, const std::string& given_path) {
  VC_TRY(policy::WritePath path,
         call.gate().for_write(drawing::existing_drawing_path(call.files(), given_path)));
  VC_TRY(const std::string bytes, drawing::read_drawing_bytes(call.files(), path));
  VC_CHECK(call.edits(path));
  if (drawing::is_canvas_path(path.relative())) return repair_canvas(call, path, bytes);
  Result<drawing::Drawing> drawing = drawing::Drawing::parse(path.relative(), bytes);
  if (!drawing) return std::move(drawing).error().with("path", path.relative());
  const bool was_marked = drawing->file().is_marked();
  VC_TRY(std::vector<drawing::Problem> problems, drawing::check_drawing(*drawing, true));
  VC_TRY(const notes::IndexView index, call.index());
  for (drawing::Problem& problem : drawing::check_drawing_links(index, path.relative(), *drawing)) {
    problems.push_back(std::move(problem));
  }
  // Making a note a drawing must not bring a script in it to life.
  if (!was_marked && drawing->is_changed()) {
    VC_CHECK(drawing::check_drawing_change(path.relative(), bytes, drawing->save(),
                                           drawing::DrawingAccess::whole_file));
  }
  EditedDrawing edited{std::move(path), *std::move(drawing)};
  return save_and_reply(call, edited, problems_json(std::move(problems)));
}

Result<Reply> validate_drawing_file(WriteCall& call, const ValidateDrawingArgs& args) {
  if (args.repair) return repair_drawing(call, args.path);
  VC_TRY(const policy::ReadPath path,
         call.gate().for_read(drawing::existing_drawing_path(call.files(), args.path)));
  VC_TRY(const std::string bytes, drawing::read_drawing_bytes(call.files(), path));
  VC_CHECK(call.check_hash(path));
  VC_TRY(const notes::IndexView index, call.index());
  VC_TRY(std::vector<drawing::Problem> problems,
         drawing::validate_drawing(index, path.relative(), bytes));
  Json fields{{"path", path.relative()}, {"hash", sha256_hex(bytes)}};
  fields.update(problems_json(std::move(problems)));
  return Reply(std::move(fields));
}

}  // namespace

Tool read_drawing_tool() {
  using Args = ReadDrawingArgs;
  return define_tool<Args>({
      .name = "obsidian_read_drawing",
      .title = "Read a drawing",
      .summary =
          "Read any Excalidraw drawing or .canvas as nodes, edges and frames with the ids that the "
          "other drawing tools take; or as Mermaid; or as raw elements.",
      .params = {required("path", &Args::path, "").min_size(1),
                 optional("format", &Args::format, "",
                          {{"graph", DrawingFormat::graph},
                           {"mermaid", DrawingFormat::mermaid},
                           {"raw", DrawingFormat::raw}}),
                 optional("ids", &Args::ids, "Only these; a frame brings its members."),
                 optional("cursor", &Args::cursor, "")},
      .outputs = {{"path", JsonType::string},
                  {"hash", JsonType::string},
                  {"nodes", JsonType::array, JsonType::object},
                  {"edges", JsonType::array, JsonType::object},
                  {"frames", JsonType::array, JsonType::object},
                  {"others", JsonType::array, JsonType::object},
                  {"bounds", JsonType::object},
                  {"mermaid", JsonType::string},
                  {"elements", JsonType::array, JsonType::object},
                  {"nextCursor", JsonType::string}},
      .errors = {Errc::drawing_invalid, Errc::element_missing},
      .read = read_drawing_graph,
  });
}

Tool validate_drawing_tool() {
  using Args = ValidateDrawingArgs;
  return define_tool<Args>({
      .name = "obsidian_validate_drawing",
      .title = "Validate a drawing",
      .summary = "Find damaged elements, overflowing labels and dead links in a drawing. `repair` "
                 "mends what has one right answer.",
      .access = Access::read_or_write,
      .idempotent = true,
      .one_file = true,
      .params = {required("path", &Args::path, "").min_size(1),
                 optional("repair", &Args::repair, "")},
      .outputs = {{"path", JsonType::string},
                  {"valid", JsonType::boolean},
                  {"problems", JsonType::array, JsonType::object}},
      .errors = {Errc::drawing_invalid},
      .write = validate_drawing_file,
  });
}

}  // namespace vc::tools
