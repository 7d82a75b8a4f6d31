#include "drawing/geometry/spatial_index.h"

namespace vc::drawing {
namespace {

constexpr double kCellSize = 256;
constexpr double kMostCells = 1024;

std::int64_t cell_of(double coordinate) {
  constexpr double kLimit = 1e9;
  const double cell = std::floor(coordinate / kCellSize);
  return static_cast<std::int64_t>(cell > -kLimit ? std::min(cell, kLimit) : -kLimit);
}

std::uint64_t cell_key(std::int64_t column, std::int64_t row) {
  return (static_cast<std::uint64_t>(column) << 32U) + static_cast<std::uint64_t>(row);
}

}  // namespace

std::size_t SpatialIndex::add(const Box& box) {
  return add_to_cells(find_cells(box));
}

std::size_t SpatialIndex::add(const LineSegment& segment) {
  return add_to_cells(find_cells(segment, 0));
}

std::size_t SpatialIndex::add_to_cells(bool listed) {
  const std::size_t item = last_query_.size();
  last_query_.push_back(0);
  if (!listed) {
    huge_.push_back(item);
    return item;
  }
  for (const std::uint64_t key : found_cells_) {
    cells_[key].push_back(static_cast<std::uint32_t>(item));
  }
  return item;
}

bool SpatialIndex::find_cells(const Box& box) const {
  found_cells_.clear();
  if (((box.width / kCellSize) + 1) * ((box.height / kCellSize) + 1) > kMostCells) return false;
  for (std::int64_t column = cell_of(box.x); column <= cell_of(box.right()); ++column) {
    for (std::int64_t row = cell_of(box.y); row <= cell_of(box.bottom()); ++row) {
      found_cells_.push_back(cell_key(column, row));
    }
  }
  return true;
}

bool SpatialIndex::find_cells(const LineSegment& segment, double margin) const {
  const Point step = segment.to - segment.from;
  const Box span = Box::spanning(segment.from, segment.to);
  if (span.width < kCellSize || span.height < kCellSize) return find_cells(span.grown(margin));
  found_cells_.clear();
  if ((span.width + span.height + margin) / kCellSize > kMostCells) return false;
  const auto y_at = [&](double x) {
    return segment.from.y +
           ((std::clamp(x, span.x, span.right()) - segment.from.x) * step.y / step.x);
  };
  const std::int64_t first = cell_of(span.x - margin);
  const std::int64_t last = cell_of(span.right() + margin);
  for (std::int64_t count = 0; count <= last - first; ++count) {
    // From the segment's start, so that a search for an obstacle meets a near one first.
    const std::int64_t column = step.x > 0 ? first + count : last - count;
    const double left = static_cast<double>(column) * kCellSize;
    const double enter = y_at(left - margin);
    const double leave = y_at(left + kCellSize + margin);
    const std::int64_t last_row = cell_of(std::max(enter, leave) + margin);
    for (std::int64_t row = cell_of(std::min(enter, leave) - margin); row <= last_row; ++row) {
      found_cells_.push_back(cell_key(column, row));
    }
  }
  return true;
}

}  // namespace vc::drawing
