#include "structure/take_along.h"

#include <algorithm>
#include <map>
#include <set>

#include "structure/health/anchors.h"
#include "structure/health/disturbed_links.h"
#include "structure/move/follow.h"
#include "structure/rename/rename.h"
#include "structure/rewrite/redirect.h"

namespace vc::structure {
namespace {

// Where the headings and blocks that an undo takes out of one note turn up.
class ReturnedText {
 public:
  ReturnedText(const notes::IndexView& before, const notes::IndexView& after,
               const std::vector<vault::ChangedFile>& changes)
      : before_(before) {
    for (const vault::ChangedFile& file : changes) {
      const bool is_new =
          file.action == vault::FileAction::created || file.action == vault::FileAction::restored;
      const bool is_gone = file.action == vault::FileAction::deleted;
      const std::string& earlier = file.moved_from.empty() ? file.path : file.moved_from;
      const Versions versions{is_new ? nullptr : before.find(earlier),
                              is_gone ? nullptr : after.find(file.path)};
      if (versions.was != nullptr) now_.emplace(earlier, versions.now);
      if (versions.now != nullptr && versions.now->type == notes::FileType::note &&
          !versions.now->is_drawing) {
        notes_.push_back(versions);
      }
    }
  }

  std::optional<Place> place_of(std::string_view target, std::string_view subpath) const {
    const auto changed = now_.find(target);
    if (changed == now_.end()) return std::nullopt;
    if (changed->second != nullptr && !anchors_.is_missing(*changed->second, subpath)) {
      return std::nullopt;
    }
    // A note that goes is known by its first heading.
    const notes::IndexedFile& was = *before_.find(target);
    const std::vector<notes::HeadingName> headings = was.headings();
    const std::string_view anchor =
        subpath.empty() && !headings.empty() ? headings[0].text : subpath;
    if (anchor.empty() || anchors_.is_missing(was, anchor)) return std::nullopt;

    std::optional<Place> found;
    for (const Versions& note : notes_) {
      const bool had_it = note.was != nullptr && !anchors_.is_missing(*note.was, anchor);
      if (had_it || anchors_.is_missing(*note.now, anchor)) continue;
      if (found) return std::nullopt;
      found = Place{std::string(note.now->path), std::string(subpath)};
    }
    return found;
  }

 private:
  struct Versions {
    const notes::IndexedFile* was;
    const notes::IndexedFile* now;
  };

