#include "drawing/edit/charts/chart_edits.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/text/strings.h"
#include "drawing/edit/charts/painter.h"
#include "drawing/edit/charts/sequence_editor.h"
#include "drawing/edit/charts/sequence_store.h"
#include "drawing/edit/relayout.h"
#include "drawing/layout/charts/charts.h"
#include "drawing/mermaid/mermaid.h"

namespace vc::drawing {
namespace {

// Empty unless it holds a Gantt chart or a timeline.
std::string_view chart_text_in(const Scene& scene) {
  for (const Element* element : scene.live()) {
    if (const std::string_view text = element->tag(tags::kChartText); !text.empty()) return text;
  }
  return {};
}

Error drawn_from_text() {
  return {
      Errc::invalid_arguments,
      "A Gantt chart or a timeline is redrawn from its Mermaid text, not edited.",
      "Read it as Mermaid, change that text, and create the drawing again with overwrite: true."};
}

template <typename Item>
void append_all(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

Result<void> finish_into(ChartEdit& edit, SequenceEditor& editor) {
  VC_TRY(const std::vector<std::string> warnings, editor.finish());
  append_all(edit.warnings, warnings);
  return {};
}

// Has an Editor do to the rest of the drawing what `change` says.
template <typename Change>
Result<ChartEdit> with_the_rest(ChartEdit edit, Drawing& drawing, const ImageFinder& find_image,
                                const Change& change) {
  Editor editor(drawing, find_image);
  VC_TRY(const std::vector<std::string> ids, change(editor));
  if (ids.empty()) return edit;
  VC_CHECK(editor.finish());
  append_all(edit.ids, ids);
  append_all(edit.warnings, editor.warnings());
  return edit;
}

Result<ChartEdit> add_through(SequenceEditor& editor, Drawing& drawing, Graph graph,
                              const ImageFinder& find_image) {
  ChartEdit edit;
  VC_TRY(edit.ids, editor.add(graph));
  VC_CHECK(finish_into(edit, editor));
  return with_the_rest(std::move(edit), drawing, find_image,
                       [&](Editor& rest) { return rest.add(graph); });
}

// Its shapes stay, as participants. Its arrows and frames give way to messages and boxes.
Result<ChartEdit> turn_into_sequence(Drawing& drawing, LayoutSpacing spacing) {
  const Scene& scene = drawing.scene();
  const GraphView view(scene);
  const auto can_take_part = [&](const std::string& id) { return view.find(id)->is_shape(); };
  Sequence sequence;
  std::vector<Element*> replaced;
  std::unordered_set<std::string> connected;
  for (Element* item : view.items()) {
    if (view.kind_of(*item) != ItemKind::edge) continue;
    Step step{view.edge(*item)};
    if (!can_take_part(step.from) || !can_take_part(step.to)) continue;
    if (step.heads.end == Arrowhead::arrow) step.heads.end = Arrowhead::triangle;
    connected.insert({step.from, step.to});
    sequence.steps.push_back(std::move(step));
    replaced.push_back(item);
  }
  ChartEdit edit;
  for (Element* item : view.items()) {
    const std::string id = view.name_of(*item);
    if (!item->is_shape() || (item->tag(tags::kName).empty() && !connected.contains(id))) continue;
    edit.ids.push_back(id);
    sequence.participants.push_back(view.node(*item));
    Element* frame = scene.frame_of(*item);
    if (frame == nullptr || std::ranges::count(replaced, frame) > 0) continue;
    sequence.boxes.push_back(view.frame(*frame));
    sequence.boxes.back().frame.clear();
    replaced.push_back(frame);
  }
  erase_with_parts(scene, replaced);
  SequenceEditor editor(drawing);
  editor.set_spacing(spacing);
  VC_CHECK(editor.replace(std::move(sequence)));
  VC_CHECK(finish_into(edit, editor));
  return edit;
}

Result<ChartEdit> turn_into_graph(Drawing& drawing, const LayoutOptions& layout) {
  const Scene& scene = drawing.scene();
  const GraphView before(scene);
  const Sequence sequence = stored_sequence(scene, before);
  Graph graph = sequence.graph();
  graph.title = before.title();
  ChartEdit edit;
  for (Node& node : graph.nodes) {
    node.x = node.y = node.width = node.height = std::nullopt;
    edit.ids.push_back(node.id);
  }
  for (Frame& frame : graph.frames) frame.x = frame.y = frame.width = frame.height = std::nullopt;
  if (graph.edges.size() < sequence.steps.size()) {
    edit.warnings.emplace_back(
        "Notes, blocks and activations are dropped: only a sequence has them.");
  }
  const ElementStyle style = ElementStyle::of_scene(scene);
  erase_chart(scene);
  Editor editor(drawing);
  if (scene.live().empty())
    editor.start_over(style.roughness == 0 ? DrawingStyle::clean : DrawingStyle::sketch);
  editor.use_layout(layout);
  VC_CHECK(editor.add(graph));
  VC_CHECK(editor.finish());
  VC_CHECK(lay_out_again(scene, editor.view(), layout));
  append_all(edit.warnings, editor.warnings());
  return edit;
}

}  // namespace

bool holds_chart(const Scene& scene) {
  return std::ranges::any_of(scene.all(), [](const Element* element) {
    const std::string_view role = element->tag(tags::kRole);
    return element->is_live() && (role == tags::kParticipantRole || role == tags::kBoxRole ||
                                  !element->tag(tags::kChartText).empty());
  });
}

bool is_chart(const SourceGraph& source, const LayoutOptions& layout) {
  return layout.type == LayoutType::sequence ||
         (source.chart && !std::holds_alternative<Sequence>(source.chart->content));
}

Result<std::vector<std::string>> paint_text_chart(Drawing& drawing, const SourceGraph& source,
                                                  const ElementStyle& style) {
  VC_TRY(const ChartMetrics paper,
         ChartMetrics::open(style.font_family, drawing.scene().background()));
  const auto* gantt = std::get_if<Gantt>(&source.chart->content);
  Plate plate = gantt != nullptr
                    ? lay_out_gantt(*gantt, paper)
                    : lay_out_timeline(std::get<Timeline>(source.chart->content), paper);
  std::unordered_map<std::string_view, std::string_view> links;
  for (const Node& node : source.graph.nodes) links[node.id] = node.link;
  // It stays where a person has dragged it.
  GraphView view(drawing.scene());
  Point offset;
  if (const Element* axis = view.find(kAxisItem);
      axis != nullptr && !axis->tag(tags::kPlaced).empty()) {
    const std::vector<std::string_view> placed = split(axis->tag(tags::kPlaced), ",");
    offset = rounded(axis->origin()) -
             Point{static_cast<double>(parse_integer(placed.front()).value_or(0)),
                   static_cast<double>(parse_integer(placed.back()).value_or(0))};
  }
  const Point start = rounded(std::ranges::find(plate, kAxisItem, &Mark::key)->points.front());
  for (Mark& mark : plate) {
    if (mark.is_node && mark.link.empty()) mark.link = links[mark.item];
    mark.box = mark.box.moved(offset);
    for (Point& point : mark.points) point = point + offset;
  }
  VC_TRY(std::vector<std::string> warnings,
         paint_plate(drawing, view, plate, source.graph.title, style));
  Element& axis = *view.find(kAxisItem);
  axis.set_tag(tags::kChartText, source.chart->text);
  axis.set_tag(tags::kPlaced, fmt::format("{:.0f},{:.0f}", start.x, start.y));
  return warnings;
}

Result<ChartEdit> draw_chart(Drawing& drawing, const SourceGraph& source,
                             const LayoutOptions& layout, DrawingStyle style,
                             const ImageFinder& find_image) {
  SequenceEditor editor(drawing, style);
  editor.set_spacing(layout.spacing);
  if (!source.chart) {
    VC_TRY(ChartEdit edit, add_through(editor, drawing, source.graph, find_image));
    append_all(edit.warnings, source.warnings);
    return edit;
  }
  ChartEdit edit{.warnings = source.warnings};
  if (const auto* sequence = std::get_if<Sequence>(&source.chart->content)) {
    editor.set_title(source.graph.title);
    VC_CHECK(editor.replace(*sequence));
    VC_CHECK(finish_into(edit, editor));
  } else {
    VC_TRY(const auto warnings, paint_text_chart(drawing, source, ElementStyle::of_style(style)));
    append_all(edit.warnings, warnings);
  }
  return edit;
}

Result<ChartEdit> add_to_chart(Drawing& drawing, Graph graph, const ImageFinder& find_image) {
  if (!chart_text_in(drawing.scene()).empty()) return drawn_from_text();
  SequenceEditor editor(drawing);
  return add_through(editor, drawing, std::move(graph), find_image);
}

Result<ChartEdit> update_chart(Drawing& drawing, GraphPatch patch, const ImageFinder& find_image) {
  ChartEdit edit;
  if (chart_text_in(drawing.scene()).empty()) {
    SequenceEditor editor(drawing);
    const bool has_title = patch.title.has_value();
    VC_TRY(edit.ids, editor.update(patch));
    if (has_title || !edit.ids.empty()) VC_CHECK(finish_into(edit, editor));
  } else {
    const GraphView view(drawing.scene());
    const auto is_charted = [&](const auto& item) {
      const Element* element = view.find(item.id);
      return element != nullptr && !element->tag(tags::kMark).empty();
    };
    if (patch.title || std::ranges::any_of(patch.nodes, is_charted) ||
        std::ranges::any_of(patch.edges, is_charted) ||
        std::ranges::any_of(patch.frames, is_charted)) {
      return drawn_from_text();
    }
  }
  return with_the_rest(std::move(edit), drawing, find_image,
                       [&](Editor& rest) { return rest.update(patch); });
}

Result<ChartEdit> remove_from_chart(Drawing& drawing, const std::vector<std::string>& ids) {
  const Scene& scene = drawing.scene();
  const GraphView view(scene);
  std::vector<Element*> charted;
  std::vector<std::string> others;
  for (const std::string& id : ids) {
    VC_TRY(Element* const element, view.require(id));
    if (is_chart_item(view, *element)) {
      charted.push_back(element);
    } else {
      others.push_back(id);
    }
  }
  if (!charted.empty() && !chart_text_in(scene).empty()) return drawn_from_text();
  VC_TRY(ChartEdit edit,
         with_the_rest({}, drawing, {}, [&](Editor& rest) { return rest.remove(others); }));
  if (charted.empty()) return edit;
  std::vector<std::pair<const Element*, std::string>> before;
  for (const Element* item : view.items()) before.emplace_back(item, view.name_of(*item));
  erase_with_parts(scene, charted);
  SequenceEditor editor(drawing);
  VC_CHECK(finish_into(edit, editor));
  for (auto& [item, name] : before) {
    if (!item->is_live()) edit.ids.push_back(std::move(name));
  }
  return edit;
}

Result<ChartEdit> lay_out_chart(Drawing& drawing, const LayoutOptions& layout) {
  const Scene& scene = drawing.scene();
  if (!chart_text_in(scene).empty()) return drawn_from_text();
  if (!holds_chart(scene)) return turn_into_sequence(drawing, layout.spacing);
  if (layout.type != LayoutType::sequence) return turn_into_graph(drawing, layout);
  SequenceEditor editor(drawing);
  const std::vector<Node> before = editor.sequence().participants;
  editor.set_spacing(layout.spacing);
  editor.close_up();
  ChartEdit edit;
  VC_CHECK(finish_into(edit, editor));
  const GraphView view(scene);
  for (const Node& node : before) {
    if (view.find(node.id)->box().corner() != Point{*node.x, *node.y}) edit.ids.push_back(node.id);
  }
  return edit;
}

void erase_chart(const Scene& scene) {
  const GraphView view(scene);
  std::vector<Element*> items = view.items();
  std::erase_if(items, [&](const Element* item) { return !is_chart_item(view, *item); });
  if (Element* title = title_element(scene)) items.push_back(title);
  erase_with_parts(scene, items);
}

std::string chart_mermaid(const Scene& scene, const std::vector<Element*>& chosen) {
  if (const std::string_view text = chart_text_in(scene); !text.empty()) return std::string(text);
  const GraphView view(scene);
  Sequence sequence = sequence_as_seen(scene, view);
  std::unordered_set<std::string> names;
  for (const Element* item : chosen) names.insert(view.name_of(*item));
  std::erase_if(sequence.participants, [&](const Node& node) {
    return !names.contains(node.id) && !names.contains(node.frame);
  });
  sequence.mend();
  return to_mermaid(sequence, view.title());
}

}  // namespace vc::drawing
