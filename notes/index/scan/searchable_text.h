// The text by which a file is found. The index and the searches both get it here, and so agree.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "notes/index/indexed_file.h"
#include "vault/reader.h"

namespace vc::notes {

// Reads a note, canvas or plain drawing into `text`, as UTF-8 however it was saved.
Result<vault::FileInfo> read_file_text(const vault::VaultReader& reader, std::string_view path,
                                       std::string& text, bool* was_utf8 = nullptr);

// As its format gives it. An attachment, or a file that was not read, has no text.
Result<void> read_searchable_text(const vault::VaultReader& reader, const IndexedFile& file,
                                  std::string& text);

}  // namespace vc::notes
