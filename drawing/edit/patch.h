// The changes that a caller asks of a graph's items.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "drawing/model/graph.h"

namespace vc::drawing {

// In a patch, an absent field stays as it is and an empty string clears it.
struct NodePatch {
  std::string id{};
  std::optional<std::string> label{};
  std::optional<NodeShape> shape{};
  std::optional<std::string> color{}, link{}, file{}, frame{}, group{};
  std::optional<double> x{}, y{}, width{}, height{};
  std::optional<std::vector<std::vector<std::string>>> compartments{};
  std::optional<FontSize> font_size{};
  std::optional<Alignment> align{};
  std::optional<Place> place{};
};

struct EdgePatch {
  std::string id{};
  std::optional<std::string> from{}, to{}, label{};
  std::optional<LineStyle> line{};
  std::optional<EdgeArrow> arrow{};
  std::optional<std::string> color{};
  std::optional<Arrowhead> start_head{}, end_head{};
  std::optional<std::string> start_label{}, end_label{};
  std::string before{}, after{};

  EdgeHeads applied_to(EdgeHeads heads) const {
    if (arrow) heads = heads.with(*arrow);
    return {start_head.value_or(heads.start), end_head.value_or(heads.end)};
  }
};

struct FramePatch {
  std::string id{};
  std::optional<std::string> label{}, frame{};
  std::optional<double> x{}, y{}, width{}, height{};
  std::optional<std::string> color{};
};

struct GraphPatch {
  std::vector<NodePatch> nodes{};
  std::vector<EdgePatch> edges{};
  std::vector<FramePatch> frames{};
  std::optional<std::string> title{};
};

}  // namespace vc::drawing
