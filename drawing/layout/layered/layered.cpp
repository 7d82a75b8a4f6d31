#include "drawing/layout/arrange/arrange.h"
#include "drawing/layout/known_places.h"
#include "drawing/layout/layered/geometry_plan.h"
#include "drawing/layout/layered/known_order.h"
#include "drawing/layout/layered/restack.h"
#include "drawing/layout/layered/stagger.h"
#include "drawing/route/label_spot.h"
#include "drawing/route/surroundings.h"

namespace vc::drawing {
namespace {

// A row, and the channel under it through which links run sideways.
struct RowBand {
  double height = 0;
  double frames_above = 0;  // the room that frames take before the row and after it
  double frames_below = 0;
  double texts_above = 0;  // the same for the labels at the ends of arrows
  double texts_below = 0;
  std::size_t tracks = 0;
  double top = 0;
  double first_track = 0;
  double track_pitch = 0;

  [[nodiscard]] double middle() const { return top + (height / 2); }
};

// The room that frames inside a frame take before its first row and after its last.
struct FrameRim {
  double above = 0;
  double below = 0;
};

class LayerDrawer {
 public:
  LayerDrawer(Diagram& diagram, const LayerScene& scene)
      : diagram_(diagram),
        scene_(scene),
        graph_(scene.graph),
        bands_(graph_.row_count),
        rims_(graph_.frames.size()) {
    Placement placement = place_blocks(scene);
    x_ = std::move(placement.x);
    ends_ = std::move(placement.ends);
    tracks_ = assign_tracks(graph_, ends_);
  }

  void draw() {
    measure_rows();
    for (const std::size_t frame : frames_inside_out(diagram_)) make_room_for_frame(frame);
    stack_rows();
    for (std::size_t node = 0; node < graph_.node_count; ++node) {
      Box& box = diagram_.nodes[node].figure.box;
      box = Box::around({x_[node], bands_[graph_.blocks[node].top].middle()}, box.size());
    }
    for (std::size_t frame = 0; frame < graph_.frames.size(); ++frame) draw_frame(frame);
    for (std::size_t edge = 0; edge < graph_.chains.size(); ++edge) {
      diagram_.edges[edge].path = {};
      if (!graph_.chains[edge].links.empty()) draw_edge(edge);
    }
  }

 private:
  RowBand& band_above(std::size_t link) {
    return bands_[graph_.blocks[graph_.links[link].upper].bottom];
  }

  void fit_in_row(std::size_t row, double height) {
    bands_[row].height = std::max(bands_[row].height, 2 * std::ceil(height / 2));
  }

  void measure_rows() {
    for (std::size_t node = 0; node < graph_.node_count; ++node) {
      fit_in_row(graph_.blocks[node].top, diagram_.nodes[node].figure.box.height);
    }
    for (std::size_t edge = 0; edge < graph_.chains.size(); ++edge) {
      const LayerChain& chain = graph_.chains[edge];
      fit_in_row(chain.links.empty() ? graph_.blocks[chain.upper].top : chain.label_row,
                 diagram_.edges[edge].label.height);
    }
    for (std::size_t edge = 0; edge < graph_.chains.size(); ++edge) make_room_for_end_labels(edge);
    for (std::size_t link = 0; link < tracks_.size(); ++link) {
      if (tracks_[link] == kNoIndex) continue;
      band_above(link).tracks = std::max(band_above(link).tracks, tracks_[link] + 1);
    }
  }

  void make_room_for_end_labels(std::size_t index) {
    const LayerChain& chain = graph_.chains[index];
    const DiagramEdge& edge = diagram_.edges[index];
    double& below = bands_[graph_.blocks[chain.upper].top].texts_below;
    double& above = bands_[graph_.blocks[chain.lower].top].texts_above;
    below = std::max(below, std::ceil((chain.reversed ? edge.end_label : edge.start_label).height));
    above = std::max(above, std::ceil((chain.reversed ? edge.start_label : edge.end_label).height));
  }

