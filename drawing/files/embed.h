// Shows a file in a note, once. A pure function.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "notes/edit/section.h"
#include "notes/links/file_names.h"
#include "vault/settings.h"

namespace vc::drawing {

struct Embedding {
  std::string_view note_path;
  std::string_view file_path;  // a drawing, or a picture of one
  // Every spelling of the wanted part, such as "^frame=x", of which the first is written.
  std::vector<std::string> subpaths{""};
  std::optional<notes::Section> section{};
  std::optional<int> width{};
  std::optional<int> first_width{};  // for a new embed that is given no `width`
};

struct EmbeddedNote {
  std::string text;
  std::string embed;  // as it now stands in the text
};

bool has_embed(std::string_view text, const Embedding& embedding, const notes::FileNames& names);

// Adds the embed as a paragraph at the end of the note or section. If the note has it already,
// anywhere and under any spelling, only its width can change.
Result<EmbeddedNote> embed_in_note(std::string_view text, const Embedding& embedding,
                                   const notes::FileNames& names,
                                   const vault::AppSettings& settings);

}  // namespace vc::drawing
