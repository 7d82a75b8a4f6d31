// Writes the labels, colours and parts of nodes, edges and frames, and the drawing's title.
#pragma once

#include "drawing/edit/open_edit.h"

namespace vc::drawing {

// As the file will hold it; empty if there is nothing to see.
Result<std::string> storable_label(std::string_view label);
Result<void> write_label(OpenEdit& edit, Element& container, std::string_view label);
Result<void> write_color(OpenEdit& edit, Element& element, std::string_view color);
Element& line_part(OpenEdit& edit, Element& owner, std::string_view role);
// Null if there is nothing to show.
Result<Element*> write_text_part(OpenEdit& edit, Element& owner, std::string_view role,
                                 std::string_view given, double font_size);
// Gives the node the parts of this shape and these compartments, and no others.
Result<void> write_form(OpenEdit& edit, Element& node, NodeShape shape,
                        const std::vector<std::vector<std::string>>& compartments);
// The label's size and alignment. The lines of compartments stay in proportion to it.
Result<void> write_lettering(OpenEdit& edit, Element& node, const NodePatch& patch, bool is_formed);
Result<void> write_end_labels(OpenEdit& edit, Element& arrow, const EdgePatch& patch);
Result<void> write_title(OpenEdit& edit, std::string_view title);

// A new ellipse without a label is a state diagram's final state, which UML draws as a ringed dot.
void write_final_dot(OpenEdit& edit, Element& node, bool is_fresh);

}  // namespace vc::drawing
