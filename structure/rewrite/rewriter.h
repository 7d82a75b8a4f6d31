// Stages one kind of edit in many files: what moves and renames have in common.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/progress.h"
#include "base/result.h"
#include "notes/index/view.h"
#include "structure/rewrite/verdict.h"
#include "vault/transaction.h"

namespace vc::structure {

// What a plan works with. After an error the transaction must be thrown away.
struct PlanContext {
  vault::Transaction& transaction;
  Progress& progress;
  std::function<Result<notes::IndexView>()> view;  // of the vault with all that has been staged
  std::string_view vault_folder{};                 // absolute
};

// A file's path, as it is afterwards, to a number of places in it.
using PlacesByFile = std::map<std::string, std::size_t>;

std::size_t total_places(const PlacesByFile& places);

struct RewriteReport {
  PlacesByFile rewritten{};
  PlacesByFile left_broken{};
  std::vector<std::string> notices{};
  PlacesByFile references{};  // those rewritten that are no links; settings files are here too
  std::vector<LeftAlone> left_alone{};
};

struct RewriteTarget {
  const notes::IndexedFile* indexed;  // as it was before any move
  std::string_view path;              // where it is now
};

// Both functions are called from many threads at once.
struct RewriteRule {
  // Whether the file is worth reading, going by the index. If absent, every file is.
  std::function<bool(const RewriteTarget&)> concerns{};
  std::function<Result<TextEdit>(const RewriteTarget&, std::string_view text)> edit;
  bool edits_headings = false;  // other than through the links and tags in them
};

// All are called from many threads at once, and only `judge` is required.
struct ReferenceRule {
  // `source` is the path, before any move, of the file that holds it; empty for a setting.
  std::function<Verdict(std::string_view source, const notes::Reference&)> judge;
  // Whether a file's indexed links make it worth reading. One with queries always is.
  std::function<bool(const notes::IndexedFile&)> concerns{};
  std::function<std::string_view(std::string_view path)> new_path{};
  std::function<bool(std::string_view path_now)> skip{};
};

struct RewritePolicy {
  bool allow_broken = false;  // report a file that cannot be changed, rather than fail
  std::string_view remedy{};  // ends the hint of such a failure
};

class Rewriter {
 public:
  Rewriter(const PlanContext& context, RewritePolicy policy) : context_(context), policy_(policy) {}

  // Reads and edits the files on all cores, and stages the results. Where that changes the text of
  // a heading, the links to that heading are rewritten too.
  Result<void> apply(const notes::IndexedFiles& files, const RewriteRule& rule);

  // The same for the references in these files, in all that hold queries, and in the settings.
  Result<void> mend(const notes::IndexView& view, notes::IndexedFiles files,
                    const ReferenceRule& rule);

  // What was done, with notices of the files that `view` could not look into.
  RewriteReport finish(const notes::IndexView& view) &&;

 private:
  struct Outcome;
  struct HeadingChange;

  Result<std::vector<HeadingChange>> apply_once(std::span<const RewriteTarget> targets,
                                                const RewriteRule& rule);
  Result<std::vector<HeadingChange>> mend_once(const notes::IndexView& view,
                                               notes::IndexedFiles files,
                                               const ReferenceRule& rule);
  void mend_settings(const notes::IndexView& view, const ReferenceRule& rule);
  Result<void> follow(std::vector<HeadingChange> changes);
  void note_left_alone(std::string_view path, TextEdit& edit);
  Result<void> stage(std::string_view path, Outcome& outcome);
  Result<void> leave_broken(std::string_view path, std::size_t links, Error why);

  PlanContext context_;
  RewritePolicy policy_;
  RewriteReport report_;
  std::set<std::string> stale_settings_;  // changed, and read by Obsidian only at its start
};

}  // namespace vc::structure
