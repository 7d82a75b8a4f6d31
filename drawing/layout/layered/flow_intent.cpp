#include "drawing/layout/layered/geometry_plan.h"

namespace vc::drawing {
namespace {

// Neighbouring links of one node that lead to the same other node.
struct Bundle {
  std::size_t far_node;
  std::vector<std::size_t> links;
  bool forward;  // some edge of it follows the flow
  bool is_long;
};

// Reads one side of every node: the links below it, or those above.
class FanReader {
 public:
  FanReader(const LayerScene& scene, bool below, FlowIntent& intent)
      : scene_(scene),
        graph_(scene.graph),
        below_(below),
        intent_(intent),
        is_tree_(graph_.chains.size() < graph_.node_count),
        onward_(graph_.node_count) {}

  void read() {
    for (std::size_t step = 0; step < scene_.rows.size(); ++step) {
      for (const std::size_t block : scene_.rows[below_ ? scene_.rows.size() - 1 - step : step]) {
        if (block < graph_.node_count) read_fan(block);
      }
    }
  }

 private:
  EndIntent& near_end(std::size_t link) {
    return below_ ? intent_.links[link].upper : intent_.links[link].lower;
  }
  [[nodiscard]] std::size_t next_block(std::size_t link) const {
    return below_ ? graph_.links[link].lower : graph_.links[link].upper;
  }

  [[nodiscard]] std::vector<Bundle> bundles_of(std::size_t node) const {
    std::vector<Bundle> bundles;
    for (const std::size_t link : below_ ? graph_.blocks[node].below : graph_.blocks[node].above) {
      const LayerChain& chain = graph_.chains[graph_.links[link].edge];
      const std::size_t far_node = below_ ? chain.lower : chain.upper;
      if (bundles.empty() || bundles.back().far_node != far_node) {
        bundles.push_back({far_node, {}, false, chain.is_long});
      }
      bundles.back().links.push_back(link);
      bundles.back().forward = bundles.back().forward || !chain.reversed;
    }
    return bundles;
  }

  // Parallel edges stand side by side, far enough apart for their labels.
  void spread_bundle(const Bundle& bundle) {
    if (bundle.links.size() < 2 || next_block(bundle.links.front()) < graph_.node_count) return;
    double offset = 0;
    double last_half = -1;
    for (const std::size_t link : bundle.links) {
      const double half = std::ceil(scene_.diagram.edges[graph_.links[link].edge].label.width / 2);
      if (last_half >= 0) offset += std::max(scene_.gaps.lane + 8, last_half + half + kLabelGap);
      last_half = half;
      near_end(link).offset = offset;
    }
    for (const std::size_t link : bundle.links) near_end(link).offset -= std::floor(offset / 2);
  }

  // The bundles that could carry the flow on: forward ones, and short ones if there are any.
  static std::vector<const Bundle*> contenders(const std::vector<Bundle>& bundles) {
    const auto merit = [](const Bundle& bundle) {
      return (bundle.forward ? 2 : 0) + (bundle.is_long ? 0 : 1);
    };
    const int best = merit(*std::ranges::max_element(bundles, {}, merit));
    std::vector<const Bundle*> found;
    for (const Bundle& bundle : bundles) {
      if (merit(bundle) == best) found.push_back(&bundle);
    }
    return found;
  }

  // Nothing if the node had better stand between its two middle branches.
  [[nodiscard]] const Bundle* main_bundle(std::size_t node,
                                          const std::vector<const Bundle*>& branches) const {
    if (branches.size() % 2 == 1) return branches[branches.size() / 2];
    const Bundle* left = branches[(branches.size() / 2) - 1];
    const Bundle* right = branches[branches.size() / 2];
    if (branches.size() > 2) return nullptr;
    // A branch that runs on much further is the main line; at a decision, any further.
    const bool decides = below_ && scene_.figure(node).form == Form::diamond;
    if (below_ && !decides && is_tree_) return nullptr;
    const auto weight = [&](const Bundle* bundle) {
      const LayerBlock& far = graph_.blocks[bundle->far_node];
      const bool only_way = (below_ ? far.above : far.below).size() == bundle->links.size();
      return (2 * onward_[bundle->far_node]) + (only_way ? 1 : 0);
    };
    const int lead = weight(left) - weight(right);
    if (std::abs(lead) < (decides ? 1 : 3)) return nullptr;
    return lead > 0 ? left : right;
  }

  void read_fan(std::size_t node) {
    const std::vector<Bundle> bundles = bundles_of(node);
    if (bundles.empty()) return;
    for (const Bundle& bundle : bundles) {
      spread_bundle(bundle);
      if (bundle.forward) onward_[node] = std::max(onward_[node], onward_[bundle.far_node] + 1);
    }
    const std::vector<const Bundle*> branches = contenders(bundles);
    const Bundle* main = main_bundle(node, branches);
    if (main != nullptr) {
      for (const std::size_t link : main->links) near_end(link).is_main = true;
    } else {
      intent_.straddles.push_back({node,
                                   next_block(branches[(branches.size() / 2) - 1]->links.back()),
                                   next_block(branches[branches.size() / 2]->links.front())});
    }
    // Answers leave a decision by its corners, and edges that loop back go round the outside.
    const bool decides = below_ && scene_.figure(node).form == Form::diamond;
    for (const int flank : {-1, 1}) {
      const Bundle& outer = flank < 0 ? bundles.front() : bundles.back();
      if (&outer == main || outer.links.size() > 1) continue;
      if (decides || (!outer.forward && outer.is_long)) near_end(outer.links.front()).flank = flank;
    }
  }

  const LayerScene& scene_;
  const LayerGraph& graph_;
  bool below_;
  FlowIntent& intent_;
  bool is_tree_;             // so it shows a hierarchy, in which no branch is the main line
  std::vector<int> onward_;  // by node, the longest way on from it on this side
};

}  // namespace

FlowIntent read_flow(const LayerScene& scene) {
  FlowIntent intent{std::vector<LinkIntent>(scene.graph.links.size()), {}};
  FanReader(scene, true, intent).read();
  FanReader(scene, false, intent).read();
  return intent;
}

}  // namespace vc::drawing
