// What a set of moves means for links. Pure: it sees only names.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "notes/links/file_names.h"
#include "structure/move/link_style.h"

namespace vc::structure {

struct FileMove {
  std::string from;
  std::string to;
};

// Immutable, and safe to use from any thread. Every `source` is the linking file's path before.
class Relocation {
 public:
  // `before` must outlive this. Links to files that are not visible are left alone.
  Relocation(const notes::FileNames& before, std::vector<FileMove> moves, Visibility is_visible);
  Relocation(const Relocation&) = delete;
  Relocation& operator=(const Relocation&) = delete;

  const std::vector<FileMove>& moves() const { return moves_; }
  const notes::FileNames& after() const { return after_; }
  std::string_view new_path(std::string_view path) const;

  // False only if the link is sure to need no change. Much cheaper than `lost_target`.
  bool may_disturb(std::string_view source, std::string_view link_path) const;

  // If the link, left as it is, would no longer lead to its file: that file's path before.
  std::optional<std::string_view> lost_target(std::string_view source, std::string_view link_path,
                                              bool is_literal) const;

  // For a reference that names one file as a link does.
  Verdict judge(std::string_view source, const notes::Reference& link) const;

 private:
  const notes::FileNames& before_;
  notes::ChangedFileNames after_;
  std::vector<FileMove> moves_;
  Visibility is_visible_;
  LinkStyle style_;
  std::unordered_map<std::string_view, std::string_view> new_paths_;
  std::unordered_set<std::string> names_;  // link_name_key of each end of each move
};

}  // namespace vc::structure
