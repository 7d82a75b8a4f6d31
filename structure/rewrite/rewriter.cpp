#include "structure/rewrite/rewriter.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "base/parallel.h"
#include "base/text/unicode.h"
#include "structure/file_sets.h"
#include "structure/rewrite/bookmarks.h"
#include "structure/rewrite/file_text.h"
#include "structure/rewrite/subpath_rule.h"

namespace vc::structure {
namespace {

constexpr std::size_t kRewriteGrain = 32;

// A heading may hold a link to a heading that holds a link, and so on, even in a circle.
constexpr int kHeadingRounds = 8;

// Only such a heading can change when links or tags are rewritten.
bool has_marked_up_heading(const notes::IndexedFile& file) {
  return std::ranges::any_of(file.headings(), [](const notes::HeadingName& heading) {
    return heading.text.find_first_of("[#") != std::string_view::npos;
  });
}

std::vector<RewriteTarget> in_place(const notes::IndexedFiles& files) {
  std::vector<RewriteTarget> targets;
  targets.reserve(files.size());
  for (const notes::IndexedFile* file : files) targets.push_back({file, file->path});
  return targets;
}

// Says which of the many files the error is about.
Error about_file(std::string_view path, std::string_view verdict, Error error) {
  error.message = fmt::format("{} {}. {}", quote(path), verdict, error.message);
  return std::move(error).with("path", std::string(path));
}

}  // namespace

struct Rewriter::HeadingChange {
  std::string path;
  HeadingChanges headings;
};

struct Rewriter::Outcome {
  Result<TextEdit> edit = TextEdit{};  // its text is in the file's own encoding
  std::optional<Error> unwritable;
  std::optional<HeadingChanges> headings;

  void compute(const vault::VaultReader& reader, const RewriteTarget& target,
               const RewriteRule& rule, FileText& file) {
    if (auto read = file.read(reader, target.path); !read) {
      edit = std::move(read).error();
      return;
    }
    edit = rule.edit(target, file.text());
    if (!edit || edit->places == 0) return;
    if (rule.edits_headings || has_marked_up_heading(*target.indexed)) {
      headings = HeadingChanges::between(file.text(), edit->text);
    }
    Result<std::string> bytes = file.encode(std::move(edit->text));
    if (bytes) {
      edit->text = *std::move(bytes);
    } else {
      unwritable = std::move(bytes).error();
    }
  }
};

std::size_t total_places(const PlacesByFile& places) {
  std::size_t total = 0;
  for (const auto& [path, count] : places) total += count;
  return total;
}

Result<void> Rewriter::apply(const notes::IndexedFiles& files, const RewriteRule& rule) {
  return apply(in_place(files), rule);
}

Result<void> Rewriter::apply(std::span<const RewriteTarget> targets, const RewriteRule& rule) {
  VC_TRY(std::vector<HeadingChange> changes, apply_once(targets, rule));
  for (int round = 0; round < kHeadingRounds && !changes.empty(); ++round) {
    VC_TRY(changes, follow(changes));
  }
  return {};
}

Result<std::vector<Rewriter::HeadingChange>> Rewriter::apply_once(
    std::span<const RewriteTarget> targets, const RewriteRule& rule) {
  std::vector<Outcome> outcomes(targets.size());
  std::vector<FileText> scratch(worker_count());
  std::atomic<std::size_t> done = 0;
  parallel_for(targets.size(), kRewriteGrain, [&](std::size_t item, std::size_t worker) {
    if (context_.progress.cancelled()) return;
    if (!rule.concerns || rule.concerns(targets[item])) {
      outcomes[item].compute(context_.transaction, targets[item], rule, scratch[worker]);
    }
    context_.progress.report("Rewriting", ++done, targets.size());
  });
  VC_CHECK(context_.progress.check());

  std::vector<HeadingChange> changes;
  for (std::size_t item = 0; item < targets.size(); ++item) {
    Outcome& outcome = outcomes[item];
    VC_CHECK(stage(targets[item].path, outcome));
    if (outcome.headings && !outcome.unwritable) {
      changes.push_back({std::string(targets[item].path), std::move(*outcome.headings)});
    }
  }
  return changes;
}

Result<std::vector<Rewriter::HeadingChange>> Rewriter::follow(
    const std::vector<HeadingChange>& changes) {
  std::vector<std::string_view> notes;
  std::map<std::string_view, const HeadingChanges*> by_note;
  for (const HeadingChange& change : changes) {
    notes.push_back(change.path);
    by_note[change.path] = &change.headings;
  }
  const auto mapping = [&](std::string_view target, std::string_view subpath) {
    const auto found = by_note.find(target);
    return found == by_note.end() ? std::nullopt : found->second->follow(subpath);
  };
  VC_TRY(const notes::IndexView view, context_.view());
  follow_in_bookmarks(context_.transaction, view, mapping);
  return apply_once(in_place(files_concerned_with(view, notes)), subpath_rule(view, mapping));
}

Result<void> Rewriter::stage(std::string_view path, Outcome& outcome) {
  if (!outcome.edit) return about_file(path, "cannot be changed", std::move(outcome.edit).error());
  TextEdit& edit = *outcome.edit;
  if (edit.broken > 0) VC_CHECK(leave_broken(path, edit.broken, std::move(*edit.why_broken)));
  if (edit.places == 0) return {};

  const Result<policy::WritePath> writable = context_.transaction.gate().known_for_write(path);
  if (!writable) outcome.unwritable = writable.error();
  if (!outcome.unwritable) {
    Result<void> written = context_.transaction.respell(*writable, std::move(edit.text));
    const bool is_locked = !written && written.error().code == Errc::io_error;
    if (!written && !is_locked) return written;
    if (is_locked) outcome.unwritable = std::move(written).error();
  }
  if (outcome.unwritable) return leave_broken(path, edit.places, *outcome.unwritable);
  report_.rewritten[std::string(path)] += edit.places;
  return {};
}

Result<void> Rewriter::leave_broken(std::string_view path, std::size_t links, Error why) {
  if (policy_.allow_broken) {
    report_.left_broken[std::string(path)] += links;
    return {};
  }
  if (!policy_.remedy.empty()) why.hint += fmt::format(" {}", policy_.remedy);
  return about_file(path, "would have to be rewritten", std::move(why));
}

RewriteReport Rewriter::finish(const notes::IndexView& view) && {
  if (context_.transaction.gate().restricts_reading()) {
    report_.notices.emplace_back("Notes outside the read scope were not checked.");
  }
  if (const notes::IndexedFiles unread = view.unread(); !unread.empty()) {
    report_.notices.push_back(unread_notice(unread));
  }
  return std::move(report_);
}

}  // namespace vc::structure