  void make_room_for_frame(std::size_t frame) {
    const LayerBlock& wall = graph_.blocks[graph_.left_wall(frame)];
    const DiagramFrame& drawn = diagram_.frames[frame];
    const auto room = [&](LayoutDirection title_side) {
      return kFramePadding + (scene_.direction == title_side ? drawn.title_strip() : 0);
    };
    const double above = rims_[frame].above + room(LayoutDirection::down);
    const double below = rims_[frame].below + room(LayoutDirection::up);
    bands_[wall.top].frames_above = std::max(bands_[wall.top].frames_above, above);
    bands_[wall.bottom].frames_below = std::max(bands_[wall.bottom].frames_below, below);
    if (drawn.parent) {
      const LayerBlock& outer = graph_.blocks[graph_.left_wall(*drawn.parent)];
      FrameRim& rim = rims_[*drawn.parent];
      if (outer.top == wall.top) rim.above = std::max(rim.above, above);
      if (outer.bottom == wall.bottom) rim.below = std::max(rim.below, below);
    }
    if (!is_sideways(scene_.direction)) return;
    // The title runs along the rows.
    double lacking = drawn.least_width() - above - below;
    for (std::size_t row = wall.top + 1; row <= wall.bottom; ++row) {
      lacking -= bands_[row].height + (scene_.gaps.rank / 2);
    }
    fit_in_row(wall.top, lacking);
  }

  // The least distance from a row, or from the frames round it, to the nearest track.
  [[nodiscard]] double track_margin(std::size_t row, double frames, double from_nodes) const {
    return graph_.is_label_row[row] || frames > 0 ? 18 : from_nodes;
  }

  void stack_rows() {
    constexpr double kTextMargin = 18;
    constexpr std::size_t kMostTracksAtFullPitch = 12;
    for (std::size_t row = 0; row + 1 < bands_.size(); ++row) {
      RowBand& band = bands_[row];
      RowBand& next = bands_[row + 1];
      const double frames = band.frames_below + next.frames_above;
      const bool by_labels = graph_.is_label_row[row] || graph_.is_label_row[row + 1];
      double room = by_labels ? (scene_.gaps.rank / 2) + 4 : scene_.gaps.rank;
      if (frames > 0) room = std::max(by_labels ? 14 : scene_.gaps.node, room - frames);
      room += 2 * std::ceil((band.texts_below + next.texts_above) / 4);
      const double start = band.top + band.height + band.frames_below;
      if (band.tracks > 0) {
        band.track_pitch = band.tracks > kMostTracksAtFullPitch ? 10 : scene_.gaps.lane - 6;
        const double lead =
            std::max(track_margin(row, band.frames_below, 30), band.texts_below + kTextMargin);
        const double needed =
            lead + (band.track_pitch * static_cast<double>(band.tracks - 1)) +
            std::max(track_margin(row + 1, next.frames_above, 42), next.texts_above + kTextMargin);
        room = std::max(room, needed);
        band.first_track = start + lead + std::floor((room - needed) / 2);
      }
      next.top = start + room + next.frames_above;
    }
  }

  void draw_frame(std::size_t frame) {
    const LayerBlock& wall = graph_.blocks[graph_.left_wall(frame)];
    const RowBand& last = bands_[wall.bottom];
    DiagramFrame& drawn = diagram_.frames[frame];
    const auto title = [&](bool is_on_this_side) {
      return is_on_this_side && drawn.title_inside ? drawn.title_strip() : 0;
    };
    const double above = rims_[frame].above + title(scene_.direction == LayoutDirection::down);
    const double below = rims_[frame].below + title(scene_.direction == LayoutDirection::up);
    drawn.box = Box::spanning(
        {x_[graph_.left_wall(frame)] - title(is_sideways(scene_.direction)),
         bands_[wall.top].top - kFramePadding - above},
        {x_[graph_.right_wall(frame)], last.top + last.height + kFramePadding + below});
  }

  // From the node's outline to the upright line of its link; `onward` is 1 for down, -1 for up.
  [[nodiscard]] std::vector<Point> departure(std::size_t node, const LinkEnd& end,
                                             double onward) const {
    const Figure& figure = diagram_.nodes[node].figure;
    const Point centre = figure.box.centre();
    if (end.flank == 0) return {arrow_end(figure, {end.x, centre.y}, {0, onward})};
    const double y = centre.y + end.lift;
    return {arrow_end(figure, {centre.x, y}, {static_cast<double>(end.flank), 0}), {end.x, y}};
  }

