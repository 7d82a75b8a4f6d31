#include "notes/parse/code_body.h"

#include <algorithm>
#include <iterator>

#include "notes/parse/characters.h"

namespace vc::notes {

std::string_view code_language(const Note& note, const CodeBlock& block) {
  const std::string_view info = note.text(block.info);
  return info.substr(0, info.find_first_of(" \t"));
}

CodeBody::CodeBody(const Note& note, const CodeBlock& block) {
  const std::string_view whole = note.text().substr(0, block.content.end);
  const auto margins = note.code_margins();
  auto margin = std::ranges::lower_bound(margins, block.content.begin, {}, &Range::begin);
  for (std::size_t at = block.content.begin; at < whole.size(); at = chars::next_line(whole, at)) {
    if (margin != margins.end() && margin->begin == at) at = (margin++)->end;
    lines_.push_back({text_.size(), at});
    text_.append(Range{at, chars::line_end(whole, at)}.of(whole)) += '\n';
  }
  lines_.push_back({text_.size(), whole.size()});
}

std::size_t CodeBody::source(std::size_t offset) const {
  const auto line = std::prev(std::ranges::upper_bound(lines_, offset, {}, &LineStart::here));
  return line->in_note + (offset - line->here);
}

}  // namespace vc::notes
