#include "notes/edit/section.h"

#include <algorithm>

#include "base/remedy.h"
#include "notes/edit/section_parts.h"
#include "notes/edit/surroundings.h"
#include "notes/parse/characters.h"
#include "notes/parse/line_syntax.h"

namespace vc::notes {

using namespace chars;

namespace {

// Each line between line feeds, without trailing spaces.
std::string comparable_lines(std::string_view text) {
  std::string lines = "\n";
  for (const std::string_view line : split_lines(text)) lines.append(trim_end(line)) += '\n';
  return lines;
}

Result<SectionEdit> remove_section(const Note& note, const Section& section) {
  VC_TRY(const Range lines, find_section_lines(note, section));
  std::optional<Splice> splice = set_apart(note, remove_lines(note, lines));
  if (!splice) return unclosed_block_error();
  const bool is_heading = section.type == SectionType::heading;
  return SectionEdit{
      {*std::move(splice)},
      is_heading ? heading_path(note, *note.heading_at(lines.begin)) : section.target};
}

}  // namespace

Result<Range> find_section_lines(const Note& note, const Section& section) {
  if (section.type == SectionType::heading) {
    VC_TRY(const std::size_t index, find_heading(note, section.target));
    return Range{note.headings()[index].range.begin, note.headings()[index].section_end};
  }
  VC_TRY(const std::size_t index, find_block(note, section.target));
  Range range = note.blocks()[index].range;
  const auto item = std::ranges::find(note.list_items(), range.begin, &ListItem::marker);
  if (item != note.list_items().end()) range.end = std::max(range.end, item->end);
  return Range{std::max(line_begin(note.text(), range.begin), note.body().begin),
               next_line(note.text(), range.end)};
}

Splice add_paragraphs(const Note& note, std::size_t end, std::string_view lines) {
  const std::string_view text = note.text();
  const std::size_t body = note.body().begin;
  const std::size_t last = skip_back(text, body, end, is_ascii_space);
  const std::size_t at = last == body ? body : std::min(next_line(text, last), end);
  std::string added;
  if (at > bom_size(text) && !is_line_break(text[at - 1])) added += note.line_break();
  if (at > body) added += note.line_break();
  added += lines;
  if (!ends_in_line_break(lines)) added += note.line_break();
  if (!trim(note.text({at, next_line(text, at)})).empty()) added += note.line_break();
  return {{at, at}, added};
}

Splice remove_lines(const Note& note, Range lines) {
  const std::string_view text = note.text();
  const std::size_t top = note.body().begin;
  const std::size_t text_end = skip_back(text, top, lines.begin, is_ascii_space);
  const std::size_t gap = text_end == top ? top : next_line(text, text_end);
  const std::size_t next_text = skip(text, lines.end, is_ascii_space);
  if (next_text == text.size()) return {{gap, text.size()}, ""};
  if (gap < lines.begin || gap == top) return {{lines.begin, line_begin(text, next_text)}, ""};
  const std::size_t own_end = skip_back(text, lines.begin, lines.end, is_ascii_space);
  return {{lines.begin, std::min(next_line(text, own_end), lines.end)}, ""};
}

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
  const std::string_view content = trim(patch.content);
  if (content.empty()) return {};
  // Text joins a block within a line, unless it brings a line break.
  const bool is_lines =
      patch.section.type == SectionType::heading || is_line_break(patch.content.front());
  const std::string present = comparable_lines(note.text(target));
  const auto holds = [&](std::string_view wanted) {
    const std::string lines = comparable_lines(wanted);
    return find_linear(present, is_lines ? std::string_view(lines) : trim(lines)) !=
           std::string_view::npos;
  };
  const std::size_t indented = line_begin(patch.content, skip(patch.content, 0, is_ascii_space));
  if (!holds(content) && !holds(trim_end(patch.content.substr(indented)))) return {};
  return Error(Errc::content_preexists,
               "The section " + quote(patch.section.target) + " already holds this content.",
               Remedy::add_again, "If this is a retry, the edit has been made.");
}

Result<SectionEdit> patch_section(const Note& note, const SectionPatch& patch) {
  if (patch.operation == PatchOperation::remove && patch.section.type != SectionType::frontmatter) {
    return remove_section(note, patch.section);
  }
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
