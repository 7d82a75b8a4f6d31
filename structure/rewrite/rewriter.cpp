#include "structure/rewrite/rewriter.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "base/parallel.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "structure/file_sets.h"
#include "structure/references/languages.h"
#include "structure/references/settings_files.h"
#include "structure/rewrite/file_text.h"
#include "structure/rewrite/subpath_rule.h"
#include "vault/settings.h"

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

std::string_view why_setting_stays(const SettingsFile& file) {
  if (file.reload == Reload::never)
    return "Obsidian keeps saving this file, so a change would not last.";
  if (file.reload == Reload::unknown) return "What this plugin means by the text is not known.";
  return "The file is read-only, or shared with other vaults.";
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
      // The index has not tried a base or a script, and one that cannot be read stops nothing.
      if (notes::format_of(target.path).keep_searchable_text != nullptr) {
        edit = std::move(read).error();
      } else {
        edit->left_alone.push_back({"", 1, "", "The file cannot be read."});
      }
      return;
    }
    edit = rule.edit(target, file.text());
    if (!edit || edit->changes() == 0) return;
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
  std::vector<RewriteTarget> targets;
  targets.reserve(files.size());
  for (const notes::IndexedFile* file : files) targets.push_back({file, file->path});
  VC_TRY(std::vector<HeadingChange> changes, apply_once(targets, rule));
  return follow(std::move(changes));
}

Result<void> Rewriter::mend(const notes::IndexView& view, notes::IndexedFiles files,
                            const ReferenceRule& rule) {
  VC_TRY(std::vector<HeadingChange> changes, mend_once(view, std::move(files), rule));
  return follow(std::move(changes));
}

Result<std::vector<Rewriter::HeadingChange>> Rewriter::mend_once(const notes::IndexView& view,
                                                                 notes::IndexedFiles files,
                                                                 const ReferenceRule& rule) {
  const notes::IndexedFiles with_queries = view.with_queries();
  files.insert(files.end(), with_queries.begin(), with_queries.end());
  make_unique_files(files);
  std::vector<RewriteTarget> targets;
  for (const notes::IndexedFile* file : files) {
    const std::string_view path = rule.new_path ? rule.new_path(file->path) : file->path;
    if (notes::format_of(path).references == nullptr || (rule.skip && rule.skip(path))) continue;
    targets.push_back({file, path});
  }
  const notes::Reading reading = full_reading(context_.vault_folder);
  const auto concerns = [&](const RewriteTarget& target) {
    return target.indexed->holds_queries || !rule.concerns || rule.concerns(*target.indexed);
  };
  const auto edit = [&](const RewriteTarget& target, std::string_view text) -> Result<TextEdit> {
    const std::string_view source = target.indexed->path;
    return rewrite_references(
        text, [&](std::string_view now) { return notes::references_in(source, now, reading); },
        [&](const notes::Reference& reference) { return rule.judge(source, reference); });
  };
  mend_settings(view, rule);
  return apply_once(targets, {concerns, edit});
}

void Rewriter::mend_settings(const notes::IndexView& view, const ReferenceRule& rule) {
  const vault::Settings& settings = context_.transaction.settings();
  const std::string folder = settings.folder();
  for (const SettingsFile& file : settings_files(settings)) {
    const std::string path = join_path(folder, file.name);
    const std::optional<std::string> saved = settings.text(file.name);
    if (!saved || (rule.skip && rule.skip(path))) continue;
    const auto read = [&](std::string_view json) { return file.references(json, view); };
    TextEdit edit;
    const auto rewrite = [&](std::string_view json) {
      edit = rewrite_references(
          json, read, [&](const notes::Reference& reference) { return rule.judge("", reference); });
      return std::string(edit.changes() > 0 ? edit.text : json);
    };
    if (!file.may_be_rewritten() || !context_.transaction.edit_settings(file.name, rewrite)) {
      edit = rewrite_references(*saved, read, [&](const notes::Reference& reference) {
        const bool is_concerned = rule.judge("", reference).is_concerned();
        return Verdict{.why_left = is_concerned ? why_setting_stays(file) : ""};
      });
    }
    // A pattern or query in a setting may also name what lies outside the read scope.
    if (context_.transaction.gate().restricts_reading()) {
      for (LeftAlone& left : edit.left_alone) left.text.clear();
    }
    note_left_alone(path, edit);
    if (edit.changes() == 0) continue;
    report_.references[path] += edit.changes();
    if (file.reload == Reload::at_restart) stale_settings_.insert(file.name);
  }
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

Result<void> Rewriter::follow(std::vector<HeadingChange> changes) {
  for (int round = 0; round < kHeadingRounds && !changes.empty(); ++round) {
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
    VC_TRY(changes,
           mend_once(view, files_concerned_with(view, notes), subpath_rule(view, mapping)));
  }
  return {};
}

void Rewriter::note_left_alone(std::string_view path, TextEdit& edit) {
  for (LeftAlone& left : edit.left_alone) {
    left.path = path;
    report_.left_alone.push_back(std::move(left));
  }
}

Result<void> Rewriter::stage(std::string_view path, Outcome& outcome) {
  if (!outcome.edit) return about_file(path, "cannot be changed", std::move(outcome.edit).error());
  TextEdit& edit = *outcome.edit;
  if (edit.broken > 0) VC_CHECK(leave_broken(path, edit.broken, std::move(*edit.why_broken)));
  note_left_alone(path, edit);
  if (edit.changes() == 0) return {};

  const Result<policy::WritePath> writable = context_.transaction.gate().known_for_write(path);
  if (!writable) outcome.unwritable = writable.error();
  if (!outcome.unwritable) {
    Result<void> written = context_.transaction.respell(*writable, std::move(edit.text));
    const bool is_locked = !written && written.error().code == Errc::io_error;
    if (!written && !is_locked) return written;
    if (is_locked) outcome.unwritable = std::move(written).error();
  }
  if (outcome.unwritable) return leave_broken(path, edit.changes(), *outcome.unwritable);
  if (edit.places > 0) report_.rewritten[std::string(path)] += edit.places;
  if (edit.references > 0) report_.references[std::string(path)] += edit.references;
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
  if (!stale_settings_.empty()) {
    report_.notices.push_back(
        fmt::format("If Obsidian is open, restart it: it holds the old values of {} in memory.",
                    join(stale_settings_, ", ")));
  }
  std::vector<LeftAlone>& left = report_.left_alone;
  std::ranges::sort(left);
  left.erase(std::unique(left.begin(), left.end()), left.end());
  // Notes come before settings, whose folder starts with a dot: they matter more.
  std::ranges::rotate(left, std::ranges::find_if(left, [](const LeftAlone& entry) {
                        return !entry.path.starts_with('.');
                      }));
  return std::move(report_);
}

}  // namespace vc::structure
