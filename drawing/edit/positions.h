// Takes down where a caller wants a node or a frame, and in what. fitting_in.h makes the room.
#pragma once

#include "drawing/edit/open_edit.h"

namespace vc::drawing {

// Notes on a node of ours which layout put it where it is now.
void record_placement(Element& node, const LayoutOptions& layout);
// Whether it is still there.
bool is_where_placed(const Element& node);
// Whether it is part of a piece that a person put together.
bool is_composed(OpenEdit& edit, const Element& node);
void join_frame(OpenEdit& edit, Element& node, Element* frame);
// A frame or any shape; null for "".
Result<Element*> container_named(const OpenEdit& edit, std::string_view name,
                                 std::string_view node);
Result<void> write_container(OpenEdit& edit, Element& node, const NodePatch& patch, bool is_fresh);
Result<void> write_membership(OpenEdit& edit, Element& node, const NodePatch& patch, bool is_fresh);
void write_position(OpenEdit& edit, Element& node, const NodePatch& patch, const Figure& before);
Result<void> ask_for_box(OpenEdit& edit, Element& frame, const FramePatch& patch);
Result<void> ask_for_place(OpenEdit& edit, Element& node, const NodePatch& patch);

}  // namespace vc::drawing
