#include "drawing/edit/open_edit.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/remedy.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::drawing {

OpenEdit::OpenEdit(Drawing& edited, ImageFinder finder)
    : drawing(edited),
      scene(drawing.scene()),
      view(scene),
      find_image(std::move(finder)),
      style(ElementStyle::of_scene(scene)),
      layout(view.layout()),
      is_blank(scene.live().empty()),
      pending{.moved = drawing.outgrown()} {
  for (const Element* element : scene.live()) {
    const std::int64_t order = parse_integer(element->tag(tags::kOrder)).value_or(-1);
    next_order = std::max(next_order, std::min<std::int64_t>(order, INT32_MAX) + 1);
    notation = std::max(notation, value_in(kNotations, element->tag(tags::kNotation)));
  }
}

void OpenEdit::start_over(DrawingStyle pen) {
  for (Element* element : scene.live()) element->set(field::kIsDeleted, true);
  style = ElementStyle::of_style(pen);
  default_look.reset();
  notation = Notation::flowchart;
  is_blank = true;
  next_order = 0;
  pending = {};
  following.reset();
}

Result<Element*> OpenEdit::create(std::string_view name, ElementType type) {
  if (name.empty()) {
    return Error(Errc::invalid_arguments, "An id is empty.", "Give each node and frame an id.");
  }
  if (view.find(name) != nullptr) {
    return Error(Errc::duplicate_id, fmt::format("The id {} is in use already.", quote(name)),
                 Remedy::edit_drawing, "Nodes, edges and frames each need an id of their own.")
        .with("id", std::string(name));
  }
  Element& element = scene.create(name, type);
  style.apply(element);
  view.add_name(element, name);
  element.set_tag(tags::kOrder, std::to_string(next_order++));
  added.push_back(&element);
  return &element;
}

DefaultLook& OpenEdit::look() {
  if (!default_look) default_look.emplace(scene, view);
  return *default_look;
}

Follower& OpenEdit::follower() {
  if (!following) following.emplace(scene, view);
  return *following;
}

void OpenEdit::warn_of(LayoutOutcome outcome) {
  if (outcome == LayoutOutcome::as_asked) return;
  warn(
      "The nodes are in layers instead: the graph is far from a tree, or its frames cut across the "
      "branches.");
}

}  // namespace vc::drawing
