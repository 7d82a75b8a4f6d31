// One element of a scene, for editing and for rendering. It holds the JSON as it was read, unknown
// fields included, and knows whether it has changed since. Reads give Excalidraw's default for a
// missing or odd field, and every number is finite and within reason.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.h"
#include "drawing/geometry/arrow_path.h"
#include "drawing/scene/fields.h"

namespace vc::drawing {

enum class ArrowEnd : std::uint8_t { start, end };

// The field that holds the binding of this end.
std::string_view binding_key(ArrowEnd end);

// Both of Excalidraw's ways to say where an arrow meets a shape, so that every version follows.
struct Binding {
  std::string element_id;
  double focus = 0;
  double gap = 0;
  Point fixed_point{};
};

struct BoundElement {
  std::string id;
  std::string type;  // "text" or "arrow"

  bool operator==(const BoundElement&) const = default;
};

class Element;

// What a scene knows of an element beyond its JSON. Ask the scene, which leaves out the deleted.
struct ElementLinks {
  Element* owner = nullptr;
  Element* box = nullptr;
  std::vector<Element*> parts{};
};

// Begins the ids of the groups that hold a node's parts or a box's members together.
inline constexpr std::string_view kOwnGroupPrefix = "whole-";

// To the nearest 1/`steps`, and without a fraction if it is whole.
Json rounded_number(double value, double steps = 100);

// A view that a getter returns lasts until the element next changes. A setter that would change
// nothing does nothing.
class Element {
 public:
  explicit Element(Json&& stored);
  // A new element with every field that its type needs. Its seed derives from its id.
  Element(std::string_view id, ElementType type);
  Element(const Element&) = delete;
  Element& operator=(const Element&) = delete;
  ~Element();

  const Json& json() const { return *json_; }

  std::string_view id() const { return get(field::kId); }
  ElementType type() const { return value_in(kElementTypes, get(field::kTypeName)); }
  bool is_live() const { return !get(field::kIsDeleted); }
  bool is_text() const { return get(field::kTypeName) == "text"; }
  bool is_arrow() const { return get(field::kTypeName) == "arrow"; }
  bool is_image() const { return get(field::kTypeName) == "image"; }
  // Excalidraw's frames do not nest, so one with a parent is a box: a labelled rectangle.
  bool is_frame() const { return type() == ElementType::frame || is_box(); }
  bool is_box() const;
  // A rectangle, ellipse or diamond that is no box.
  bool is_shape() const;
  // An arrow or a line.
  bool is_linear() const;
  bool has_points() const { return is_linear() || type() == ElementType::freedraw; }

  bool has(const Field& which) const;  // and it is not null
  // As it stands in the file, if it is a number.
  std::optional<double> stored(const NumberField& which) const;
  std::string_view get(const TextField& which) const;
  double get(const NumberField& which) const;
  bool get(const FlagField& which) const;
  template <typename Enum>
  Enum get(const ChoiceField<Enum>& which) const {
    return value_in(which.names, get(TextField{{which.key}}));
  }

  void set(const TextField& which, std::string_view value);
  // Rounds to two decimals.
  void set(const NumberField& which, double value);
  void set(const FlagField& which, bool value);
  template <typename Enum>
  void set(const ChoiceField<Enum>& which, Enum value) {
    set(TextField{{which.key}}, name_in(which.names, value));
  }
  void erase(const Field& which);

  // As they were asked for, and as the file has them.
  EdgeHeads heads() const;
  EdgeHeads drawn_heads() const;
  void set_heads(EdgeHeads wanted);
  // Absent if its corners are sharp.
  std::optional<double> largest_corner_radius() const;
  // 0 for sharp corners. A rectangle's `radius` is Excalidraw's usual one if 0.
  void set_roundness(int type, int radius = 0);
  // Never 0, which to Excalidraw means "random".
  std::uint32_t seed() const;
  // For each point of a freehand stroke; none if they are to be simulated.
  std::vector<double> pressures() const;
  // Of an image: -1 where it is mirrored, and the part that shows, in fractions of it.
  Point flip() const;
  Box crop() const;
  void uncrop();
  std::string_view frame_title() const;

  // Before rotation. For an element with points, the box round them.
  Box box() const;
  Figure figure() const;
  Size size() const;
  void set_box(const Box& box);
  void move_by(Point offset);
  // Its top left, or its first point; and its points as seen from there.
  Point origin() const;
  std::vector<Point> points() const;

  // In scene coordinates, with any rotation applied.
  ArrowPath path() const;
  void set_path(const ArrowPath& path);
  // The id of the element that this end is bound to, or nothing.
  std::string_view bound_to(ArrowEnd end) const;
  bool has_fixed_point(ArrowEnd end) const;
  void set_binding(ArrowEnd end, const std::optional<Binding>& binding);
  // Changes only which element the binding names.
  void retarget(ArrowEnd end, std::string_view id);

  std::vector<BoundElement> bound_elements() const;
  bool lists(std::string_view id) const;
  void set_bound_elements(const std::vector<BoundElement>& bound);
  void list(std::string_view id, std::string_view type);
  void unlist(std::string_view id);

  // Innermost first.
  std::vector<std::string> groups() const;
  void set_groups(const std::vector<std::string>& groups);
  // The last of those that a person or a caller made.
  std::string outer_group() const;

  ElementLinks& links() { return links_; }
  const ElementLinks& links() const { return links_; }

  // Our own notes on the element, kept in `customData`. An empty value removes one.
  std::string_view tag(std::string_view key) const;
  void set_tag(std::string_view key, std::string_view value);

  // Starts afresh as a live element of `type`, keeping the id, the place in the order and the
  // version, so that the result counts as a later state of this one.
  void renew(ElementType type);

  // The same, but it also keeps its box, link, frame, groups, arrows and `customData`.
  void convert(ElementType type);

  // Takes these fields in place of its own, but keeps its version.
  void restore(Json&& fields);
  // Has its next version be above that of `other` too.
  void outdate(const Element& other);

  bool is_new() const { return is_new_; }
  bool is_changed() const;
  // Whether it was read as deleted, and has been made anew.
  bool is_revived() const { return is_revived_; }
  // Whether it is in another frame or group than it was read in.
  bool is_regrouped() const;
  // Raises the version of a changed element, after which it counts as unchanged.
  void stamp(double updated);

 private:
  Json& edit();
  bool mentions(const Field& which) const;
  void set_json(std::string_view key, Json value);

  std::unique_ptr<Json> json_;
  std::unique_ptr<Json> original_;  // copied at the first change
  ElementLinks links_;
  bool is_new_ = false;
  bool is_revived_ = false;
};

}  // namespace vc::drawing
