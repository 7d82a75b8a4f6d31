#include "src/tools/notes/from_template.h"

#include "base/text/paths.h"
#include "notes/files/lookup.h"
#include "notes/files/note_file.h"
#include "notes/formats/formats.h"
#include "notes/periodic/note_template.h"
#include "notes/periodic/vault_locale.h"
#include "notes/yaml/merge.h"
#include "notes/yaml/properties.h"

namespace vc::tools {
namespace {

// By its path, then in the templates folder, then as a link would find it. The first two spare
// most calls the wait for the index.
Result<policy::ReadPath> find_template(const Call& call, const std::string& name) {
  const std::string file = notes::is_note_path(name) ? name : name + ".md";
  Result<policy::ReadPath> by_path = call.gate().for_read(file);
  for (const Result<policy::ReadPath>& path :
       {by_path,
        call.gate().for_read(join_path(call.files().settings().templates().folder, file))}) {
    if (path && notes::file_exists_at(call.files(), *path).value_or(false)) return path;
  }
  VC_TRY(const notes::IndexView index, call.index());
  if (const notes::IndexedFile* linked = index.resolve("", file))
    return call.gate().known_for_read(linked->path);
  return by_path ? notes::missing_note_error(call.files(), *by_path) : std::move(by_path).error();
}

}  // namespace

Result<std::string> text_from_template(const Call& call, const CreatableTarget& target,
                                       const std::string& name, std::string_view content) {
  VC_TRY(const policy::ReadPath path, find_template(call, name));
  VC_TRY(const notes::NoteFile file, notes::NoteFile::read(call.files(), path));
  VC_TRY(const std::string_view text, file.readable_text());
  std::string filled = notes::fill_template(
      text, {std::string(base_name(target.path.relative())), local_now(),
             call.files().settings().templates(), target.periodic,
             target.periodic ? target.periodic->locale : notes::vault_locale(call.files())});
  // Between two rules there may be prose, which stays in the body.
  const auto block = notes::find_frontmatter(content);
  if (block && notes::Properties::read(content)) {
    VC_TRY(filled,
           notes::with_properties_of(std::move(filled), content, notes::PropertyClash::overwrite));
    content.remove_prefix(block->range.end);
  }
  return spliced(filled, {notes::append_to_note(notes::Note::scan(filled), content)});
}

// As in Obsidian, a template that has gone does not stop the day's note being made.
Result<std::string> create_note(WriteCall& call, const CreatableTarget& target,
                                std::string content) {
  std::string notice;
  if (target.periodic && !target.periodic->settings.template_path.empty()) {
    auto templated =
        text_from_template(call, target, target.periodic->settings.template_path, content);
    if (templated) {
      content = *std::move(templated);
    } else if (templated.error().code == Errc::note_missing ||
               templated.error().code == Errc::path_forbidden) {
      notice = "The note's template is missing or may not be read, so it was not used.";
    } else {
      return std::move(templated).error();
    }
  }
  VC_CHECK(call.transaction().write(target.path, std::move(content)));
  return notice;
}

}  // namespace vc::tools
