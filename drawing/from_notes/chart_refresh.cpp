#include "drawing/from_notes/chart_refresh.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text/strings.h"
#include "drawing/edit/charts/chart_edits.h"
#include "drawing/edit/charts/painter.h"
#include "drawing/edit/charts/sequence_editor.h"
#include "drawing/from_notes/identity.h"
#include "drawing/model/chart.h"

namespace vc::drawing {
namespace {

// What the notes last said of an item: a digest of each field that a person may change too.
std::string chart_source_tag(const Node& node, std::size_t place) {
  return fmt::format("{} {} {} {}", short_digest(node.text()), name_in(kNodeShapes, node.shape),
                     short_digest(node.link), place);
}

std::string chart_source_tag(const Step& step) {
  return short_digest(
      fmt::format("{} {} {} {}", step.label, step.word, step.color, static_cast<int>(step.line)));
}

std::string chart_source_tag(const Frame& box) {
  return short_digest(box.label.value_or(box.id) + box.color);
}

std::set<std::string> chart_item_names(const Scene& scene) {
  const GraphView view(scene);
  std::set<std::string> names;
  for (const Element* item : view.items()) {
    if (view.kind_of(*item) != ItemKind::other) names.insert(view.name_of(*item));
  }
  return names;
}

// Without its tag, a tombstone does not count as a person's deletion.
void erase_sourced(const Scene& scene, const std::vector<Element*>& items) {
  for (Element* item : items) item->set_tag(tags::kSource, "");
  erase_with_parts(scene, items);
}

class SequenceMerge {
 public:
  SequenceMerge(Drawing& drawing, const SourceGraph& source)
      : drawing_(drawing), view_(drawing.scene()) {
    const auto* read = source.chart ? std::get_if<Sequence>(&source.chart->content) : nullptr;
    wanted_ = {source.graph.nodes, source.graph.frames,
               read != nullptr ? read->steps : std::vector<Step>()};
    for (std::size_t i = 0; read == nullptr && i < source.graph.edges.size(); ++i) {
      wanted_.steps.push_back({source.graph.edges[i]});
    }
    wanted_.mend();
    wanted_.name_steps(
        [&](std::string_view id) { return view_.find(id) != nullptr && last_said(id).empty(); });
    for (std::size_t i = 0; i < wanted_.participants.size(); ++i) {
      said_[wanted_.participants[i].id] = chart_source_tag(wanted_.participants[i], i);
    }
    for (const Frame& box : wanted_.boxes) said_[box.id] = chart_source_tag(box);
    for (const Step& step : wanted_.steps) {
      if (!step.id.empty()) said_[step.id] = chart_source_tag(step);
    }
  }

  Result<void> run(const std::string& title, LayoutSpacing spacing, Refreshed& result) {
    result.kept_out = leave_deleted_out();
    SequenceEditor editor(drawing_);
    const Sequence drawn = editor.sequence();
    GraphPatch patch = changed_participants(drawn);
    keep_drawn_order(drawn);
    keep_drawn_looks(drawn);
    keep_additions(drawn);
    editor.set_title(title);
    editor.set_spacing(spacing);
    VC_CHECK(editor.update(patch));
    VC_CHECK(editor.replace(wanted_));
    VC_TRY(result.warnings, editor.finish());
    record_sources();
    return {};
  }

 private:
  std::string_view last_said(std::string_view id) const {
    const Element* element = view_.find(id);
    return element != nullptr ? element->tag(tags::kSource) : "";
  }

  std::size_t leave_deleted_out() {
    if (!holds_chart(drawing_.scene())) return 0;
    std::set<std::string> deleted;
    for (const Element* element : drawing_.scene().all()) {
      const auto said = said_.find(std::string(element->tag(tags::kName)));
      if (element->is_live() || said == said_.end() || view_.find(said->first) != nullptr) continue;
      const std::string_view last = element->tag(tags::kSource);
      const bool was_participant = element->tag(tags::kRole) == tags::kParticipantRole;
      if (!last.empty() && (was_participant || last == said->second)) deleted.insert(said->first);
    }
    std::erase_if(wanted_.participants,
                  [&](const Node& node) { return deleted.contains(node.id); });
    std::erase_if(wanted_.boxes, [&](const Frame& box) { return deleted.contains(box.id); });
    // A block takes its branches and its end along, and an activation its end.
    std::map<std::string, std::vector<bool>> open;
    std::erase_if(wanted_.steps, [&](const Step& step) {
      std::vector<bool>& stack = open[step.from];
      bool goes = deleted.contains(step.id);
      if (step.kind == StepKind::open || step.kind == StepKind::activate) stack.push_back(goes);
      const bool ends = step.kind == StepKind::close || step.kind == StepKind::deactivate;
      if (ends || step.kind == StepKind::branch) goes = goes || stack.back();
      if (ends) stack.pop_back();
      return goes;
    });
    return deleted.size();
  }

  // A field follows the notes if they have changed it, and nobody else has.
  GraphPatch changed_participants(const Sequence& drawn) const {
    GraphPatch patch;
    for (const Node& now : drawn.participants) {
      const auto wanted = std::ranges::find(wanted_.participants, now.id, &Node::id);
      const std::vector<std::string_view> last = split_words(last_said(now.id));
      if (wanted == wanted_.participants.end() || last.size() != 4) continue;
      NodePatch& change = patch.nodes.emplace_back(NodePatch{.id = now.id});
      if (last[0] == short_digest(now.text())) change.label = wanted->text();
      if (last[1] == name_in(kNodeShapes, now.shape) && wanted->shape != now.shape)
        change.shape = wanted->shape;
      if (last[2] != short_digest(wanted->link)) change.link = wanted->link;
    }
    return patch;
  }

