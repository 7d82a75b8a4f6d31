#include "structure/restructure/carry.h"

#include <algorithm>
#include <map>

#include "base/remedy.h"
#include "base/text/unicode.h"
#include "notes/edit/section.h"
#include "notes/files/lookup.h"
#include "notes/files/note_file.h"
#include "notes/links/new_link.h"
#include "notes/parse/characters.h"
#include "notes/parse/code_body.h"
#include "notes/yaml/merge.h"
#include "structure/file_sets.h"
#include "structure/move/moved_paths.h"
#include "structure/restructure/anchor_map.h"
#include "structure/restructure/cuts.h"
#include "structure/restructure/definitions.h"
#include "vault/settings.h"

namespace vc::structure {
namespace {

// Texts that arrive in one place, one after the other.
struct Delivery {
  std::string text;
  std::vector<Arrival> arrivals;

  void add(std::string_view lines, std::string_view line_break, Arrival arrival) {
    const Range own = own_lines(lines, {0, lines.size()});
    if (own.empty()) return;
    arrival.range.begin = text.size();
    text += with_line_breaks(own.of(lines), line_break);
    if (!notes::chars::ends_in_line_break(text)) text += line_break;
    arrival.range.end = text.size();
    arrivals.push_back(arrival);
  }

  Result<void> hand_to(Draft& draft, const Placement& place) && {
    if (text.empty()) return {};
    VC_TRY(Splice splice, place(notes::Note::scan(draft.text()), text));
    const Range core = notes::chars::trim_range(text, {0, text.size()});
    const std::size_t at = splice.text.rfind(core.of(text));
    if (at == std::string::npos) {
      return Error(Errc::patch_rejected, "The text does not fit that place as it is.",
                   "Choose another place.");
    }
    // Plain prose has no parts to miss later, so a heading tries its place.
    std::string tried = draft.text().substr(0, splice.range.begin) + splice.text.substr(0, at);
    tried.resize(
        std::max(notes::chars::line_begin(tried, tried.size()), notes::chars::bom_size(tried)));
    const std::size_t line = tried.size();
    const notes::Note with_heading = notes::Note::scan(tried.append("# x"));
    if (with_heading.headings().empty() || with_heading.headings().back().range.begin != line) {
      return misread_text_error(draft);
    }
    const auto in_splice = [&](std::size_t offset) {
      return at + std::clamp(offset, core.begin, core.end) - core.begin;
    };
    for (Arrival& arrival : arrivals) {
      arrival.range = {in_splice(arrival.range.begin), in_splice(arrival.range.end)};
    }
    arrivals.push_back({.range = {0, at}});
    arrivals.push_back({.range = {at + core.size(), splice.text.size()}});
    draft.apply({{std::move(splice), std::move(arrivals)}});
    return {};
  }
};

class Carrier {
 public:
  Carrier(const PlanContext& context, std::span<const Passage> passages, bool dissolves)
      : context_(context), passages_(passages), dissolves_(dissolves) {}

  Result<RewriteReport> run(const Placement& place) {
    VC_TRY(const notes::IndexView before, context_.view());
    for (const Passage& passage : passages_) {
      VC_CHECK(load(passage.source));
      VC_CHECK(load(passage.destination));
    }
    cut_out();
    VC_CHECK(deliver(place));
    VC_TRY(AnchorMap anchors, AnchorMap::between(drafts_));
    std::vector<std::string> notices = anchors.number_namesakes(drafts_, before, passages_);
    leave_links(before, anchors);
    VC_CHECK(stage());
    VC_TRY(RewriteReport report, mend_references(before, anchors));
    report.notices.insert(report.notices.begin(), notices.begin(), notices.end());
    return report;
  }

 private:
  struct Copy {
    const Draft* origin;
    Definition definition;
  };

  Result<void> load(const std::string& name) {
    if (drafts_.contains(name)) return {};
    VC_TRY(const policy::WritePath path, context_.transaction.gate().known_for_write(name));
    VC_TRY(const bool exists, notes::file_exists_at(context_.transaction, path));
    std::string text;
    if (exists) {
      VC_TRY(text, read_note_to_carry(context_.transaction, path));
    }
    drafts_.try_emplace(name, name, std::move(text), !exists);
    return {};
  }

