#include "notes/edit/section.h"

#include "base/remedy.h"
#include "notes/edit/section_parts.h"
#include "notes/parse/characters.h"
#include "notes/parse/line_syntax.h"

namespace vc::notes {

using namespace chars;

Result<SectionText> read_section_text(const Note& note, const Section& section) {
  if (section.type == SectionType::block) {
    VC_TRY(const std::size_t block, find_block_to_read(note, section.target));
    return SectionText{note.text(note.blocks()[block].range), section.target};
  }
  VC_TRY(const std::size_t index, find_heading_to_read(note, section.target));
  const Heading& heading = note.headings()[index];
  const std::size_t begin = heading.range.begin;
  return SectionText{
      note.text({begin, skip_back(note.text(), begin, heading.section_end, is_line_break)}),
      heading_path(note, index)};
}

std::string_view without_repeated_heading(const Note& note, const Section& section,
                                          std::string_view content) {
  if (section.type != SectionType::heading) return content;
  const std::string_view first = content.substr(0, line_end(content, 0));
  const auto repeated = line_syntax::hash_heading(first);
  if (!repeated) return content;
  const auto heading = find_heading(note, section.target);
  if (!heading || repeated->text.of(first) != note.text(note.headings()[*heading].text)) {
    return content;
  }
  content.remove_prefix(next_line(content, 0));
  const std::size_t second_end = next_line(content, 0);
  return trim(content.substr(0, second_end)).empty() ? content.substr(second_end) : content;
}

Result<void> check_content_is_new(const Note& note, Range target, const SectionPatch& patch) {
  if (patch.operation == PatchOperation::replace || patch.options.apply_if_content_preexists) {
    return {};
  }
  const std::string content = with_line_breaks(trim(patch.content), "\n");
  const std::string present = with_line_breaks(note.text(target), "\n");
  if (content.empty() || find_linear(present, content) == std::string_view::npos) return {};
  return Error(Errc::content_preexists,
               "The section " + quote(patch.section.target) + " already holds this content.",
               Remedy::add_again, "If this is a retry, the edit has been made.");
}

Result<SectionEdit> patch_section(const Note& note, const SectionPatch& patch) {
  switch (patch.section.type) {
    case SectionType::heading:
      return patch_heading(note, patch);
    case SectionType::block:
      return patch_block(note, patch);
    case SectionType::frontmatter:
      break;
  }
  return patch_property(note, patch);
}

}  // namespace vc::notes
