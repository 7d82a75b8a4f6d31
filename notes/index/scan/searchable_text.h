// The text by which a file is found. The index and the searches both get it here, and so agree.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "notes/index/indexed_file.h"
#include "vault/reader.h"

namespace vc::vault {
struct ExtractedText;
}

namespace vc::notes {

// Reads a note, canvas or plain drawing into `text`, as UTF-8 however it was saved.
Result<vault::FileInfo> read_file_text(const vault::VaultReader& reader, std::string_view path,
                                       std::string& text, bool* was_utf8 = nullptr);

// Of a PDF or image as it is now, if that has been read.
std::optional<vault::ExtractedText> find_extracted_text(const vault::VaultReader& reader,
                                                        std::string_view path);

// As its format gives it. A file that was not read has no text, nor have most attachments.
Result<void> read_searchable_text(const vault::VaultReader& reader, const IndexedFile& file,
                                  std::string& text);

}  // namespace vc::notes
