// Obsidian's "Excluded files" setting.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/regex.h"

namespace vc::notes {

// Immutable; threads may share one.
class Exclusions {
 public:
  // Each filter is the start of a path, or a /regex/. Case is ignored, and so is a broken regex.
  explicit Exclusions(std::vector<std::string> filters = {});

  const std::vector<std::string>& filters() const { return filters_; }
  bool covers(std::string_view path) const;

 private:
  std::vector<std::string> filters_;
  std::vector<std::string> prefixes_;
  std::vector<Regex> patterns_;
};

}  // namespace vc::notes
