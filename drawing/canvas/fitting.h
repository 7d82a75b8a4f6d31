// Cuts a graph down to what a canvas can hold.
#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "drawing/canvas/content.h"

namespace vc::drawing {

struct GraphPatch;
struct NodePatch;
class Element;

// Each adds a warning for each sort of thing that is lost. A graph that is fitted already stays as
// it is: its labels, links and colours are those that its cards read back as.
Result<void> fit_to_canvas(Graph& graph, std::vector<std::string>& warnings);
void fit_to_canvas(GraphPatch& patch, std::vector<std::string>& warnings);

// What the patch's label, link and file make of a card. No text is lost for a link.
Result<Card> changed_card(Card card, const NodePatch& patch, std::vector<std::string>& warnings);

// While a canvas is edited, a rectangle without a label stands for each card.
Card card_of(const Element& element);
void store_card(Element& element, const Card& card);

}  // namespace vc::drawing
