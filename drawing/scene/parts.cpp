#include "drawing/scene/parts.h"

#include <algorithm>
#include <array>

#include "drawing/model/attributes.h"
#include "drawing/scene/labels.h"
#include "drawing/scene/silhouette.h"
#include "drawing/scene/tags.h"

namespace vc::drawing {
namespace {

constexpr double kFrameCornerRadius = 8;  // as Excalidraw draws it
// Round the lines of a compartment.
constexpr Point kRowsInset{12, 7};
constexpr double kColumnGap = 14;

// `points` are measured from the owner's corner before it is turned.
void draw_part(Element* line, const Figure& owner, std::vector<Point> points) {
  if (line == nullptr) return;
  for (Point& point : points) {
    point = rotated(owner.box.corner() + point, owner.box.centre(), owner.angle);
  }
  line->set_path({std::move(points)});
}

void put_part(Element& text, const Figure& owner, Point offset) {
  const Box upright = Box{owner.box.x, owner.box.y, text.size().width, text.size().height};
  const Point centre = rotated(upright.centre() + offset, owner.box.centre(), owner.angle);
  text.set_box(Box::around(centre, upright.size()));
  text.set(field::kAngle, owner.angle);
}

void refit_compartments(const Scene& scene, const Element& node, const Element* label) {
  const Figure figure = node.figure();
  const double width = figure.box.width;
  double y = (label != nullptr ? label->size().height : 0) + (2 * kLabelPadding);
  draw_part(scene.part_of(node, role::kBand), figure, {{}, {width, 0}, {width, y}, {0, y}, {}});
  for (std::size_t i = 0; Element* rule = scene.part_of(node, role::rule(i)); ++i) {
    draw_part(rule, figure, {{0, y}, {width, y}});
    const std::vector<Element*> columns = columns_of(scene, node, i);
    double x = 0;
    for (Element* column : columns) {
      put_part(*column, figure, kRowsInset + Point{x, y});
      x += std::ceil(column->size().width) + kColumnGap;
    }
    y += compartment_size(columns).height;
  }
}

// The groups of the boxes round a member of `frame`, innermost first.
std::vector<std::string> box_groups(const Scene& scene, const Element* frame) {
  std::vector<std::string> groups;
  for (; frame != nullptr && frame->is_box(); frame = scene.frame_of(*frame)) {
    groups.push_back(own_group(*frame));
  }
  return groups;
}

// Its own group, then those of its boxes, then `others`.
void write_groups(const Scene& scene, Element& member, const std::vector<std::string>& others) {
  std::vector<std::string> groups;
  if (!member.is_arrow()) {
    groups = box_groups(scene, scene.frame_of(member));
    if (member.is_box() || !scene.parts(member).empty()) {
      groups.insert(groups.begin(), own_group(member));
    }
  }
  groups.insert(groups.end(), others.begin(), others.end());
  member.set_groups(groups);
  share_membership(scene, member);
}

}  // namespace

std::string role::stroke(std::size_t number) {
  return "stroke" + std::to_string(number);
}

std::string role::rule(std::size_t compartment) {
  return "rule" + std::to_string(compartment);
}

std::string role::rows(std::size_t compartment, std::size_t column) {
  return "rows" + std::to_string(compartment) + "." + std::to_string(column);
}

bool role::is_behind(std::string_view role) {
  return role == kOutline || role == kBand || role == kBackdrop;
}

std::vector<Element*> columns_of(const Scene& scene, const Element& node, std::size_t compartment) {
  std::vector<Element*> columns;
  for (std::size_t column = 0; column < kAttributeColumns; ++column) {
    if (Element* text = scene.part_of(node, role::rows(compartment, column)))
      columns.push_back(text);
  }
  return columns;
}

Size compartment_size(const std::vector<Element*>& columns) {
  Size lines{-kColumnGap, 0};
  for (const Element* column : columns) {
    lines = {lines.width + kColumnGap + std::ceil(column->size().width),
             std::max(lines.height, column->size().height)};
  }
  return {lines.width + (2 * kRowsInset.x), lines.height + (2 * kRowsInset.y)};
}

std::vector<Element*> parts_of(const Scene& scene, const Element& owner) {
  std::vector<Element*> parts = scene.parts(owner);
  if (Element* label = scene.label_of(owner)) parts.push_back(label);
  return parts;
}

void move_with_parts(const Scene& scene, Element& owner, Point offset) {
  owner.move_by(offset);
  for (Element* part : parts_of(scene, owner)) part->move_by(offset);
}

void refit_parts(const Scene& scene, const Element& owner) {
  Element* label = scene.label_of(owner);
  if (label != nullptr) place_label(owner, *label);
  if (owner.is_arrow() || scene.parts(owner).empty()) return;
  const Figure figure = owner.figure();
  if (owner.is_frame()) {
    draw_part(scene.part_of(owner, role::kBackdrop), figure,
              rounded_outline(figure.box.size(), kFrameCornerRadius));
    if (Element* heading = scene.part_of(owner, role::kHeading)) {
      put_part(*heading, figure, kHeadingInset);
    }
    return;
  }
  Silhouette drawn = silhouette(shape_of(scene, owner), figure.box.size(),
                                label != nullptr ? label->size() : Size{});
  if (!drawn.outline.empty()) {
    draw_part(scene.part_of(owner, role::kOutline), figure, std::move(drawn.outline));
  }
  for (std::size_t i = 0; i < drawn.strokes.size(); ++i) {
    draw_part(scene.part_of(owner, role::stroke(i)), figure, std::move(drawn.strokes[i]));
  }
  if (Element* dot = scene.part_of(owner, role::kDot)) {
    const Size half{figure.box.width / 2, figure.box.height / 2};
    std::vector<Point> ring = rounded_outline(half, half.width);
    for (Point& point : ring) point = point + Point{half.width / 2, half.height / 2};
    draw_part(dot, figure, std::move(ring));
  }
  refit_compartments(scene, owner, label);
}

std::string own_group(const Element& owner) {
  return std::string(kOwnGroupPrefix).append(owner.id());
}

void share_membership(const Scene& scene, const Element& owner) {
  const bool holds_parts = owner.type() == ElementType::frame;
  for (Element* part : parts_of(scene, owner)) {
    // A text beside an arrow may reach out of the frame, which would cut it.
    if (owner.is_arrow() && scene.owner_of(*part) != nullptr) continue;
    part->set(field::kFrameId, holds_parts ? owner.id() : owner.get(field::kFrameId));
    part->set_groups(owner.groups());
  }
}

void set_frame(const Scene& scene, Element& member, Element* frame) {
  const bool is_box = frame != nullptr && frame->is_box();
  member.links().box = is_box ? frame : nullptr;
  member.set(field::kFrameId, frame == nullptr ? ""
                              : is_box         ? frame->get(field::kFrameId)
                                               : frame->id());
  regroup(scene, member);
  if (!member.is_box()) return;
  for (Element* held : scene.all()) {
    if (held->links().box == &member && held->is_live()) set_frame(scene, *held, &member);
  }
}

void regroup(const Scene& scene, Element& member) {
  std::vector<std::string> others = member.groups();
  std::erase_if(others,
                [](const std::string& group) { return group.starts_with(kOwnGroupPrefix); });
  write_groups(scene, member, others);
}

void set_outer_group(const Scene& scene, Element& node, std::string_view group) {
  write_groups(scene, node,
               group.empty() ? std::vector<std::string>() : std::vector{std::string(group)});
}

const Element& painted_element(const Scene& scene, const Element& owner) {
  for (const std::string_view role : std::array{role::kOutline, role::kBand, role::kBackdrop}) {
    if (const Element* part = scene.part_of(owner, role)) return *part;
  }
  return owner;  // NOLINT(bugprone-return-const-ref-from-parameter): the scene holds it
}

NodeShape shape_of(const Scene& scene, const Element& node) {
  const NodeShape tagged = value_in(kNodeShapes, node.tag(tags::kShape));
  const NodeShape plain = value_in(kNodeShapes, node.get(field::kTypeName));
  if (element_type(tagged) != node.type()) return plain;
  return has_own_outline(tagged) && scene.part_of(node, role::kOutline) == nullptr ? plain : tagged;
}

}  // namespace vc::drawing