  const notes::IndexView& before_;
  std::map<std::string, const notes::IndexedFile*, std::less<>> now_;  // by the path before
  std::vector<Versions> notes_;
  AnchorCheck anchors_;
};

}  // namespace

void TakeAlong::add_to_report(RewriteReport part) {
  for (const auto places :
       {&RewriteReport::rewritten, &RewriteReport::references, &RewriteReport::left_broken}) {
    for (const auto& [path, count] : part.*places) (report_.*places)[path] += count;
  }
  std::ranges::move(part.left_alone, std::back_inserter(report_.left_alone));
  for (std::string& notice : part.notices) {
    if (std::ranges::count(report_.notices, notice) == 0)
      report_.notices.push_back(std::move(notice));
  }
}

Result<void> TakeAlong::prepare_for_moves() {
  VC_TRY(notes::IndexView view, context_.view());
  before_moves_.emplace(std::move(view));
  return {};
}

Result<bool> TakeAlong::follow(std::span<const vault::PathMove> moves,
                               const std::function<bool(std::string_view)>& is_restored) {
  std::vector<FileMove> file_moves;
  file_moves.reserve(moves.size());
  for (const vault::PathMove& move : moves) file_moves.push_back({move.from, move.to});
  VC_TRY(RewriteReport report, follow_moves(context_, before_moves_.value(), file_moves,
                                            {.allow_broken = true, .skip = is_restored}));
  add_to_report(std::move(report));
  return true;
}

Result<bool> TakeAlong::rename(const vault::Renaming& renaming) {
  const std::optional<RenameKind> kind = rename_kind_named(renaming.kind);
  if (!kind) return false;
  // The old tag may be in use again, and the undo brings it back regardless.
  Result<RewriteReport> report = plan_rename(context_, {.kind = *kind,
                                                        .from = renaming.from,
                                                        .to = renaming.to,
                                                        .path = renaming.path,
                                                        .merge = true,
                                                        .allow_broken = true});
  if (report) {
    add_to_report(*std::move(report));
    return true;
  }
  if (report.error().code != Errc::cancelled) return false;
  return std::move(report).error();
}

Result<void> TakeAlong::follow_returned_text(const notes::IndexView& before,
                                             const notes::IndexView& after,
                                             const PlacesByFile& broken) {
  const ReturnedText returned(before, after, context_.transaction.changes());
  notes::IndexedFiles sources;
  for (const auto& [path, count] : broken) {
    if (const notes::IndexedFile* file = before.find(path)) sources.push_back(file);
  }
  ReferenceRule rule =
      redirect_rule(before, after, [&](std::string_view target, std::string_view subpath) {
        return returned.place_of(target, subpath);
      });
  rule.skip = [&](std::string_view path) { return !broken.contains(std::string(path)); };
  Rewriter rewriter(context_, {.allow_broken = true});
  VC_CHECK(rewriter.mend(before, std::move(sources), rule));
  add_to_report(std::move(rewriter).finish(before));
  return {};
}

// A link that the undo brings back was not there to be rewritten when its target moved.
Result<void> TakeAlong::follow_later_moves(const notes::IndexView& before,
                                           std::span<const vault::PathMove> later) {
  VC_TRY(const notes::IndexView after, context_.view());
  notes::ChangedFileNames earlier_names(after);
  std::map<std::string_view, std::string_view> earlier_paths;
  std::vector<FileMove> moves;
  for (const vault::PathMove& move : later) {
    if (after.find(move.to) == nullptr) continue;
    earlier_names.remove(move.to);
    earlier_names.add(move.from);
    earlier_paths.emplace(move.to, move.from);
    moves.push_back({move.from, move.to});
  }
  const policy::PathGate& gate = context_.transaction.gate();
  const Relocation relocation(earlier_names, std::move(moves),
                              [&gate](std::string_view path) { return gate.can_read(path); });
  const auto earlier_path = [&](std::string_view path) {
    const auto moved = earlier_paths.find(path);
    return moved != earlier_paths.end() ? moved->second : path;
  };

  std::map<std::string_view, std::set<std::string_view>> returned;  // link paths, by file
  notes::IndexedFiles sources;
  for (const vault::ChangedFile& change : context_.transaction.changes()) {
    const notes::IndexedFile* file = after.find(change.path);
    if (file == nullptr) continue;
    std::set<std::string_view> paths;
    for (const notes::IndexedLink& link : file->links()) {
      // One that the undo has mended leads to a file by today's names, and to none by the earlier.
      const std::string_view source = earlier_path(file->path);
      if (relocation.lost_target(source, link.path, link.literal)) paths.insert(link.path);
    }
    const std::string& old_path = change.moved_from.empty() ? change.path : change.moved_from;
    if (const notes::IndexedFile* was = paths.empty() ? nullptr : before.find(old_path)) {
      for (const notes::IndexedLink& link : was->links()) paths.erase(link.path);
    }
    if (paths.empty()) continue;
    returned.emplace(file->path, std::move(paths));
    sources.push_back(file);
  }
  if (sources.empty()) return {};
  const ReferenceRule rule{
      .judge =
          [&](std::string_view source, const notes::Reference& link) {
            const bool is_back = link.is_link && returned.at(source).contains(link.link_path());
            return is_back ? relocation.judge(earlier_path(source), link) : Verdict{};
          },
      .skip = [&](std::string_view path) { return !returned.contains(path); }};
  Rewriter rewriter(context_, {.allow_broken = true});
  VC_CHECK(rewriter.mend(after, std::move(sources), rule));
  add_to_report(std::move(rewriter).finish(after));
  return {};
}

Result<RewriteReport> TakeAlong::finish(const notes::IndexView& before,
                                        const vault::UndoOutcome& outcome) {
  const auto is_as_before = [&](const auto& file) { return outcome.is_as_before(file.first); };
  PlacesByFile broken;
  for (const bool may_mend : {true, false}) {
    VC_TRY(const notes::IndexView after, context_.view());
    broken = disturbed_links(before, after, context_.transaction.changes());
    std::erase_if(broken, is_as_before);
    if (broken.empty() || !may_mend) break;
    VC_CHECK(follow_returned_text(before, after, broken));
  }
  for (PlacesByFile* places : {&report_.rewritten, &report_.references, &report_.left_broken}) {
    std::erase_if(*places, is_as_before);
  }
  std::erase_if(report_.left_alone,
                [&](const LeftAlone& left) { return outcome.is_as_before(left.path); });
  for (const auto& [path, count] : broken) report_.left_broken[path] = count;
  if (!outcome.later_moves.empty()) VC_CHECK(follow_later_moves(before, outcome.later_moves));
  return std::move(report_);
}

}  // namespace vc::structure
