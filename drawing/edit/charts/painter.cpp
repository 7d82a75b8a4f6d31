#include "drawing/edit/charts/painter.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/limits.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/edit/editor.h"
#include "drawing/edit/link_text.h"
#include "drawing/edit/part_writer.h"
#include "drawing/edit/title.h"
#include "drawing/edit/tombstones.h"
#include "drawing/scene/labels.h"
#include "drawing/scene/parts.h"

namespace vc::drawing {
namespace {

static_assert(kCaptionPart == role::kCaption);

ElementType mark_type(MarkForm form) {
  using enum ElementType;
  // In the order of MarkForm.
  constexpr ElementType kTypes[] = {rectangle, ellipse, diamond, line, line, arrow, text};
  return kTypes[static_cast<std::size_t>(form)];
}

std::string style_digest(const Mark& mark) {
  const MarkStyle& style = mark.style;
  return derived_id(fmt::format("{} {} {} {} {} {} {} {}", style.stroke, style.fill, style.ink,
                                style.width, static_cast<int>(style.line), style.is_rounded,
                                mark.font_size, static_cast<int>(mark.align)));
}

// The element and all that belongs to it, from back to front.
void append_whole(const Scene& scene, Element& owner, std::vector<Element*>& elements) {
  const std::vector<Element*> parts = scene.parts(owner);
  const auto is_behind = [](const Element* part) {
    return role::is_behind(part->tag(tags::kPart));
  };
  std::ranges::copy_if(parts, std::back_inserter(elements), is_behind);
  elements.push_back(&owner);
  if (Element* label = scene.label_of(owner)) elements.push_back(label);
  for (Element* part : parts) {
    if (!is_behind(part)) append_whole(scene, *part, elements);
  }
}

class Painter {
 public:
  Painter(Drawing& drawing, GraphView& view, const ElementStyle& style)
      : drawing_(drawing), scene_(drawing.scene()), view_(view), style_(style) {
    for (const Element* element : scene_.live()) before_.emplace(element, element->box());
  }

  Result<std::vector<std::string>> paint(const Plate& plate) {
    for (const Mark& mark : plate) {
      if (mark.part.empty()) VC_CHECK(paint_item(mark));
    }
    for (const Mark& mark : plate) {
      if (!mark.part.empty()) VC_CHECK(paint_part(mark));
    }
    erase_stale();
    std::vector<Element*> stack;
    for (const Mark& mark : plate) {
      Element& element = *painted_.at(mark.key());
      if (mark.form == MarkForm::arrow) bind(element, mark);
      if (!mark.part.empty()) continue;
      group(element, mark);
      append_whole(scene_, element, stack);
    }
    scene_.restack(stack);
    if (scene_.all().size() > limits::kDrawingElements) {
      return limit_error("The drawing", counted(limits::kDrawingElements, "element"), "Split it.");
    }
    return respect_others({stack.begin(), stack.end()});
  }

 private:
  Result<void> paint_item(const Mark& mark) {
    Element* element = view_.find(mark.item);
    if (element != nullptr && element->tag(tags::kRole) == tags::kParticipantRole) {
      painted_[mark.key()] = element;
      // Its other parts are about to be placed themselves.
      const Point offset = mark.box.corner() - element->box().corner();
      if (offset != Point{}) move_with_parts(scene_, *element, offset);
      return {};
    }
    if (element != nullptr && element->tag(tags::kMark).empty()) {
      return Error(Errc::duplicate_id,
                   fmt::format("The id {} is in use already.", quote(mark.item)),
                   "Delete what has that id, or draw to another path.")
          .with("id", mark.item);
    }
    if (element != nullptr && element->type() != mark_type(mark.form)) {
      erase_with_parts(scene_, {std::exchange(element, nullptr)});
    }
    if (element == nullptr) {
      element = &scene_.create(mark.item, mark_type(mark.form));
      view_.add_name(*element, mark.item);
    }
    if (mark.is_node) element->set_tag(tags::kRole, tags::kNodeRole);
    return write(*element, mark);
  }

  Result<void> paint_part(const Mark& mark) {
    Element& owner = *painted_.at(mark.item);
    Element* part = scene_.part_of(owner, mark.part);
    return write(
        part != nullptr ? *part : scene_.create_part(owner, mark.part, mark_type(mark.form)), mark);
  }

