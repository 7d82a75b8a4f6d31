#include "base/diff.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/strings.h"

namespace vc {
namespace {

using Lines = std::span<const std::string_view>;

constexpr int kMostEditsInOneSearch = 256;
constexpr std::size_t kContextLines = 3;

struct LinePair {
  std::size_t before = 0;
  std::size_t after = 0;
};

// Myers' search for the shortest edit script, cut off after a fixed number of edits.
class EditSearch {
 public:
  EditSearch(Lines before, Lines after) : before_(before), after_(after) {}

  // Appends the single-line edits that lead from `start` as far as it got, and returns that place.
  LinePair run(LinePair start, std::vector<LineChange>& changes) {
    start_ = start;
    reach_.clear();
    int best = 0;
    for (int edits = 0; edits <= kMostEditsInOneSearch; ++edits) {
      best = extend(edits);
      const LinePair end = place(reach(edits, best), best);
      if (end.before == before_.size() && end.after == after_.size()) break;
    }
    const int edits = static_cast<int>(reach_.size()) - 1;
    trace_back(edits, best, changes);
    return place(reach(edits, best), best);
  }

 private:
  static constexpr int kUnreached = -1;

  // A diagonal holds the places where lines consumed of `before`, less those of `after`, are equal.
  LinePair place(int consumed, int diagonal) const {
    return {start_.before + consumed, start_.after + (consumed - diagonal)};
  }

  int reach(int edits, int diagonal) const {
    return std::abs(diagonal) > edits ? kUnreached : reach_[edits][(diagonal + edits) / 2];
  }

  // The neighbouring diagonal from which one edit leads furthest, and how far that is.
  std::pair<int, int> best_step(int edits, int diagonal) const {
    int inserting = reach(edits - 1, diagonal + 1);
    int deleting = reach(edits - 1, diagonal - 1);
    if (inserting != kUnreached && place(inserting, diagonal).after > after_.size())
      inserting = kUnreached;
    if (deleting != kUnreached && start_.before + ++deleting > before_.size())
      deleting = kUnreached;
    return deleting > inserting ? std::pair(diagonal - 1, deleting)
                                : std::pair(diagonal + 1, inserting);
  }

  // Adds the row for `edits`, and returns its diagonal that has come furthest.
  int extend(int edits) {
    std::vector<int> row;
    int best = 0;
    int best_distance = -1;
    for (int diagonal = -edits; diagonal <= edits; diagonal += 2) {
      int consumed = edits == 0 ? 0 : best_step(edits, diagonal).second;
      if (consumed != kUnreached) {
        while (lines_match(place(consumed, diagonal))) ++consumed;
        if (2 * consumed - diagonal > best_distance) {
          best_distance = 2 * consumed - diagonal;
          best = diagonal;
        }
      }
      row.push_back(consumed);
    }
    reach_.push_back(std::move(row));
    return best;
  }

  bool lines_match(LinePair at) const {
    return at.before < before_.size() && at.after < after_.size() &&
           before_[at.before] == after_[at.after];
  }

  void trace_back(int edits, int diagonal, std::vector<LineChange>& changes) const {
    const auto first = static_cast<std::ptrdiff_t>(changes.size());
    for (; edits > 0; --edits) {
      const auto [origin, consumed] = best_step(edits, diagonal);
      const LinePair from = place(reach(edits - 1, origin), origin);
      const LinePair to = place(consumed, diagonal);
      changes.push_back({{from.before, to.before}, {from.after, to.after}});
      diagonal = origin;
    }
    std::reverse(changes.begin() + first, changes.end());
  }

  Lines before_;
  Lines after_;
  LinePair start_;
  std::vector<std::vector<int>> reach_;  // by edits, then diagonal: lines of `before` consumed
};

std::vector<LineChange> merge_touching(const std::vector<LineChange>& edits) {
  std::vector<LineChange> runs;
  for (const LineChange& edit : edits) {
    if (!runs.empty() && runs.back().before.end == edit.before.begin) {
      runs.back().before.end = edit.before.end;
      runs.back().after.end = edit.after.end;
    } else {
      runs.push_back(edit);
    }
  }
  return runs;
}

void print_diff_lines(std::string& out, char mark, Lines lines, Range numbers) {
  for (const std::string_view line : lines.subspan(numbers.begin, numbers.size())) {
    out += mark;
    out += line;
    if (line.ends_with('\n')) continue;
    out += line.ends_with('\r') ? "\n" : "\n\\ No newline at end of file\n";
  }
}

void print_hunk(std::string& out, Lines before, Lines after, std::span<const LineChange> changes) {
  const std::size_t lead = std::min(kContextLines, changes.front().before.begin);
  const std::size_t tail = std::min(kContextLines, before.size() - changes.back().before.end);
  const Range old_lines{changes.front().before.begin - lead, changes.back().before.end + tail};
  const Range new_lines{changes.front().after.begin - lead, changes.back().after.end + tail};
  const auto header = [](Range lines) {
    return fmt::format("{},{}", lines.empty() ? lines.begin : lines.begin + 1, lines.size());
  };
  out += fmt::format("@@ -{} +{} @@\n", header(old_lines), header(new_lines));
  std::size_t printed = old_lines.begin;
  for (const LineChange& change : changes) {
    print_diff_lines(out, ' ', before, {printed, change.before.begin});
    print_diff_lines(out, '-', before, change.before);
    print_diff_lines(out, '+', after, change.after);
    printed = change.before.end;
  }
  print_diff_lines(out, ' ', before, {printed, old_lines.end});
}

}  // namespace

std::vector<LineChange> diff_lines(Lines before, Lines after) {
  while (!before.empty() && !after.empty() && before.back() == after.back()) {
    before = before.first(before.size() - 1);
    after = after.first(after.size() - 1);
  }
  std::vector<LineChange> edits;
  EditSearch search(before, after);
  LinePair at;
  while (at.before < before.size() && at.after < after.size()) at = search.run(at, edits);
  if (at.before < before.size() || at.after < after.size()) {
    edits.push_back({{at.before, before.size()}, {at.after, after.size()}});
  }
  return merge_touching(edits);
}

Range bytes_of_pieces(std::string_view text, std::span<const std::string_view> pieces, Range run) {
  const auto offset = [&](std::size_t index) {
    return index < pieces.size() ? static_cast<std::size_t>(pieces[index].data() - text.data())
                                 : text.size();
  };
  return {offset(run.begin), offset(run.end)};
}

std::vector<Splice> line_splices(std::string_view before, Lines old_lines, std::string_view after,
                                 Lines new_lines, std::span<const LineChange> changes) {
  std::vector<Splice> splices;
  for (const LineChange& change : changes) {
    splices.push_back({bytes_of_pieces(before, old_lines, change.before),
                       std::string(bytes_of_pieces(after, new_lines, change.after).of(after))});
  }
  return splices;
}

std::string unified_hunks(std::string_view before, std::string_view after) {
  const std::vector<std::string_view> old_lines = split_lines(before);
  const std::vector<std::string_view> new_lines = split_lines(after);
  const std::vector<LineChange> changes = diff_lines(old_lines, new_lines);
  std::string out;
  for (std::size_t first = 0, last = 0; first < changes.size(); first = ++last) {
    while (last + 1 < changes.size() &&
           changes[last + 1].before.begin - changes[last].before.end <= 2 * kContextLines) {
      ++last;
    }
    print_hunk(out, old_lines, new_lines, std::span(changes).subspan(first, last + 1 - first));
  }
  return out;
}

}  // namespace vc
