// What Excalidraw has no element for is put together from several. One of them, the owner, has the
// name, the label and the arrows. The others are its parts, each with a role, and follow it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "drawing/scene/scene.h"

namespace vc::drawing {

namespace role {
// Painted behind their owner, or behind a frame's members.
inline constexpr std::string_view kOutline = "outline";  // of a node whose own shape is unseen
inline constexpr std::string_view kBand = "band";        // behind the label above compartments
inline constexpr std::string_view kBackdrop = "backdrop";
// Painted in front.
inline constexpr std::string_view kHeading = "heading";  // a frame's title
inline constexpr std::string_view kCaption = "caption";  // the label of a chart's mark, beside it
inline constexpr std::string_view kDot = "dot";          // within the ring of a final state
inline constexpr std::string_view kStartLabel = "start";
inline constexpr std::string_view kEndLabel = "end";
inline constexpr std::string_view kTitle = "title";  // of the drawing, and so without an owner
std::string stroke(std::size_t number);              // a further line of a shape
std::string rule(std::size_t compartment);           // the line above it
std::string rows(std::size_t compartment, std::size_t column);

bool is_behind(std::string_view role);
}  // namespace role

// From a frame's corner to its heading.
inline constexpr Point kHeadingInset{12, 8};

// The texts of a compartment, side by side, and the room that they take with their margins.
std::vector<Element*> columns_of(const Scene& scene, const Element& node, std::size_t compartment);
Size compartment_size(const std::vector<Element*>& columns);

// Its label and its parts.
std::vector<Element*> parts_of(const Scene& scene, const Element& owner);
void move_with_parts(const Scene& scene, Element& owner, Point offset);
// Fits the label's place and the parts to the owner's present box. Those of an arrow need the whole
// diagram, and are left to SceneGeometry.
void refit_parts(const Scene& scene, const Element& owner);

// Puts a node, an arrow or a box in a frame or a box, or with null in none. It does not move. What
// a box holds comes along.
void set_frame(const Scene& scene, Element& member, Element* frame);
// Gives the label and the parts their owner's frame and groups.
void share_membership(const Scene& scene, const Element& owner);
// After it has gained or lost parts.
void regroup(const Scene& scene, Element& member);
// Puts a node in this group of the caller's alone, or with "" in none.
void set_outer_group(const Scene& scene, Element& node, std::string_view group);
// The group that holds a node together with its parts, or a box with its members.
std::string own_group(const Element& owner);

// The element that shows a node's or a frame's colour: itself, or one of its parts.
const Element& painted_element(const Scene& scene, const Element& owner);
// What the element is drawn as, by its tag if it still fits that.
NodeShape shape_of(const Scene& scene, const Element& node);

}  // namespace vc::drawing
