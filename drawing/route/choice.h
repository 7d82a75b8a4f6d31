// Picks the cheapest of the routes proposed for one edge, and a place on it for the label.
#pragma once

#include <limits>
#include <optional>

#include "drawing/route/surroundings.h"

namespace vc::drawing {

class RouteChoice {
 public:
  explicit RouteChoice(const Surroundings& surroundings) : surroundings_(surroundings) {}

  // Ignores a path that comes within `clearance` of a shape or has no room for the label. On a
  // curve the label stays where the points put it; on other paths it goes where it reads best.
  void propose(ArrowPath path, double clearance, double surcharge = 0);

  [[nodiscard]] const std::optional<ArrowPath>& best() const { return best_; }
  // Whether the best so far costs little more than its length.
  [[nodiscard]] bool is_uncluttered() const { return best_ && uncluttered_; }

 private:
  [[nodiscard]] std::optional<double> label_cost(Point centre) const;
  [[nodiscard]] std::optional<double> place_label(ArrowPath& path) const;

  const Surroundings& surroundings_;
  std::optional<ArrowPath> best_;
  double best_cost_ = std::numeric_limits<double>::max();
  bool uncluttered_ = false;
};

}  // namespace vc::drawing
