// The tools that read and edit single notes, and what they share.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "notes/files/note_file.h"
#include "src/tools/notes/target.h"

namespace vc::tools {

Tool get_note_tool();
Tool list_notes_tool();
Tool write_note_tool();
Tool append_to_note_tool();
Tool patch_note_tool();
Tool replace_in_note_tool();
Tool manage_frontmatter_tool();
Tool manage_tags_tool();
Tool manage_tasks_tool();
Tool write_attachment_tool();

using NoteEdit = std::function<Result<std::vector<Splice>>(const notes::Note&)>;

// Reads the note, stages the edit and returns the note's new text. Errors gain the note's path.
Result<std::string> edit_note(WriteCall& call, const policy::WritePath& path, const NoteEdit& edit);

// After an edit is staged: adds `linksBroken` if links led to a heading or block that it took out.
Result<void> report_broken_links(const WriteCall& call, const policy::ReadPath& path,
                                 std::string_view before, std::string_view after, Json& fields);

// Properties and tags written into a canvas or a script would break it.
Result<void> check_is_markdown(const policy::ReadPath& path);

// Adds `path`, `hash` and, for a file that is not UTF-8, `notice`.
void describe_read_file(Json& fields, const notes::NoteFile& file);

// An error of the note's libraries, which know no paths, with the path added.
template <typename T>
Result<T> in_note(const policy::ReadPath& path, Result<T> result) {
  if (result) return result;
  return std::move(result).error().with_default("path", path.relative());
}

}  // namespace vc::tools
