#include "drawing/model/graph.h"

namespace vc::drawing {

EdgeArrow EdgeHeads::arrow() const {
  if (start == Arrowhead::none) return end == Arrowhead::none ? EdgeArrow::none : EdgeArrow::end;
  return end == Arrowhead::none ? EdgeArrow::start : EdgeArrow::both;
}

EdgeHeads EdgeHeads::with(EdgeArrow arrow) const {
  const auto head = [&](Arrowhead now, EdgeArrow alone) {
    if (arrow != alone && arrow != EdgeArrow::both) return Arrowhead::none;
    return now == Arrowhead::none ? Arrowhead::arrow : now;
  };
  return {head(start, EdgeArrow::start), head(end, EdgeArrow::end)};
}

std::string Node::text() const {
  std::string all = label.value_or(id);
  for (const std::vector<std::string>& lines : compartments) {
    for (const std::string& line : lines) all.append("\n").append(line);
  }
  return all;
}

}  // namespace vc::drawing
