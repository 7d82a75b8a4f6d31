#include "drawing/layout/sequence/columns.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "drawing/layout/sequence/sequence_layout.h"

namespace vc::drawing {
namespace {

// Between a label and a lifeline, which leaves room for an activation and a number.
constexpr double kLabelClearance = 22;
constexpr double kNoteOverhang = 40;
constexpr Size kNotePadding{12, 8};
// Labels wrap sooner among many participants, to keep the whole about this wide.
constexpr double kPleasantSequenceWidth = 1750;

// The lifelines `first` and `last` are at least `width` apart.
struct Distance {
  std::size_t first = 0, last = 0;
  double width = 0;
};

class ColumnPlacer {
 public:
  ColumnPlacer(const Sequence& sequence, const ChartMetrics& paper, double air)
      : sequence_(sequence), people_(sequence.participants), paper_(paper), air_(air) {
    const double gaps = std::max(1.0, static_cast<double>(people_.size()) - 0.5);
    line_ = std::clamp((kPleasantSequenceWidth / gaps) - (2 * kLabelClearance), 150.0, 340.0);
    std::unordered_map<std::string_view, std::size_t> numbers;
    for (const Node& participant : people_) numbers.emplace(participant.id, numbers.size());
    for (const Step& step : sequence.steps) {
      const auto number = [&](const std::string& id) { return id.empty() ? 0 : numbers.at(id); };
      columns_.spans.push_back({number(step.from), number(step.to)});
    }
  }

  Columns place() && {
    for (std::size_t i = 1; i < people_.size(); ++i)
      gaps_.push_back(head_gap(people_[i - 1], people_[i]));
    for (std::size_t i = 0; i < sequence_.steps.size(); ++i)
      require_room(sequence_.steps[i], columns_.spans[i]);
    require_box_titles();
    widen_gaps();
    place_centres();
    for (std::size_t i = 0; i < sequence_.steps.size(); ++i) {
      const Step& step = sequence_.steps[i];
      if (step.kind == StepKind::message) place_message(step, columns_.spans[i]);
      if (step.kind == StepKind::note) place_note(step, columns_.spans[i]);
    }
    place_blocks();
    return std::move(columns_);
  }

 private:
  static double centre_of(const Node& participant) {
    return *participant.x + (*participant.width / 2);
  }

  double head_gap(const Node& left, const Node& right) const {
    const double walls = left.frame == right.frame ? 0 : 2 * kBoxPadding;
    const double least = ((*left.width + *right.width) / 2) + (32 * air_) + walls;
    return left.x && right.x ? std::max(std::ceil(least), centre_of(right) - centre_of(left))
                             : std::ceil(least);
  }

  double head_reach(const Step& step, const StepSpan& span) const {
    return step.creates_receiver ? *people_[span.to].width / 2 : 0;
  }

  void require_beside(std::size_t participant, bool is_left, double width) {
    if (is_left && participant > 0) distances_.push_back({participant - 1, participant, width});
    if (!is_left) distances_.push_back({participant, participant + 1, width});
  }

  void require_room(const Step& step, const StepSpan& span) {
    const auto [first, last] = std::minmax(span.from, span.to);
    if (step.kind == StepKind::message) {
      const double label = paper_.block(step.label, kMessageFont, line_).width;
      const double width = label + (kLabelClearance * (1 + air_)) + head_reach(step, span);
      if (first == last) {
        require_beside(first, false, width + kSelfLoopReach - kLabelClearance);
      } else {
        distances_.push_back({first, last, width});
      }
    } else if (step.kind == StepKind::note) {
      const double width = paper_.padded(step.label, kMessageFont, line_, kNotePadding).width;
      if (step.word != kNoteOver) {
        require_beside(first, step.word == kNoteLeft, width + (2 * kLabelClearance));
      } else if (first == last) {
        for (const bool is_left : {true, false})
          require_beside(first, is_left, (width / 2) + kLabelClearance);
      } else {
        distances_.push_back({first, last, width - (2 * kNoteOverhang)});
      }
    }
  }

  // Those that span the fewest gaps come first, and often leave nothing for the others to do.
  void widen_gaps() {
    std::ranges::stable_sort(distances_, {},
                             [](const Distance& each) { return each.last - each.first; });
    for (const auto& [first, last, width] : distances_) {
      if (last >= people_.size()) continue;
      const auto gaps = std::span(gaps_).subspan(first, last - first);
      const double lack = width - std::accumulate(gaps.begin(), gaps.end(), 0.0);
      if (lack <= 0) continue;
      for (double& gap : gaps) gap += std::ceil(lack / static_cast<double>(gaps.size()));
    }
  }

  // A title wraps to its box, which grows only for a word that is too long.
  void require_box_titles() {
    std::unordered_map<std::string_view, double> words;
    for (const Frame& box : sequence_.boxes) {
      words[box.id] = paper_.block(box.label.value_or(box.id), kMessageFont, 0).width;
    }
    for (std::size_t i = 0; i < gaps_.size(); ++i) {
      const auto reach = [&](const Node& each) {
        return std::max(*each.width, words[each.frame]) / 2;
      };
      if (people_[i].frame == people_[i + 1].frame) continue;
      distances_.push_back(
          {i, i + 1, reach(people_[i]) + reach(people_[i + 1]) + (3 * kBoxPadding)});
    }
  }

