// Headings and block ids: the places in a note that a link can name.

#include <fmt/format.h>

#include "base/remedy.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/edit/section.h"
#include "notes/parse/line_syntax.h"
#include "structure/existing.h"
#include "structure/file_sets.h"
#include "structure/rename/kinds.h"
#include "structure/rewrite/subpath_rule.h"

namespace vc::structure {
namespace {

using NoteEdit = std::function<Result<std::string>(const notes::Note&)>;

constexpr std::string_view kAnchorRemedy = "Otherwise its links would break.";

Result<std::string> anchor_note_path(const vault::Transaction& transaction,
                                     std::string_view untrusted) {
  if (untrusted.empty()) {
    return Error(Errc::invalid_arguments, "Renaming a heading or block needs `path`.",
                 "Give the path of the note that has it.");
  }
  VC_TRY(const policy::WritePath path, transaction.gate().for_write(untrusted));
  VC_CHECK(existing_file(transaction, path));
  if (!notes::is_note_path(path.relative())) {
    return Error(Errc::invalid_arguments,
                 fmt::format("{} is not a Markdown note.", quote(path.relative())),
                 "Only notes have headings and blocks.");
  }
  return path.relative();
}

// Stages an edit of the one place that is being renamed.
Result<void> edit_anchor(Rewriter& rewriter, const notes::IndexView& view, const std::string& path,
                         const NoteEdit& edit) {
  const notes::IndexedFile* file = view.find(path);
  if (file == nullptr || file->unread != notes::Unread::no) {
    return limit_error(quote(path), "16 MiB", "Split the note, and check that it can be read.");
  }
  const RewriteRule rule{
      .edit = [&](const RewriteTarget&, std::string_view text) -> Result<TextEdit> {
        VC_TRY(std::string edited, edit(notes::Note::scan(text)));
        const std::size_t places = edited == text ? 0 : 1;
        return TextEdit{.text = std::move(edited), .places = places};
      },
      .edits_headings = true};
  return rewriter.apply(notes::IndexedFiles{file}, rule);
}

Result<void> check_outside_drawing_data(const notes::Note& note, Range place) {
  if (place.begin < note.prose_end()) return {};
  return Error(Errc::drawing_protected, "That name is part of the drawing's data.",
               Remedy::edit_drawing);
}

Error anchor_taken_error(std::string_view kind, std::string_view name) {
  return {Errc::destination_exists,
          fmt::format("The note already has the {} {}, and links could not tell the two apart.",
                      kind, quote(name)),
          "Choose another name."};
}

// Links may lead to a heading by its block id, which is renamed by itself.
std::string with_block_id_of(std::string_view old_text, std::string_view new_text) {
  const std::optional<Range> id = notes::line_syntax::trailing_block_id(old_text);
  const std::string ending = id ? fmt::format(" ^{}", id->of(old_text)) : "";
  const bool needs_it = !trim(new_text).empty() && !new_text.ends_with(ending);
  return std::string(new_text) + (needs_it ? ending : "");
}

Result<std::string> with_heading_renamed(const notes::Note& note, std::string_view from,
                                         std::string_view new_text, vault::Renaming& texts) {
  VC_TRY(const std::size_t index, notes::find_heading(note, from));
  const Range place = note.headings()[index].text;
  VC_CHECK(check_outside_drawing_data(note, place));
  const std::string to = with_block_id_of(note.text(place), new_text);
  texts.from = note.text(place);
  texts.to = to;
  if (note.text(place) == to) return std::string(note.text());

  const std::string key = notes::heading_key(to);
  for (const notes::Heading& other : note.headings()) {
    if (other.text != place && notes::heading_key(note.text(other.text)) == key) {
      return anchor_taken_error("heading", note.text(other.text));
    }
  }
  std::string edited = spliced(note.text(), {{place, to}});
  const notes::Note after = notes::Note::scan(edited);
  const bool has_marks = !notes::Note::scan(to).headings().empty();
  if (key.empty() || has_marks || to.find_first_of("\r\n") != std::string::npos ||
      after.headings().size() != note.headings().size() ||
      after.text(after.headings()[index].text) != to) {
    return Error(Errc::invalid_arguments,
                 fmt::format("{} cannot be the text of a heading that links lead to.", quote(to)),
                 "Give one line of words, without the # marks.");
  }
  return edited;
}

std::string_view without_caret(std::string_view id) {
  return id.substr(id.starts_with('^') ? 1 : 0);
}

// `is_linked` says whether links to this id mean this block: they ignore case, and take the first.
Result<std::string> with_block_renamed(const notes::Note& note, std::string_view from,
                                       std::string_view to, bool& is_linked) {
  VC_TRY(const std::size_t index, notes::find_block(note, from));
  const Range place = note.blocks()[index].id;
  VC_CHECK(check_outside_drawing_data(note, place));
  is_linked = true;
  for (const notes::Block& other : note.blocks()) {
    if (other.id == place || from == to) continue;
    const std::string_view id = note.text(other.id);
    if (equals_ignoring_ascii_case(id, to)) return anchor_taken_error("block", id);
    if (other.id.begin < place.begin && equals_ignoring_ascii_case(id, from)) is_linked = false;
  }
  return spliced(note.text(), {{place, std::string(to)}});
}

}  // namespace

Result<RewriteReport> plan_heading_rename(const PlanContext& context,
                                          const RenameRequest& request) {
  VC_TRY(const std::string path, anchor_note_path(context.transaction, request.path));
  VC_TRY(const notes::IndexView view, context.view());
  Rewriter rewriter(context, {request.allow_broken, kAnchorRemedy});
  vault::Renaming renaming{
      .kind = rename_kind_name(request.kind), .path = path, .from = "", .to = ""};
  VC_CHECK(edit_anchor(rewriter, view, path, [&](const notes::Note& note) {
    return with_heading_renamed(note, request.from, trim(request.to), renaming);
  }));
  if (renaming.from != renaming.to) context.transaction.note_renaming(std::move(renaming));
  return std::move(rewriter).finish(view);
}

Result<RewriteReport> plan_block_rename(const PlanContext& context, const RenameRequest& request) {
  const std::string_view from = without_caret(request.from);
  const std::string_view to = without_caret(request.to);
  VC_TRY(const std::string path, anchor_note_path(context.transaction, request.path));
  if (!notes::is_valid_block_id(to)) {
    return Error(Errc::invalid_arguments, fmt::format("{} is not a block id.", quote(to)),
                 "Use ASCII letters, digits and hyphens.");
  }
  VC_TRY(const notes::IndexView view, context.view());
  Rewriter rewriter(context, {request.allow_broken, kAnchorRemedy});
  bool is_linked = false;
  VC_CHECK(edit_anchor(rewriter, view, path, [&](const notes::Note& note) {
    return with_block_renamed(note, from, to, is_linked);
  }));

  const auto mapping = [&](std::string_view target,
                           std::string_view subpath) -> std::optional<std::string> {
    const auto id = notes::subpath_block_id(subpath);
    if (target != path || !id || !equals_ignoring_ascii_case(*id, from)) return std::nullopt;
    const auto begin = static_cast<std::size_t>(id->data() - subpath.data());
    return spliced(subpath, {{{begin, begin + id->size()}, std::string(to)}});
  };
  if (is_linked && from != to) {
    VC_CHECK(rewriter.mend(view, files_concerned_with(view, {path}), subpath_rule(view, mapping)));
    context.transaction.note_renaming(
        {rename_kind_name(request.kind), path, std::string(from), std::string(to)});
  }
  return std::move(rewriter).finish(view);
}

}  // namespace vc::structure
