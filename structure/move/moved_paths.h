// What a set of moves means for the paths and file names that queries, scripts and settings hold.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "notes/index/view.h"
#include "structure/move/relocation.h"
#include "structure/references/mentions.h"

namespace vc::structure {

// Safe to use from any thread. All three arguments must outlive it.
class MovedPaths {
 public:
  // `named` are the moves as asked for, of files or folders; `files` has them file by file.
  MovedPaths(const notes::IndexView& before, std::span<const FileMove> named,
             const Relocation& files);

  Verdict judge(const notes::Reference& reference) const;

 private:
  std::optional<std::string> new_path(const notes::Reference& reference) const;
  const FileMove* renamed_file(const notes::Reference& reference) const;
  Verdict judge_file_name(const notes::Reference& reference) const;
  Verdict judge_part(const notes::Reference& reference) const;
  bool selects_alike(const notes::Reference& reference, const std::string& new_text) const;
  bool selection_changes(const notes::Reference& reference, std::span<const FileMove> moves) const;

  const notes::IndexView& before_;
  std::span<const FileMove> named_;
  const Relocation& files_;
  std::unordered_multimap<std::string, const FileMove*> by_old_key_;  // with and without ".md"
  std::vector<Mention> mentions_;

  // Each takes a look at every file, and a template repeats its query in many notes.
  mutable std::mutex mutex_;
  mutable std::map<std::tuple<notes::Named, notes::Match, bool, std::string>, Verdict>
      part_verdicts_;
};

}  // namespace vc::structure