  void place_centres() {
    if (people_.empty()) return;
    std::vector<double>& centres = columns_.centres;
    centres.push_back(*people_.front().width / 2);
    for (const double gap : gaps_) centres.push_back(centres.back() + gap);
    const auto anchor =
        std::ranges::find_if(people_, [](const Node& each) { return each.x.has_value(); });
    if (anchor == people_.end()) return;
    const double shift =
        centre_of(*anchor) - centres[static_cast<std::size_t>(anchor - people_.begin())];
    for (double& centre : centres) centre += shift;
  }

  // The label stays near the sender, and crosses as few lifelines as it can.
  void place_message(const Step& step, StepSpan& span) const {
    const std::vector<double>& centres = columns_.centres;
    const double start = centres[span.from];
    const Size natural = paper_.block(step.label, kMessageFont, line_);
    if (span.from == span.to) {
      span.text = {start + kSelfLoopReach + 8, 0, natural.width, natural.height};
      span.left = start;
      span.right = span.text.right();
      return;
    }
    const double way = span.to > span.from ? 1 : -1;
    for (std::size_t until = span.from; until != span.to;) {
      until = span.to > span.from ? until + 1 : until - 1;
      const double end = centres[until] - (until == span.to ? way * head_reach(step, span) : 0);
      const double room = std::abs(end - start) - (2 * kLabelClearance) + 8;
      const Size size = paper_.block(step.label, kMessageFont, room);
      span.text = {std::round((start + end - size.width) / 2), 0, size.width, size.height};
      if (size.width <= room + 8 && size.height <= std::max(natural.height, 3 * kMessageFont))
        break;
    }
    const double end = centres[span.to] + (way * head_reach(step, span));
    span.left = std::min(start, end);
    span.right = std::max(start, end);
  }

  void place_note(const Step& step, StepSpan& span) const {
    const auto [left, right] = std::minmax(columns_.centres[span.from], columns_.centres[span.to]);
    const double least = right - left + (2 * kNoteOverhang);
    const double line = std::max(line_, least - (2 * kNotePadding.width));
    Size size = paper_.padded(step.label, kMessageFont, line, kNotePadding);
    size.width = std::max(size.width, least);
    span.left = std::round((left + right - size.width) / 2);
    if (step.word == kNoteLeft) span.left = left - kLabelClearance - size.width;
    if (step.word == kNoteRight) span.left = right + kLabelClearance;
    span.text = {span.left, 0, size.width, size.height};
    span.right = span.text.right();
  }

  struct OpenBlock {
    std::vector<std::size_t> steps;  // its opening and its branches
    std::optional<Box> content{};
  };

  void place_blocks() {
    std::vector<OpenBlock> open;
    const auto enclose = [&](double left, double right) {
      if (!open.empty()) include(open.back().content, Box{left, 0, right - left, 0});
    };
    for (std::size_t i = 0; i < sequence_.steps.size(); ++i) {
      const StepKind kind = sequence_.steps[i].kind;
      const StepSpan& span = columns_.spans[i];
      if (kind == StepKind::open) open.push_back({{i}});
      if (kind == StepKind::branch) open.back().steps.push_back(i);
      if (kind == StepKind::message || kind == StepKind::note) {
        enclose(span.left, span.right);
        for (const std::size_t end : {span.from, span.to}) {
          enclose(columns_.centres[end] - 20, columns_.centres[end] + 20);
        }
      }
      if (kind != StepKind::close) continue;
      const StepSpan& whole = place_block(open.back());
      open.pop_back();
      enclose(whole.left, whole.right);
    }
  }

  const StepSpan& place_block(const OpenBlock& block) {
    constexpr double kPadding = 12;
    const std::vector<double>& centres = columns_.centres;
    const Box all = centres.empty()
                        ? Box{}
                        : Box::spanning({centres.front() - 20, 0}, {centres.back() + 20, 0});
    Box box = block.content.value_or(all).grown(kPadding);
    const Step& opening = sequence_.steps[block.steps.front()];
    const Size tab = opening.word == kBandWord
                         ? Size{}
                         : paper_.padded(block_title(opening), kGuardFont, line_, {10, 5});
    // Clear of the first lifeline, which the tab covers unless the block holds others.
    const auto lifeline = std::ranges::lower_bound(centres, box.x);
    const double after_tab = box.x + tab.width + 10;
    const bool is_close = lifeline != centres.end() && *lifeline < after_tab + 40;
    const double x = is_close ? std::max(after_tab, *lifeline + 16) : after_tab;
    const double room = std::max(box.right() - x - kPadding, line_);
    for (const std::size_t step : block.steps) {
      const Size size = paper_.block(guard_text(sequence_.steps[step].label), kGuardFont, room);
      columns_.spans[step].text = {x, 0, size.width, size.height};
      box.width = std::max(box.width, x + size.width + kPadding - box.x);
    }
    for (const std::size_t step : block.steps) {
      columns_.spans[step].left = box.x;
      columns_.spans[step].right = box.right();
      columns_.spans[step].tab = tab;
    }
    return columns_.spans[block.steps.front()];
  }

  const Sequence& sequence_;
  const std::vector<Node>& people_;
  const ChartMetrics& paper_;
  double air_;
  double line_;  // the width at which labels wrap
  std::vector<double> gaps_;
  std::vector<Distance> distances_;
  Columns columns_;
};

}  // namespace

std::string_view block_title(const Step& opening) {
  return opening.word == "par_over" ? "par" : std::string_view(opening.word);
}

Columns place_columns(const Sequence& sequence, const ChartMetrics& paper, double air) {
  return ColumnPlacer(sequence, paper, air).place();
}

}  // namespace vc::drawing