  void cut_out() {
    std::map<std::string_view, std::vector<const Passage*>> by_source;
    for (const Passage& passage : passages_) by_source[passage.source].push_back(&passage);
    for (auto& [source, leaving] : by_source) {
      std::ranges::sort(leaving, {}, [](const Passage* passage) { return passage->lines.begin; });
      Draft& draft = drafts_.find(source)->second;
      DefinitionPlan plan = plan_definitions(draft.old(), source, leaving);
      for (const auto& [holder, definitions] : plan.copies) {
        for (const Definition& definition : definitions)
          copies_[holder].push_back({&draft, definition});
      }
      draft.dropped = std::move(plan.dropped);
      for (const Passage* passage : leaving) draft.departed.push_back(passage->lines);
      draft.apply(cuts_for(draft, leaving));
    }
  }

  Result<void> deliver(const Placement& place) {
    std::map<std::string_view, std::vector<const Passage*>> by_destination;
    for (const Passage& passage : passages_)
      by_destination[passage.destination].push_back(&passage);
    for (auto& entry : drafts_) {
      Draft& draft = entry.second;
      const std::vector<const Passage*>& arriving = by_destination[draft.path()];
      const std::string_view line_break =
          (draft.is_new() ? drafts_.at(arriving.at(0)->source) : draft).old().line_break();
      TakenLabels labels(draft.old());
      const auto text_of = [&](const Draft& origin, Range part) {
        return &origin == &draft ? std::string(origin.old().text(part))
                                 : labels.renamed(origin.old(), part);
      };

      Delivery texts;
      for (const Passage* passage : arriving) {
        const Draft& source = drafts_.at(passage->source);
        std::string text;
        for (const Range part : kept_parts(source, passage->lines)) text += text_of(source, part);
        if (passage->adapt) {
          VC_TRY(text, passage->adapt(text));
        }
        texts.add(text, line_break, {.origin = &source, .old_range = passage->lines});
      }
      VC_CHECK(std::move(texts).hand_to(draft, place));

      // Apart, since a link definition directly under a footnote would be more of it.
      for (const bool footnotes : {false, true}) {
        Delivery definitions;
        for (const auto& [origin, definition] : copies_[draft.path()]) {
          if (definition.is_footnote != footnotes) continue;
          definitions.add(text_of(*origin, definition.range), line_break,
                          {.origin = origin, .old_range = definition.range, .is_definition = true});
        }
        VC_CHECK(std::move(definitions)
                     .hand_to(draft, [](const notes::Note& note, std::string_view text) {
                       return notes::add_paragraphs(note, notes::end_for_new_text(note), text);
                     }));
      }
    }
    return {};
  }

  void leave_links(const notes::IndexView& before, const AnchorMap& anchors) {
    notes::ChangedFileNames names(before);
    for (const auto& [path, draft] : drafts_) {
      if (draft.is_new()) names.add(path);
    }
    const vault::AppSettings settings = context_.transaction.settings().app();
    for (auto& [path, draft] : drafts_) {
      std::vector<DraftEdit> links;
      for (const Arrival& arrival : draft.arrivals()) {
        if (arrival.left_by == nullptr) continue;
        const Passage& passage = *arrival.left_by;
        const std::string subpath =
            drafts_.at(passage.destination).is_new() ? "" : anchors.subpath_of(draft, passage);
        links.push_back(
            {{arrival.range, notes::new_link_text(names, settings,
                                                  {.source = path,
                                                   .target = passage.destination,
                                                   .subpath = subpath,
                                                   .display = {},
                                                   .embed = passage.leave == Leave::embed})}});
      }
      draft.apply(std::move(links));
    }
  }

  Result<void> stage() {
    vault::Transaction& transaction = context_.transaction;
    for (const auto& [name, draft] : drafts_) {
      VC_TRY(const policy::WritePath path, transaction.gate().known_for_write(name));
      if (is_dissolved(name)) {
        VC_CHECK(transaction.absorb(path));
      } else if (draft.is_new() || draft.text() != draft.old().text()) {
        VC_CHECK(transaction.write(path, draft.text()));
      }
    }
    return {};
  }

