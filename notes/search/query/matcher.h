// Decides whether one file meets a query, and where. It is the last word: the index only spares it
// the files that cannot.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text/splice.h"
#include "notes/index/indexed_file.h"
#include "notes/index/words/folded_text.h"
#include "notes/parse/note.h"
#include "notes/search/query/query.h"
#include "vault/reader.h"

namespace vc::notes {

// In order. Those that overlap, or have only whitespace between them, are one.
struct Matches {
  std::vector<Range> in_name;  // of the base name
  std::vector<Range> in_text;

  std::size_t size() const { return in_name.size() + in_text.size(); }
};

// For one thread. Reuse it for many files: it keeps its memory.
class Matcher {
 public:
  Matcher(const vault::VaultReader& files, const RegexBudget& budget)
      : files_(&files), budget_(&budget) {}

  // Reads the file. One that has just gone, or cannot be read, does not match.
  Result<bool> match(const Query& query, const IndexedFile& file);

  // Reads nothing, and so suits only a query about names, paths and properties.
  Result<bool> match_unread(const Query& query, const IndexedFile& file);

  // Of the last file that matched.
  const Matches& matches() const { return matches_; }
  std::string_view text() const { return text_; }

 private:
  // Where a part of the query is being tried.
  struct Scope {
    Range range;
    std::span<const std::string_view> given;
    bool given_is_null = false;
  };

  Result<bool> match_text_in_hand(const Query& query, const IndexedFile& file);
  Result<bool> match_key(const Query& key_test, std::string_view key);
  Result<bool> holds(const Query& query, const Scope& scope);
  Result<bool> holds_keeping_matches(const Query& query, const Scope& scope);
  Result<bool> holds_within(const Query& query, const Scope& scope);
  Result<bool> has_property(const Query& query);
  Result<bool> leaf_holds(const Query& leaf, const Scope& scope);
  Result<bool> find_in_name(const Query& leaf, std::string_view name);
  Result<bool> find_in_text(const Query& leaf, Range range);
  Result<bool> find_tag(const Query& leaf, Range range);
  Result<bool> occurs_in(const Query& leaf, std::string_view subject);
  Result<bool> find(const Query& leaf, std::string_view subject, const FoldedText& folded,
                    std::vector<Range>* found) const;
  const Note& note();

  const vault::VaultReader* files_;
  const RegexBudget* budget_;
  Matches matches_;

  // Of the file in hand, each worked out when first needed.
  const IndexedFile* file_ = nullptr;
  std::string text_;
  std::optional<Note> note_;
  std::map<QueryUnit, std::vector<Range>> units_;
  std::optional<std::vector<std::pair<Range, std::string>>> tags_;
  std::map<const Query*, bool> property_tests_;
  std::optional<Range> folded_range_;
  FoldedText folded_;
  FoldedText folded_elsewhere_;  // a name, key or value
};

}  // namespace vc::notes
