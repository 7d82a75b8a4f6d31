#include "vault/journal/line_comparison.h"

#include <algorithm>
#include <ranges>

#include "base/text/strings.h"

namespace vc::vault {
namespace {

bool hangs_under(std::string_view line, std::string_view parent) {
  if (trim(line).empty() || trim(parent).empty()) return false;
  const std::size_t depth = line.find_first_not_of(" \t");
  const std::size_t parent_depth = parent.find_first_not_of(" \t");
  return depth > parent_depth ||
         (depth == parent_depth && trim(parent).ends_with(':') && trim(line).starts_with("- "));
}

}  // namespace

LineComparison::LineComparison(std::string_view from, std::string_view to)
    : from_(from),
      to_(to),
      from_lines_(split_lines(from)),
      to_lines_(split_lines(to)),
      changes_(diff_lines(from_lines_, to_lines_)) {}

void LineComparison::lean(Lean way) {
  if (way == Lean::up) {
    std::size_t limit = 0;
    for (LineChange& change : changes_) {
      while (change.before.begin > limit && slide(change, way)) {
      }
      limit = change.before.end + 1;
    }
    return;
  }
  std::size_t limit = from_lines_.size();
  for (LineChange& change : changes_ | std::views::reverse) {
    while (change.before.end < limit && slide(change, way)) {
    }
    limit = std::max<std::size_t>(change.before.begin, 1) - 1;
  }
}

// By one line, if the change means the same there.
bool LineComparison::slide(LineChange& change, Lean way) {
  if (!change.before.empty() && !change.after.empty()) return false;
  const auto& lines = change.after.empty() ? from_lines_ : to_lines_;
  const Range run = change.after.empty() ? change.before : change.after;
  const bool is_up = way == Lean::up;
  if (is_up ? lines[run.begin - 1] != lines[run.end - 1] : lines[run.begin] != lines[run.end]) {
    return false;
  }
  has_twin_lines_ = has_twin_lines_ || !trim(lines[is_up ? run.begin - 1 : run.begin]).empty();
  for (Range* side : {&change.before, &change.after}) {
    *side = is_up ? Range{side->begin - 1, side->end - 1} : Range{side->begin + 1, side->end + 1};
  }
  return true;
}

std::vector<Splice> LineComparison::splices() const {
  return line_splices(from_, from_lines_, to_, to_lines_, changes_);
}

bool LineComparison::orphans_lines_of(const LineComparison& other) const {
  return std::ranges::any_of(other.changes_, [&](const LineChange& added) {
    const auto removal = std::ranges::lower_bound(
        changes_, added.before.begin, {}, [](const LineChange& each) { return each.before.end; });
    if (!added.before.empty() || removal == changes_.end() ||
        removal->before.end != added.before.begin ||
        removal->before.size() <= removal->after.size()) {
      return false;
    }
    const std::string_view first_added = other.to_lines_[added.after.begin];
    return std::ranges::any_of(
        std::span(from_lines_).subspan(removal->before.begin, removal->before.size()),
        [&](std::string_view removed) { return hangs_under(first_added, removed); });
  });
}

}  // namespace vc::vault
