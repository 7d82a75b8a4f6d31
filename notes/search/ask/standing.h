// What the vault says of the leading files of a question, beside their words.
#pragma once

#include <span>
#include <vector>

#include "notes/index/view.h"
#include "notes/search/ask/close_reader.h"

namespace vc::notes {

struct ShortlistedFile {
  FileId id = 0;
  const IndexedFile* file = nullptr;
  float score = 0;
  CloseReading reading;
};

// Raises the scores of the files that the very best agree with or link to, and of those that are
// called just what was asked.
void add_standing(const IndexView& index, const FormTable& forms,
                  std::span<ShortlistedFile> contenders);

}  // namespace vc::notes