  Result<RewriteReport> mend_references(const notes::IndexView& before, const AnchorMap& anchors) {
    VC_TRY(const notes::IndexView after, context_.view());
    const Redirection redirection(before, after,
                                  [&](std::string_view target, std::string_view subpath) {
                                    const auto draft = drafts_.find(target);
                                    std::optional<Place> place;
                                    if (draft != drafts_.end())
                                      place = anchors.follow(draft->second, subpath);
                                    if (!place && is_dissolved(target))
                                      place = Place{passages_[0].destination, ""};
                                    return place;
                                  });
    // Tests of a dissolved note's name or path are found as for a move, but only reported.
    std::vector<FileMove> moves;
    if (dissolves_) moves.push_back({passages_[0].source, passages_[0].destination});
    const Relocation relocation(before, moves, [](std::string_view) { return true; });
    const MovedPaths old_name(before, moves, relocation);

    const auto judge = [&](std::string_view path, const notes::Reference& reference) -> Verdict {
      const auto draft = drafts_.find(path);
      const Arrival* arrival =
          draft == drafts_.end() ? nullptr : draft->second.arrival_at(reference.place().begin);
      if (arrival != nullptr && arrival->origin == nullptr) return {};
      Verdict verdict = redirection.judge(
          arrival != nullptr ? std::string_view(arrival->origin->path()) : path, path, reference);
      const bool names_a_path = !reference.is_link && reference.named != notes::Named::link &&
                                reference.named != notes::Named::tag &&
                                reference.named != notes::Named::property;
      if (dissolves_ && names_a_path && !verdict.is_concerned() &&
          old_name.judge(reference).is_concerned()) {
        verdict.why_left = kUncertainName;
      }
      return verdict;
    };
    const auto concerns = [&](const notes::IndexedFile& file) {
      return drafts_.contains(file.path) || redirection.concerns(file);
    };
    std::vector<std::string_view> paths;
    for (const auto& entry : drafts_) paths.push_back(entry.first);
    Rewriter rewriter(context_, {});
    VC_CHECK(rewriter.mend(after, files_concerned_with(after, paths),
                           {.judge = judge, .concerns = concerns}));
    if (dissolves_) VC_CHECK(hand_over_properties(redirection));
    RewriteReport report = std::move(rewriter).finish(after);
    report_queries_of_this(report);
    return report;
  }

  Result<void> hand_over_properties(const Redirection& redirection) {
    const Passage& body = passages_[0];
    const notes::Note& old = drafts_.at(body.source).old();
    VC_TRY(const std::string block,
           redirection.rebased(old.text({0, old.body().begin}), body.source, body.destination));
    VC_TRY(const auto path, context_.transaction.gate().known_for_write(body.destination));
    VC_TRY(std::string text, read_note_to_carry(context_.transaction, path));
    VC_TRY(text, notes::with_properties_of(std::move(text), block, notes::PropertyClash::refuse));
    return context_.transaction.write(path, std::move(text));
  }

  // `this` in a query is the note that holds it, and no link can say otherwise.
  void report_queries_of_this(RewriteReport& report) const {
    for (const auto& entry : drafts_) {
      const Draft& draft = entry.second;
      if (!contains(draft.text(), "this.")) continue;
      const notes::Note note = notes::Note::scan(draft.text());
      const auto check = [&](Range code) {
        const std::size_t at = note.text(code).find("this.");
        const Arrival* arrival = draft.arrival_at(code.begin);
        if (at == std::string_view::npos || arrival == nullptr || arrival->origin == &draft) return;
        report.left_alone.push_back({draft.path(), note.line_of(code.begin + at), "this",
                                     "The query is now about the note that it moved to."});
      };
      for (const notes::CodeSpan& span : note.code_spans()) {
        if (note.text(span.content).starts_with('=')) check(span.content);
      }
      for (const notes::CodeBlock& block : note.code_blocks()) {
        const std::string_view language = notes::code_language(note, block);
        if (language == "dataview" || language == "base") check(block.content);
      }
    }
  }

  bool is_dissolved(std::string_view path) const {
    return dissolves_ && path == passages_[0].source;
  }

  const PlanContext& context_;
  std::span<const Passage> passages_;
  bool dissolves_;
  Drafts drafts_;
  std::map<std::string_view, std::vector<Copy>> copies_;  // by the note that gets them
};

}  // namespace

Result<std::string> read_note_to_carry(const vault::VaultReader& files,
                                       const policy::ReadPath& path) {
  VC_TRY(const notes::NoteFile file, notes::NoteFile::read(files, path));
  VC_TRY(const std::string_view text, file.editable_text());
  if (is_valid_utf8(text)) return std::string(text);
  return Error(Errc::not_utf8,
               quote(path.relative()) +
                   " is not saved as UTF-8, so its text cannot be mixed with another note's.",
               Remedy::convert_encoding)
      .with("path", path.relative());
}

Result<RewriteReport> carry_text(const PlanContext& context, std::span<const Passage> passages,
                                 const Placement& place) {
  return Carrier(context, passages, false).run(place);
}

Result<RewriteReport> carry_note(const PlanContext& context, const Passage& body,
                                 const Placement& place) {
  return Carrier(context, {&body, 1}, true).run(place);
}

}  // namespace vc::structure
