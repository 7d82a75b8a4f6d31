// What the tests of the parser and the edits share.
#pragma once

#include <doctest/doctest.h>

#include <functional>
#include <string>
#include <vector>

#include "base/result.h"
#include "base/text/strings.h"
#include "notes/parse/note.h"
#include "tests/support/random.h"

namespace vc::testing {

using EditOfNote = std::function<Result<std::vector<Splice>>(const notes::Note&)>;

// The edited text, or "!reason".
inline std::string edited_or_reason(const std::string& text, const EditOfNote& edit) {
  const auto splices = edit(notes::Note::scan(text));
  return splices ? spliced(text, *splices) : "!" + std::string(reason_name(splices.error().code));
}

// The same note saved with CRLF or CR, or behind a BOM, must get the same edit.
inline void check_edit_in_every_dress(const std::string& before, const std::string& after,
                                      const EditOfNote& edit) {
  CHECK(edited_or_reason(before, edit) == after);
  CHECK(edited_or_reason("\uFEFF" + before, edit) ==
        (after.starts_with('!') ? "" : "\uFEFF") + after);
  if (!contains(before, "\n")) return;
  for (const char* line_break : {"\r\n", "\r"}) {
    CHECK(edited_or_reason(replace_all(before, "\n", line_break), edit) ==
          replace_all(after, "\n", line_break));
  }
}

inline std::string random_text(Random& random, const std::vector<std::string>& pieces,
                               std::size_t most) {
  std::string text;
  for (std::size_t count = random.below(most + 1); count > 0; --count) text += random.pick(pieces);
  return text;
}

inline std::string random_markdown(Random& random) {
  static const std::vector<std::string> pieces = {"\n",
                                                  "\n",
                                                  "\n",
                                                  "\n\n",
                                                  "\r\n",
                                                  " ",
                                                  " ",
                                                  "    ",
                                                  "\t",
                                                  "a",
                                                  "word",
                                                  "é",
                                                  "读",
                                                  "\xFF",
                                                  "\xE2",
                                                  "# ",
                                                  "## ",
                                                  "#",
                                                  "#tag",
                                                  "- ",
                                                  "1. ",
                                                  "> ",
                                                  "[ ] ",
                                                  "[x] ",
                                                  "[[",
                                                  "]]",
                                                  "[",
                                                  "]",
                                                  "](",
                                                  ")",
                                                  "(",
                                                  "!",
                                                  "|",
                                                  "|-|",
                                                  "\\",
                                                  "`",
                                                  "```",
                                                  "~~~",
                                                  "$",
                                                  "$$",
                                                  "%%",
                                                  "<!--",
                                                  "-->",
                                                  "<div>",
                                                  "<",
                                                  ">",
                                                  "---",
                                                  "===",
                                                  " ^id",
                                                  "^id",
                                                  "[^1]: ",
                                                  "[a]: ",
                                                  "[a]",
                                                  "<a href=",
                                                  "_",
                                                  "*",
                                                  ":",
                                                  "://",
                                                  "\"",
                                                  "\r",
                                                  std::string(1, '\0'),
                                                  "# Excalidraw Data\n",
                                                  "## Text Elements\n",
                                                  "## Drawing\n",
                                                  "```json\n",
                                                  "{"};
  static const std::vector<std::string> heads = {
      "", "", "", "\uFEFF", "---\na: 1\n---\n", "---\nexcalidraw-plugin: raw\n---\n"};
  return random.pick(heads) + random_text(random, pieces, 40);
}

}  // namespace vc::testing
