#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/diff.h"

namespace vc::vault {

enum class Lean : std::uint8_t { up, down };

// How the lines of two texts differ. The texts must outlive it.
class LineComparison {
 public:
  LineComparison(std::string_view from, std::string_view to);

  // Where lines repeat, an insertion or removal could be in any of several places. This puts each
  // as far up, or down, as it can go without meeting another.
  void lean(Lean way);

  // Whether leaning has ever passed a line that is not blank.
  bool has_twin_lines() const { return has_twin_lines_; }

  std::string_view from() const { return from_; }
  std::vector<Splice> splices() const;

  // Whether `other`, which starts from the same text, adds lines that hang under one which this
  // removes, as a list's items do under its key. They would pass to whatever stands above.
  bool orphans_lines_of(const LineComparison& other) const;

 private:
  bool slide(LineChange& change, Lean way);

  std::string_view from_;
  std::string_view to_;
  std::vector<std::string_view> from_lines_;
  std::vector<std::string_view> to_lines_;
  std::vector<LineChange> changes_;
  bool has_twin_lines_ = false;
};

}  // namespace vc::vault