  void restyle(Element& element, const Mark& mark) const {
    const MarkStyle& style = mark.style;
    style_.apply(element);
    if (element.is_text()) {
      element.set(field::kStrokeColor, style.ink);
      element.set(field::kFontSize, mark.font_size);
      element.set(field::kTextAlign, mark.align);
      if (mark.form == MarkForm::text) element.set(field::kVerticalAlign, Alignment::start);
      return;
    }
    element.set(field::kStrokeColor, style.stroke);
    element.set(field::kBackgroundColor, style.fill);
    element.set(field::kStrokeWidth, style.line == LineStyle::thick ? kThickStroke : style.width);
    element.set(field::kStrokeStyle, style.line);
    if (style.is_ruled) element.set(field::kRoughness, 0);
    element.set_roundness(style.is_rounded && mark.form == MarkForm::rectangle ? 3 : 0);
  }

  Result<void> write(Element& element, const Mark& mark) {
    painted_[mark.key()] = &element;
    const std::string digest = style_digest(mark);
    const bool is_restyled = element.tag(tags::kMark) != digest;
    if (is_restyled) restyle(element, mark);
    element.set_tag(tags::kMark, digest);
    element.set(field::kAngle, mark.angle);
    if (!mark.link.empty()) {
      VC_TRY(const std::string link, element_link(mark.link));
      element.set(field::kLink, link);
    }
    if (element.is_text()) return write_text(element, mark);
    if (element.is_shape()) {
      element.set_box(mark.box);
      return write_label(element, mark, is_restyled);
    }
    const Box& box = mark.box;
    const std::vector<Point> corners{box.corner(),
                                     {box.right(), box.y},
                                     {box.right(), box.bottom()},
                                     {box.x, box.bottom()},
                                     box.corner()};
    element.set_path({mark.form == MarkForm::panel ? corners : mark.points});
    if (element.is_arrow() && element.heads() != mark.heads) element.set_heads(mark.heads);
    return {};
  }

  Result<void> write_text(Element& text, const Mark& mark) {
    VC_TRY(const std::string words, storable_label(mark.text));
    // Excalidraw drops an empty text.
    if (words != raw_text(text) || words.empty())
      drawing_.set_words(text, words.empty() ? " " : words);
    VC_CHECK(wrap_text(text, mark.box.width));
    const bool wraps = text.get(field::kText) != unwrapped_text(text);
    text.set(field::kAutoResize, !wraps);
    const double width = std::max(wraps ? mark.box.width : 0, text.get(field::kWidth));
    const double share = static_cast<int>(mark.align) / 2.0;
    text.set_box({mark.box.x + ((mark.box.width - width) * share), mark.box.y, width,
                  text.get(field::kHeight)});
    return {};
  }

  Result<void> write_label(Element& shape, const Mark& mark, bool is_restyled) {
    VC_TRY(const std::string words, storable_label(mark.text));
    Element* label = scene_.label_of(shape);
    if (words.empty()) {
      // On a shape that never has one, it is a person's.
      if (label != nullptr && !label->tag(tags::kMark).empty()) leave_tombstones(scene_, {label});
      return scene_.label_of(shape) != nullptr ? fit_text(scene_, *label) : Result<void>();
    }
    if (label == nullptr) {
      label = &scene_.create(fmt::format("label\n{}", shape.id()), ElementType::text);
      label->set(field::kContainerId, shape.id());
      label->set_tag(tags::kMark, "label");
      shape.list(label->id(), "text");
      is_restyled = true;
    }
    if (is_restyled) restyle(*label, mark);
    if (words != raw_text(*label)) drawing_.set_words(*label, words);
    VC_CHECK(grow_to_hold(shape, *label));
    return {};
  }

  void bind(Element& arrow, const Mark& mark) const {
    Element& from = *painted_.at(mark.from);
    Element& to = *painted_.at(mark.to);
    for (const auto& [end, target] : {std::pair(ArrowEnd::start, &from), {ArrowEnd::end, &to}}) {
      Element* old = scene_.target_of(arrow, end);
      if (old != nullptr && old != &from && old != &to) old->unlist(arrow.id());
      arrow.set_binding(end, binding_to(*target, {mark.points}, end));
      target->list(arrow.id(), "arrow");
    }
  }

  // Groups that a person has put it in stay.
  void group(Element& item, const Mark& mark) const {
    const Element& leader = mark.group.empty() ? item : *painted_.at(mark.group);
    std::vector<std::string> groups = leader.groups();
    const bool is_alone = &leader == &item && scene_.parts(item).empty();
    if (!mark.group.empty() && !is_alone && !std::ranges::count(groups, own_group(leader))) {
      groups.insert(groups.begin(), own_group(leader));
    }
    std::vector<Element*> members;
    append_whole(scene_, item, members);
    for (Element* member : members) member->set_groups(groups);
  }

