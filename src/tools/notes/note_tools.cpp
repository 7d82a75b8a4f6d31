#include "src/tools/notes/note_tools.h"

#include "base/hash.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/files/lost_anchors.h"
#include "notes/formats/formats.h"
#include "src/tools/catalogue.h"

namespace vc::tools {

std::vector<Tool> note_tools() {
  return {get_note_tool(),           list_notes_tool(),  write_note_tool(),
          append_to_note_tool(),     patch_note_tool(),  replace_in_note_tool(),
          manage_frontmatter_tool(), manage_tags_tool(), manage_tasks_tool(),
          write_attachment_tool()};
}

Result<std::string> edit_note(WriteCall& call, const policy::WritePath& path,
                              const NoteEdit& edit) {
  VC_CHECK(call.edits(path));
  VC_TRY(const notes::NoteFile file, notes::NoteFile::read(call.files(), path));
  VC_TRY(const std::string_view text, file.editable_text());
  Result<std::vector<Splice>> splices = in_note(path, edit(notes::Note::scan(text)));
  if (!splices) {
    Error error = std::move(splices).error();
    // The encoding may be why a heading or task that the caller read was not found.
    if (const auto notice = file.encoding_notice()) error.message += " " + *notice;
    return error;
  }
  VC_TRY(std::string edited, file.edited(*std::move(splices)));
  if (edited != text) VC_CHECK(call.transaction().write(path, edited));
  return edited;
}

Result<void> report_broken_links(const WriteCall& call, const policy::ReadPath& path,
                                 std::string_view before, std::string_view after, Json& fields) {
  if (!notes::may_lose_anchors(before, after)) return {};
  VC_TRY(const notes::IndexView view, call.index());
  const std::size_t broken = notes::count_links_to_lost_anchors(view, path.relative(), before);
  if (broken > 0) fields["linksBroken"] = broken;
  return {};
}

Result<void> check_is_markdown(const policy::ReadPath& path) {
  if (notes::is_note_path(path.relative())) return {};
  return Error(Errc::patch_rejected,
               quote(path.relative()) + " is not a Markdown note, so it has no properties or tags.",
               "Edit its text with obsidian_replace_in_note.")
      .with("path", path.relative());
}

void describe_read_file(Json& fields, const notes::NoteFile& file) {
  fields["path"] = file.path();
  fields["hash"] = sha256_hex(file.bytes());
  if (const auto notice = file.encoding_notice()) fields["notice"] = *notice;
}

}  // namespace vc::tools
