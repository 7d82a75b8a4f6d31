#include "structure/restructure/draft.h"

#include "notes/parse/characters.h"

namespace vc::structure {

void Draft::apply(std::vector<DraftEdit> edits) {
  const auto old_end = [](const DraftEdit& edit) { return edit.splice.range.end; };
  std::ranges::stable_sort(edits, {}, old_end);
  std::vector<std::size_t> new_ends;
  std::vector<Arrival> added;
  std::vector<Splice> splices;
  std::size_t old_at = 0;
  for (DraftEdit& edit : edits) {
    const std::size_t begin =
        (new_ends.empty() ? 0 : new_ends.back()) + (edit.splice.range.begin - old_at);
    // Without whitespace at their ends, no later edit between arrivals touches one.
    for (Arrival arrival : edit.arrivals) {
      const Range own = notes::chars::trim_range(edit.splice.text, arrival.range);
      arrival.range = {begin + own.begin, begin + own.end};
      if (!own.empty()) added.push_back(arrival);
    }
    new_ends.push_back(begin + edit.splice.text.size());
    old_at = edit.splice.range.end;
    splices.push_back({edit.splice.range, std::move(edit.splice.text)});
  }

  // An insertion at either end of an arrival is no part of it.
  const auto moved = [&](std::size_t at, bool is_end) {
    auto passed =
        static_cast<std::size_t>(std::ranges::upper_bound(edits, at, {}, old_end) - edits.begin());
    while (is_end && passed > 0 && edits[passed - 1].splice.range.begin == at) --passed;
    return passed == 0 ? at : new_ends[passed - 1] + (at - old_end(edits[passed - 1]));
  };
  for (Arrival& arrival : arrivals_) {
    arrival.range = {moved(arrival.range.begin, false), moved(arrival.range.end, true)};
  }
  arrivals_.insert(arrivals_.end(), added.begin(), added.end());
  std::ranges::sort(arrivals_, {}, [](const Arrival& arrival) { return arrival.range.begin; });
  text_ = spliced(text_, std::move(splices));
}

}  // namespace vc::structure