  void erase_stale() const {
    std::unordered_set<const Element*> kept;
    for (const auto& [key, element] : painted_) kept.insert(element);
    std::vector<Element*> stale;
    for (Element* element : scene_.live()) {
      if (kept.contains(element)) continue;
      const Element* owner = scene_.find_even_deleted(element->tag(tags::kOwner));
      const bool is_stale_part =
          !element->tag(tags::kMark).empty() && owner != nullptr &&
          (!owner->is_live() || (kept.contains(owner) && scene_.owner_of(*element) == owner));
      if (is_stale_part || is_chart_item(view_, *element)) stale.push_back(element);
    }
    erase_with_parts(scene_, stale);
  }

  // The end of someone's arrow goes along with what it is bound to. A lifeline only grows longer.
  Result<void> follow_chart(Element& arrow, const std::unordered_set<const Element*>& ours) const {
    for (const ArrowEnd end : {ArrowEnd::start, ArrowEnd::end}) {
      const Element* target = scene_.target_of(arrow, end);
      const auto was = before_.find(target);
      ArrowPath path = arrow.path();
      if (!ours.contains(target) || was == before_.end() || was->second == target->box() ||
          path.points.size() < 2) {
        continue;
      }
      Point& tip = end == ArrowEnd::start ? path.points.front() : path.points.back();
      const Point offset = target->box().corner() - was->second.corner();
      if (offset != Point{}) {
        tip = tip + offset;
        if (path.style == PathStyle::elbow) path.style = PathStyle::sharp;
        arrow.set_path(path);
        if (Element* label = scene_.label_of(arrow)) VC_CHECK(fit_text(scene_, *label));
      }
      arrow.set_binding(end, binding_to(*target, path, end));
    }
    return {};
  }

  Result<std::vector<std::string>> respect_others(
      const std::unordered_set<const Element*>& ours) const {
    std::vector<std::pair<Box, std::optional<Box>>> moved;  // now and before
    for (const Element* element : ours) {
      const auto was = before_.find(element);
      const bool is_solid =
          element->is_text() || element->is_arrow() || scene_.label_of(*element) != nullptr;
      if (!is_solid || (was != before_.end() && was->second == element->box())) continue;
      moved.emplace_back(element->box().grown(1),
                         was == before_.end() ? std::nullopt : std::optional(was->second.grown(1)));
    }
    std::vector<std::string> warnings;
    for (Element* item : view_.items()) {
      if (ours.contains(item)) continue;
      if (item->is_arrow()) VC_CHECK(follow_chart(*item, ours));
      const Box box = item->box();
      const auto is_newly_covered = [&](const auto& change) {
        return change.first.overlaps(box) && !box.holds(change.first.grown(20)) &&
               !(change.second && change.second->overlaps(box));
      };
      if (std::ranges::any_of(moved, is_newly_covered)) {
        warnings.push_back(fmt::format("The diagram now overlaps {}, which has not moved.",
                                       quote(view_.name_of(*item))));
      }
    }
    return warnings;
  }

  Drawing& drawing_;
  Scene& scene_;
  GraphView& view_;
  const ElementStyle& style_;
  std::unordered_map<const Element*, Box> before_;
  std::unordered_map<std::string, Element*> painted_;  // by the key of its mark
};

}  // namespace

Result<std::vector<std::string>> paint_plate(Drawing& drawing, GraphView& view, const Plate& plate,
                                             const std::string& title, const ElementStyle& style) {
  VC_TRY(std::vector<std::string> warnings, Painter(drawing, view, style).paint(plate));
  if (title != view.title()) VC_CHECK(Editor(drawing).update({.title = title}));
  place_title(drawing.scene());
  return warnings;
}

bool is_chart_item(const GraphView& view, const Element& element) {
  if (element.tag(tags::kRole) == tags::kParticipantRole && element.tag(tags::kName).empty())
    return true;
  const bool is_tagged = !element.tag(tags::kMark).empty() || !element.tag(tags::kRole).empty();
  return is_tagged && view.find(element.tag(tags::kName)) == &element;
}

void erase_with_parts(const Scene& scene, const std::vector<Element*>& items) {
  std::vector<Element*> all;
  for (Element* item : items) append_whole(scene, *item, all);
  if (!all.empty()) leave_tombstones(scene, all);
}

}  // namespace vc::drawing
