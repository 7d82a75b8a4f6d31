// The new name of a tag and of its children, within one note.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "structure/rewrite/rewriter.h"

namespace vc::structure {

// Whether `tag` is `ancestor` or lies below it.
bool is_below_tag(std::string_view tag, std::string_view ancestor);

// Names have no '#', and compare ignoring case.
class TagRename {
 public:
  TagRename(std::string_view from, std::string_view to) : from_(from), to_(to) {}

  const std::string& from() const { return from_; }
  const std::string& to() const { return to_; }

  // Nothing unless the tag is `from` or lies below it.
  std::optional<std::string> new_name(std::string_view tag) const;

  // Whether this tag already uses the new name, for some other purpose than the old one.
  bool would_merge_with(std::string_view tag) const;

  // Whether the renamed tag lies below this one only before, or only after.
  bool changes_parent(std::string_view tag) const {
    return is_below_tag(from_, tag) != is_below_tag(to_, tag);
  }

  // Renames inline and in the `tags` property, where an item that became a repeat is dropped.
  Result<TextEdit> apply(std::string_view note_text) const;

 private:
  std::string from_;
  std::string to_;
};

}  // namespace vc::structure