  // Unless the notes have changed theirs.
  void keep_drawn_order(const Sequence& drawn) {
    std::vector<Node*> slots;
    std::vector<std::int64_t> last_places;
    for (Node& node : wanted_.participants) {
      const std::vector<std::string_view> last = split_words(last_said(node.id));
      if (last.size() != 4 || std::ranges::count(drawn.participants, node.id, &Node::id) == 0)
        continue;
      slots.push_back(&node);
      last_places.push_back(parse_integer(last.back()).value_or(0));
    }
    if (!std::ranges::is_sorted(last_places)) return;
    std::map<std::string, Node> common;
    for (const Node* node : slots) common[node->id] = *node;
    auto slot = slots.begin();
    for (const Node& node : drawn.participants) {
      if (common.contains(node.id)) **slot++ = common[node.id];
    }
  }

  void keep_drawn_looks(const Sequence& drawn) {
    std::map<std::string_view, const Step*> steps;
    for (const Step& step : drawn.steps) steps[step.id] = &step;
    for (Step& step : wanted_.steps) {
      const Step* now = steps[step.id];
      if (step.id.empty() || now == nullptr || now->kind != step.kind ||
          last_said(step.id) != said_[step.id])
        continue;
      step.label = now->label;
      step.color = now->color;
      step.line = now->line;
      step.heads = now->heads;
    }
    for (Frame& box : wanted_.boxes) {
      const auto now = std::ranges::find(drawn.boxes, box.id, &Frame::id);
      if (now != drawn.boxes.end() && last_said(box.id) == said_[box.id]) box = *now;
    }
  }

  // Each follows what it followed before.
  template <typename Item>
  void keep_added(const std::vector<Item>& drawn, std::vector<Item>& wanted) const {
    auto next = wanted.begin();
    for (const Item& item : drawn) {
      if (item.id.empty()) continue;
      if (const auto same = std::ranges::find(wanted, item.id, &Item::id); same != wanted.end()) {
        next =
            std::find_if(same + 1, wanted.end(), [](const Item& each) { return !each.id.empty(); });
      } else if (last_said(item.id).empty()) {
        next = wanted.insert(next, item) + 1;
      }
    }
  }

  void keep_additions(Sequence drawn) {
    std::erase_if(drawn.steps, [&](const Step& step) {
      return step.kind != StepKind::message && step.kind != StepKind::note &&
             last_said(step.id).empty();
    });
    keep_added(drawn.participants, wanted_.participants);
    keep_added(drawn.boxes, wanted_.boxes);
    keep_added(drawn.steps, wanted_.steps);
  }

  void record_sources() const {
    const GraphView view(drawing_.scene());
    for (Element* element : drawing_.scene().all()) {
      if (!element->is_live() && element->is_changed()) element->set_tag(tags::kSource, "");
    }
    for (const auto& [id, said] : said_) {
      if (Element* element = view.find(id)) element->set_tag(tags::kSource, said);
    }
  }

  Drawing& drawing_;
  GraphView view_;
  Sequence wanted_;
  std::map<std::string, std::string> said_;
};

}  // namespace

Result<Refreshed> refresh_chart(Drawing& drawing, const SourceGraph& source,
                                const LayoutOptions& layout) {
  const Scene& scene = drawing.scene();
  const std::set<std::string> before = chart_item_names(scene);
  const bool is_sequence = !source.chart || std::holds_alternative<Sequence>(source.chart->content);
  // What the notes gave when they were of another kind.
  const GraphView view(scene);
  std::vector<Element*> former = view.items();
  std::erase_if(former, [&](const Element* item) {
    if (!is_chart_item(view, *item)) return !is_from_notes(view, *item);
    return is_sequence == !item->tag(tags::kOrder).empty();
  });
  const ElementStyle style = ElementStyle::of_scene(scene);
  erase_sourced(scene, former);

  Refreshed result;
  if (is_sequence) {
    VC_CHECK(SequenceMerge(drawing, source).run(source.graph.title, layout.spacing, result));
  } else {
    VC_TRY(result.warnings, paint_text_chart(drawing, source, style));
  }
  const std::set<std::string> after = chart_item_names(scene);
  for (Element* item : view.items()) {
    if (!item->tag(tags::kLayout).empty()) item->set_tag(tags::kAsked, layout_tag(source.layout));
  }
  std::ranges::set_difference(after, before, std::back_inserter(result.added));
  std::ranges::set_difference(before, after, std::back_inserter(result.removed));
  return result;
}

void erase_chart_from_notes(const Scene& scene) {
  const GraphView view(scene);
  std::vector<Element*> chart = view.items();
  std::erase_if(chart, [&](const Element* item) { return !is_chart_item(view, *item); });
  if (std::ranges::all_of(chart,
                          [](const Element* item) { return item->tag(tags::kRequest).empty(); }))
    return;
  for (Element* item : chart) item->set_tag(tags::kSource, "");
  erase_chart(scene);
}

}  // namespace vc::drawing
