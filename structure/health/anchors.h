// Whether the heading or block that a link names exists.
#pragma once

#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "notes/index/indexed_file.h"

namespace vc::structure {

// Remembers each note's anchors, so that a table of contents costs its length and not the square of
// it. Safe to use from any thread.
class AnchorCheck {
 public:
  // False wherever the index cannot know: a drawing also has elements, frames and groups, a PDF
  // pages, and a base views.
  bool is_missing(const notes::IndexedFile& target, std::string_view subpath) const;

 private:
  using Keys = std::unordered_set<std::string>;  // of headings, and of "^id"s
  const Keys& keys_of(const notes::IndexedFile& note) const;

  mutable std::mutex mutex_;
  mutable std::unordered_map<const notes::IndexedFile*, Keys> keys_;
};

}  // namespace vc::structure