  void draw_edge(std::size_t index) {
    const LayerChain& chain = graph_.chains[index];
    std::vector<Point> points = departure(chain.upper, ends_[chain.links.front()].upper, 1);
    for (const std::size_t link : chain.links) {
      if (tracks_[link] == kNoIndex) continue;
      const RowBand& band = band_above(link);
      const double y = band.first_track + (band.track_pitch * static_cast<double>(tracks_[link]));
      points.insert(points.end(), {{ends_[link].upper.x, y}, {ends_[link].lower.x, y}});
    }
    const std::vector<Point> arrival = departure(chain.lower, ends_[chain.links.back()].lower, -1);
    points.insert(points.end(), arrival.rbegin(), arrival.rend());
    if (chain.reversed) std::ranges::reverse(points);

    ArrowPath& path = diagram_.edges[index].path = {corners_of(points), PathStyle::elbow};
    if (chain.label_block == kNoIndex) return;
    centre_label_at(path, {x_[chain.label_block], bands_[chain.label_row].middle()});
  }

  Diagram& diagram_;
  const LayerScene& scene_;
  const LayerGraph& graph_;
  std::vector<RowBand> bands_;
  std::vector<FrameRim> rims_;
  std::vector<double> x_;
  std::vector<LinkEnds> ends_;
  std::vector<std::size_t> tracks_;
};

// `widest` is 0 for any width.
Diagram drawn_in_layers(Diagram diagram, const LayerGraph& graph, const LayoutJob& job,
                        double widest) {
  const LayerScene scene{diagram,
                         graph,
                         graph.rows(graph.order),
                         gaps_for(job.spacing),
                         job.direction,
                         loop_rooms_of(diagram),
                         job.progress,
                         widest,
                         job.may_reorder ? std::vector<KnownGap>() : known_gaps(diagram)};
  LayerDrawer(diagram, scene).draw();
  return diagram;
}

// Draws the blocks closer, and staggers ever more ranks, until it is no wider than the page.
Diagram squeezed_in_layers(const Diagram& diagram, const LayerGraph& graph, const LayoutJob& job) {
  Diagram best;
  double least = std::numeric_limits<double>::max();
  std::size_t rows = 0;
  for (const double share : {1.0, 0.8, 0.6, 0.45, 0.3}) {
    LayerGraph staggered = graph;
    stagger_rows(staggered, diagram, share * job.page, gaps_for(job.spacing).node);
    if (std::exchange(rows, staggered.row_count) == staggered.row_count) continue;
    Diagram drawn = drawn_in_layers(diagram, staggered, job, job.page);
    const Box bounds = bounds_of(drawn);
    if (const double longest = std::max(bounds.width, bounds.height); longest < least) {
      least = longest;
      best = std::move(drawn);
    }
    if (bounds.width <= std::max(job.page, bounds.height)) break;
  }
  return best;
}

LayerGraph ordered_layers(const Diagram& diagram, const LayoutJob& job) {
  LayerGraph graph = build_layers(diagram, rank_nodes(diagram));
  if (has_familiar_nodes(diagram)) {
    order_as_known(graph, diagram, job.may_reorder);
  } else {
    order_layers(graph, job.progress);
    restack_layers(graph, diagram, job.progress);
  }
  add_label_rows(graph, diagram);
  return graph;
}

}  // namespace

LayoutOutcome arrange_layers(Diagram& diagram, const LayoutJob& job, Staggering staggering,
                             std::optional<LayerGraph>& layers) {
  if (!layers) layers = ordered_layers(diagram, job);
  if (job.progress.cancelled()) return LayoutOutcome::as_asked;
  diagram = staggering == Staggering::never ? drawn_in_layers(std::move(diagram), *layers, job, 0)
                                            : squeezed_in_layers(diagram, *layers, job);
  return LayoutOutcome::as_asked;
}

void arrange_layered(Diagram& diagram, const LayoutJob& job) {
  arrange_flow(diagram, job, arrange_layers);
}

}  // namespace vc::drawing
