// The tools that report on a drawing.

#include <algorithm>
#include <unordered_set>

#include "base/hash.h"
#include "base/limits.h"
#include "base/text/unicode.h"
#include "drawing/check/validate.h"
#include "drawing/mermaid/mermaid.h"
#include "src/tools/core/cursor.h"
#include "src/tools/drawing/shared.h"

namespace vc {
namespace {

// A page ends after the item that passes this size.
constexpr std::size_t kDrawingPageBytes = 60'000;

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

Node node_with_file(const Call& call, const ReadDrawing& file, const GraphView& view,
                    const Element& element) {
  Node node = view.node(element);
  if (!element.is_image()) return node;
  node.file = image_file_of(file.drawing, element);
  if (node.file.empty()) return node;
  const Result<ReadPath> found = linked_file(vault_access(call), file.path.relative(), node.file);
  if (found) node.file = found->relative();
  return node;
}

Json node_json(const Node& node) {
  Json fields{
      {"id", node.id}, {"label", *node.label}, {"shape", choice_name(shape_choices(), node.shape)}};
  add_if_given(fields, "color", node.color);
  add_if_given(fields, "link", node.link);
  add_if_given(fields, "file", node.file);
  add_if_given(fields, "frame", node.frame);
  add_if_given(fields, "group", node.group);
  fields["x"] = rounded_number(*node.x);
  fields["y"] = rounded_number(*node.y);
  fields["width"] = rounded_number(*node.width);
  fields["height"] = rounded_number(*node.height);
  return fields;
}

Json edge_json(const Edge& edge) {
  Json fields{{"id", edge.id}, {"from", edge.from}, {"to", edge.to}};
  add_if_given(fields, "label", edge.label);
  fields["line"] = choice_name(line_choices(), edge.line);
  fields["arrow"] = choice_name(arrow_choices(), edge.arrow);
  add_if_given(fields, "color", edge.color);
  return fields;
}

Json frame_json(const Frame& frame, const Box& box) {
  return {{"id", frame.id},
          {"label", *frame.label},
          {"x", rounded_number(box.x)},
          {"y", rounded_number(box.y)},
          {"width", rounded_number(box.width)},
          {"height", rounded_number(box.height)}};
}

// Which list of the result an item belongs to, and its entry there.
std::pair<const char*, Json> graph_entry(const Call& call, const ReadDrawing& file,
                                         const GraphView& view, const Element& item) {
  const ItemKind kind = view.kind_of(item);
  if (kind == ItemKind::node) return {"nodes", node_json(node_with_file(call, file, view, item))};
  if (kind == ItemKind::edge) return {"edges", edge_json(view.edge(item))};
  if (kind == ItemKind::frame) return {"frames", frame_json(view.frame(item), item.box())};
  Json fields{{"id", view.name_of(item)}, {"type", item.type()}};
  add_if_given(fields, "label", view.label(item));
  add_if_given(fields, "link", std::string(item.text("link")));
  return {"others", std::move(fields)};
}

// Those of `elements` that are named, or are in a named frame, or label one of these.
Result<std::vector<Element*>> selected_elements(const Scene& scene, const GraphView& view,
                                                std::vector<Element*> elements,
                                                const std::vector<std::string>& ids) {
  if (ids.empty()) return elements;
  VC_TRY(const std::vector<Element*> named, require_all(view, ids));
  std::unordered_set<const Element*> is_named;
  for (const Element* element : named) {
    const Element* container = scene.container_of(*element);
    is_named.insert(container != nullptr ? container : element);
  }
  std::erase_if(elements, [&](const Element* element) {
    return !is_named.contains(element) && !is_named.contains(scene.frame_of(*element)) &&
           !is_named.contains(scene.container_of(*element));
  });
  return elements;
}

// The chosen nodes, with the frames that they are in and the edges among them.
std::string mermaid_of(const Call& call, const ReadDrawing& file, const GraphView& view,
                       const std::vector<Element*>& chosen) {
  Graph graph;
  std::unordered_set<std::string> names;
  std::unordered_set<std::string> frames;
  for (const Element* item : chosen) {
    if (item->is_frame()) frames.insert(view.name_of(*item));
    if (view.kind_of(*item) != ItemKind::node) continue;
    const Node& node = graph.nodes.emplace_back(node_with_file(call, file, view, *item));
    names.insert(node.id);
    frames.insert(node.frame);
  }
  for (const Element* item : view.items()) {
    if (item->is_frame() && frames.contains(view.name_of(*item))) {
      graph.frames.push_back(view.frame(*item));
    } else if (view.kind_of(*item) == ItemKind::edge) {
      Edge edge = view.edge(*item);
      if (names.contains(edge.from) && names.contains(edge.to))
        graph.edges.push_back(std::move(edge));
    }
  }
  return to_mermaid(graph, view.layout().direction);
}

Result<Reply> read_drawing_graph(Call& call, const ReadDrawingArgs& args) {
  VC_TRY(const ReadDrawing file, read_drawing(call, args.path));
  VC_TRY(std::size_t next, cursor_offset(args.cursor));
  const Scene& scene = file.drawing.scene();
  const GraphView view(scene);
  const bool is_raw = args.format == DrawingFormat::raw;
  VC_TRY(const std::vector<Element*> items,
         selected_elements(scene, view, is_raw ? scene.live() : view.items(), args.ids));
  Json fields{{"path", file.path.relative()}, {"hash", sha256_hex(file.bytes)}};
  if (!is_valid_utf8(file.bytes)) fields["notice"] = "The file is not valid UTF-8.";
  if (args.format == DrawingFormat::mermaid) {
    fields["mermaid"] = mermaid_of(call, file, view, items);
    return Reply(std::move(fields));
  }
  if (is_raw) {
    fields["elements"] = Json::array();
  } else {
    for (const char* list : {"nodes", "edges", "frames", "others"}) fields[list] = Json::array();
    fields["bounds"] = bounds_json(view);
  }
  for (std::size_t size = 0; next < items.size() && size < kDrawingPageBytes; ++next) {
    auto [list, entry] = is_raw ? std::pair<const char*, Json>("elements", items[next]->json())
                                : graph_entry(call, file, view, *items[next]);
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
Json problems_json(std::vector<Problem> problems) {
  const auto remains = [](const Problem& problem) {
    return problem.is_fault() && !problem.repaired;
  };
  std::ranges::stable_partition(problems, remains);
  Json fields{{"valid", std::ranges::none_of(problems, remains)},
              {"problems", Json::array()},
              {"problemsCount", problems.size()}};
  problems.resize(std::min(problems.size(), limits::kListedEntries));
  for (const Problem& problem : problems) {
    Json entry{{"kind", problem.kind}};
    add_if_given(entry, "id", problem.id);
    entry["detail"] = problem.detail;
    if (problem.repaired) entry["repaired"] = true;
    fields["problems"].push_back(std::move(entry));
  }
  return fields;
}

Result<Reply> repair_drawing(WriteCall& call, const std::string& given_path) {
  VC_TRY(WritePath path, call.gate().for_write(existing_drawing_path(call.files(), given_path)));
  VC_TRY(const std::string bytes, read_drawing_bytes(call.files(), path));
  VC_CHECK(call.edits(path));
  Result<Drawing> drawing = Drawing::parse(path.relative(), bytes);
  if (!drawing) return std::move(drawing).error().with("path", path.relative());
  const bool was_marked = drawing->file().is_marked();
  VC_TRY(std::vector<Problem> problems, check_drawing(*drawing, true));
  VC_TRY(const IndexView index, call.index());
  for (Problem& problem : check_drawing_links(index, path.relative(), *drawing)) {
    problems.push_back(std::move(problem));
  }
  // Making a note a drawing must not bring a script in it to life.
  if (!was_marked && drawing->is_changed()) {
    VC_CHECK(
        check_drawing_change(path.relative(), bytes, drawing->save(), DrawingAccess::whole_file));
  }
  EditedDrawing edited{std::move(path), *std::move(drawing)};
  return save_and_reply(call, edited, problems_json(std::move(problems)));
}

Result<Reply> validate_drawing_file(WriteCall& call, const ValidateDrawingArgs& args) {
  if (args.repair) return repair_drawing(call, args.path);
  VC_TRY(const ReadPath path, call.gate().for_read(existing_drawing_path(call.files(), args.path)));
  VC_TRY(const std::string bytes, read_drawing_bytes(call.files(), path));
  VC_CHECK(call.check_hash(path));
  VC_TRY(const IndexView index, call.index());
  VC_TRY(std::vector<Problem> problems, validate_drawing(index, path.relative(), bytes));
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
      .summary = "Read any Excalidraw drawing as nodes, edges and frames with the ids that the "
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

}  // namespace vc
