// The text by which a file is found. The index and the searches both get it here, and so agree.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "notes/index/indexed_file.h"
#include "vault/reader.h"

namespace vc::notes {

class Note;

// Reads a note, canvas or plain drawing into `text`, as UTF-8 if it was saved as UTF-16.
Result<vault::FileInfo> read_file_text(const vault::VaultReader& reader, std::string_view path,
                                       std::string& text);

// A drawing's Markdown with its scene blanked out. What follows keeps its UTF-16 offsets.
std::string text_without_scene(const Note& drawing);

// What a canvas or a plain drawing shows, one paragraph for each card, label or text element.
std::string shown_text(FileType type, std::string_view json);

// Whichever of the above suits the file. An attachment, or a file that was not read, has no text.
Result<void> read_searchable_text(const vault::VaultReader& reader, const IndexedFile& file,
                                  std::string& text);

}  // namespace vc::notes
