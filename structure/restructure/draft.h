// A note while text leaves and arrives, which remembers where each arrival came from.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "notes/parse/note.h"
#include "structure/restructure/carry.h"

namespace vc::structure {

// The one of these sorted, separate items whose range holds the byte, or null.
template <typename Items, typename RangeOf>
const typename Items::value_type* item_holding(const Items& items, std::size_t at,
                                               RangeOf range_of) {
  const auto after = std::ranges::upper_bound(
      items, at, {}, [&](const auto& item) { return std::invoke(range_of, item).end; });
  return after != items.end() && std::invoke(range_of, *after).begin <= at ? &*after : nullptr;
}

class Draft;

// Text that the note did not have in this place.
struct Arrival {
  Range range{};
  const Draft* origin = nullptr;  // null for text that is new
  Range old_range{};              // in the origin's old text
  bool is_definition = false;
  const Passage* left_by = nullptr;  // it stands for the link that this passage leaves
};

struct DraftEdit {
  Splice splice;
  std::vector<Arrival> arrivals{};  // their ranges are within the splice's text
};

class Draft {
 public:
  Draft(std::string path, std::string text, bool is_new)
      : path_(std::move(path)),
        old_text_(std::move(text)),
        old_(notes::Note::scan(old_text_)),
        text_(old_text_),
        is_new_(is_new) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  const std::string& path() const { return path_; }
  bool is_new() const { return is_new_; }
  const notes::Note& old() const { return old_; }
  const std::string& text() const { return text_; }

  const std::vector<Arrival>& arrivals() const { return arrivals_; }
  const Arrival* arrival_at(std::size_t at) const {
    return item_holding(arrivals_, at, &Arrival::range);
  }
  void apply(std::vector<DraftEdit> edits);

  // Sorted ranges of the old text: the passages, and definitions that are only needed elsewhere.
  std::vector<Range> departed;
  std::vector<Range> dropped;

 private:
  std::string path_;
  std::string old_text_;
  notes::Note old_;
  std::string text_;
  bool is_new_;
  std::vector<Arrival> arrivals_;
};

// By path.
using Drafts = std::map<std::string, Draft, std::less<>>;

}  // namespace vc::structure
