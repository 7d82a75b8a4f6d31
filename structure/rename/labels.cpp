// Tags and property keys: the names that many notes share.

#include <fmt/format.h>

#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/parse/note.h"
#include "structure/existing.h"
#include "structure/rename/kinds.h"
#include "structure/rename/label_rules.h"
#include "structure/rename/property_rename.h"
#include "structure/rename/tag_rename.h"

namespace vc::structure {
namespace {

// The note or folder that the rename keeps to; "" is the whole vault.
Result<std::string> rename_reach(const vault::Transaction& transaction,
                                 std::string_view untrusted) {
  VC_TRY(const policy::ListPath path, transaction.gate().for_list(untrusted));
  VC_CHECK(existing_item(transaction, path));
  return path.relative();
}

notes::IndexedFiles notes_within(notes::IndexedFiles files, std::string_view reach) {
  std::erase_if(files, [&](const notes::IndexedFile* file) {
    return file->type != notes::FileType::note || !is_within(file->path, reach);
  });
  return files;
}

struct LabelRename {
  notes::IndexedFiles notes;  // that have the name
  RewriteRule in_notes;
  ReferenceRule elsewhere;
  std::string reach;
  bool is_name_new = false;  // so that whatever has it later on relies on this rename
};

Result<RewriteReport> rename_label(const PlanContext& context, const notes::IndexView& view,
                                   const RenameRequest& request, const LabelRename& rename) {
  Rewriter rewriter(context,
                    {request.allow_broken, "Or keep the rename to one folder with `path`."});
  VC_CHECK(rewriter.apply(rename.notes, rename.in_notes));
  VC_CHECK(rewriter.mend(
      view, {}, rename.reach.empty() ? rename.elsewhere : only_reporting(rename.elsewhere)));
  if (rename.is_name_new && !rename.notes.empty()) {
    context.transaction.note_renaming(
        {rename_kind_name(request.kind), rename.reach, request.from, request.to});
  }
  RewriteReport report = std::move(rewriter).finish(view);
  if (rename.notes.empty()) report.notices.emplace_back("No note in reach has that name.");
  return report;
}

Result<std::string_view> tag_argument(std::string_view text) {
  const std::string_view name = text.substr(text.starts_with('#') ? 1 : 0);
  if (notes::is_valid_tag(name)) return name;
  return Error(Errc::invalid_arguments, fmt::format("{} is not a tag.", quote(text)),
               "Use letters, digits, _, - and /, with no spaces and not digits alone.");
}

Result<void> check_tag_is_free(const notes::IndexedFiles& notes, const TagRename& rename) {
  for (const notes::IndexedFile* note : notes) {
    for (const notes::IndexedTag& tag : note->tags()) {
      if (!rename.would_merge_with(tag.name)) continue;
      return Error(
          Errc::destination_exists,
          fmt::format("The tag {} is in use, as in {}.", quote(tag.name), quote(note->path)),
          "Pass merge:true to make the two tags one, or choose another name.");
    }
  }
  return {};
}

}  // namespace

Result<RewriteReport> plan_tag_rename(const PlanContext& context, const RenameRequest& request) {
  VC_TRY(const std::string_view from, tag_argument(request.from));
  VC_TRY(const std::string_view to, tag_argument(request.to));
  VC_TRY(const std::string reach, rename_reach(context.transaction, request.path));
  VC_TRY(const notes::IndexView view, context.view());
  const TagRename rename(from, to);
  const Result<void> is_free = check_tag_is_free(notes_within(view.with_tag(to), reach), rename);
  if (!request.merge) VC_CHECK(is_free);
  const auto edit = [&](const RewriteTarget&, std::string_view text) { return rename.apply(text); };
  return rename_label(context, view, request,
                      {notes_within(view.with_tag(from), reach),
                       {.edit = edit},
                       tag_rule(view, rename),
                       reach,
                       is_free.ok()});
}

Result<RewriteReport> plan_property_rename(const PlanContext& context,
                                           const RenameRequest& request) {
  if (trim(request.to).empty()) {
    return Error(Errc::invalid_arguments, "A property needs a name.", "Give it in `to`.");
  }
  VC_TRY(const std::string reach, rename_reach(context.transaction, request.path));
  VC_TRY(const notes::IndexView view, context.view());
  if (request.from == request.to) return RewriteReport{};
  const auto edit = [&](const RewriteTarget&, std::string_view text) {
    return with_property_renamed(text, request.from, request.to);
  };
  return rename_label(context, view, request,
                      {notes_within(notes_with_key(view, request.from), reach),
                       {.edit = edit},
                       property_rule(view, request.from, request.to),
                       reach,
                       notes_within(notes_with_key(view, request.to), reach).empty()});
}

}  // namespace vc::structure
