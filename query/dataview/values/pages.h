// The notes of the index as Dataview's pages.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "notes/index/view.h"
#include "query/context.h"
#include "query/link_targets.h"
#include "query/value.h"

namespace vc::query::dataview {

// It must outlive the values that it makes.
class Pages {
 public:
  explicit Pages(const Context& context) : context_(context), targets_(context.index) {}

  const Context& context() const { return context_; }
  LinkTargets& targets() { return targets_; }

  // Costs one allocation: nothing is read until a field is asked for.
  Value page(const notes::IndexedFile& note);
  // Null unless the link leads to a note.
  const notes::IndexedFile* note_at(const Link& link) const;

  // `file.day`.
  std::optional<Date> day_of(const notes::IndexedFile& note);
  // The notes with a link to this file, itself included.
  notes::IndexedFiles linking_to(const notes::IndexedFile& file);
  bool is_bookmarked(const notes::IndexedFile& note);

 private:
  const Context& context_;
  LinkTargets targets_;
  std::optional<std::set<std::string, std::less<>>> bookmarks_;
};

inline bool is_note(const notes::IndexedFile* file) {
  return file != nullptr && file->type == notes::FileType::note;
}

// Without '#'. Dataview also reads the key `tag`, and splits strings at commas and spaces.
std::vector<std::string_view> frontmatter_tags(const notes::IndexedFile& note);
// Quick, and true wherever those may be more than the tags that Obsidian and the index see.
bool has_loose_tags(const notes::IndexedFile& note);

// A path, or a part of one, in the Unicode form that Obsidian gives it.
Value path_text(std::string_view path);

}  // namespace vc::query::dataview
