// Makes links follow a heading or block id whose text has changed.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "notes/index/view.h"
#include "structure/rewrite/rewriter.h"

namespace vc::structure {

// The new subpath for a link to the note `target`, or nothing to leave the link alone.
using SubpathMapping =
    std::function<std::optional<std::string>(std::string_view target, std::string_view subpath)>;

// For Rewriter::mend. `view` must outlive the rule.
ReferenceRule subpath_rule(const notes::IndexView& view, const SubpathMapping& mapping);

// The headings of one note whose text differs after an edit.
class HeadingChanges {
 public:
  // Nothing if no heading changed, or if the two texts' headings do not pair up.
  static std::optional<HeadingChanges> between(std::string_view before, std::string_view after);

  // The subpath with each part that meant a changed heading brought up to date, if there is one.
  std::optional<std::string> follow(std::string_view subpath) const;

 private:
  struct Heading {
    int level;
    std::string before;
    std::string after;
  };
  std::vector<Heading> headings_;
  std::unordered_set<std::string> old_keys_;  // of the changed ones
};

}  // namespace vc::structure
