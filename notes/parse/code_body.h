// The code of a fenced block as its language sees it, and the way back to the note's bytes.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "notes/parse/note.h"

namespace vc::notes {

// The first word after the opening fence, as written: "dataview" for "```dataview title".
std::string_view code_language(const Note& note, const CodeBlock& block);

class CodeBody {
 public:
  CodeBody(const Note& note, const CodeBlock& block);

  // Without the marks of quotes and the indentation of lists. Every line ends in LF.
  const std::string& text() const { return text_; }

  // Where an offset into text() lies in the note. A range of several lines takes in their margins.
  std::size_t source(std::size_t offset) const;
  Range source(Range range) const { return {source(range.begin), source(range.end)}; }

 private:
  struct LineStart {
    std::size_t here = 0;
    std::size_t in_note = 0;
  };

  std::string text_;
  std::vector<LineStart> lines_;  // and one for the end
};

}  // namespace vc::notes
