// The new name of a tag and of its children, within one note.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "structure/rewrite/rewriter.h"

namespace vc::structure {

// Names have no '#', and compare ignoring case.
class TagRename {
 public:
  TagRename(std::string_view from, std::string_view to) : from_(from), to_(to) {}

  // Nothing unless the tag is `from` or lies below it.
  std::optional<std::string> new_name(std::string_view tag) const;

  // Whether this tag already uses the new name, for some other purpose than the old one.
  bool would_merge_with(std::string_view tag) const;

  // Renames inline and in the `tags` property, where an item that became a repeat is dropped.
  Result<TextEdit> apply(std::string_view note_text) const;

 private:
  std::string from_;
  std::string to_;
};

}  // namespace vc::structure
