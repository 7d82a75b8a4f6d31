#include "drawing/files/embed.h"

#include <algorithm>

#include "base/text/strings.h"
#include "notes/formats/formats.h"
#include "notes/links/new_link.h"
#include "notes/links/resolver.h"
#include "notes/parse/characters.h"

namespace vc::drawing {
namespace {

const notes::Link* find_embed(const notes::Note& note, const Embedding& embedding,
                              const notes::FileNames& names) {
  for (const notes::Link& link : note.links()) {
    if (!link.embed || link.range.begin >= note.prose_end()) continue;
    const auto target =
        notes::resolve_link(names, embedding.note_path, notes::link_path(note.text(), link));
    if (!target || target->path != embedding.file_path) continue;
    const std::string subpath = notes::link_subpath(note.text(), link);
    const std::string_view part = std::string_view(subpath).substr(0, subpath.find(",padding="));
    if (std::ranges::count(embedding.subpaths, part) > 0) return &link;
  }
  return nullptr;
}

// "600", "600x400", "x400" or "50%".
bool is_embed_size(std::string_view part) {
  part = trim(part);
  return std::ranges::any_of(part, is_digit) &&
         part.find_first_not_of("0123456789x%") == std::string_view::npos;
}

Splice width_splice(const notes::Note& note, const notes::Link& link, const Embedding& embedding) {
  const std::string width = std::to_string(*embedding.width);
  const std::string bar = link.in_table ? "\\|" : "|";
  if (link.alias.empty()) {
    const bool is_wikilink = link.form == notes::LinkForm::wikilink;
    const std::size_t at = is_wikilink ? link.range.end - 2 : link.range.begin + 2;
    return {{at, at}, is_wikilink && note.text()[at - 1] != '|' ? bar + width : width};
  }
  std::size_t begin = link.alias.begin;
  for (const std::string_view part : split(note.text(link.alias), bar)) {
    const Range range{begin, begin + part.size()};
    if (part.starts_with(width + "x")) return {range, std::string(part)};
    if (is_embed_size(part)) return {range, width};
    begin = range.end + bar.size();
  }
  // The plugin reads a size before a style, and Obsidian reads it after a caption.
  if (!notes::format_of(embedding.file_path).is_picture) {
    return {{link.alias.begin, link.alias.begin}, width + bar};
  }
  return {{link.alias.end, link.alias.end}, bar + width};
}

Result<std::size_t> section_end(const notes::Note& note,
                                const std::optional<notes::Section>& section) {
  if (!section) return notes::end_for_new_text(note);
  if (section->type == notes::SectionType::heading) {
    VC_TRY(const std::size_t heading, notes::find_heading(note, section->target));
    return note.headings()[heading].section_end;
  }
  if (section->type == notes::SectionType::block) {
    VC_TRY(const std::size_t block, notes::find_block(note, section->target));
    return notes::chars::next_line(note.text(), note.blocks()[block].range.end);
  }
  return Error(Errc::patch_rejected, "A property cannot show a drawing.",
               "Name a heading or a block, or leave the section out.");
}

}  // namespace

bool has_embed(std::string_view text, const Embedding& embedding, const notes::FileNames& names) {
  const notes::Note note = notes::Note::scan(text);
  return find_embed(note, embedding, names) != nullptr;
}

Result<EmbeddedNote> embed_in_note(std::string_view text, const Embedding& embedding,
                                   const notes::FileNames& names,
                                   const vault::AppSettings& settings) {
  const notes::Note note = notes::Note::scan(text);
  VC_TRY(const std::size_t end, section_end(note, embedding.section));
  std::vector<Splice> splices;
  if (const notes::Link* existing = find_embed(note, embedding, names)) {
    if (embedding.width) splices.push_back(width_splice(note, *existing, embedding));
  } else {
    const std::optional<int> pixels = embedding.width ? embedding.width : embedding.first_width;
    const std::string width = pixels ? std::to_string(*pixels) : "";
    const notes::NewLink link{embedding.note_path, embedding.file_path, embedding.subpaths.at(0),
                              width, true};
    splices.push_back(
        notes::add_paragraphs(note, end, notes::new_link_text(names, settings, link)));
  }
  EmbeddedNote result{spliced(text, std::move(splices)), ""};
  const notes::Note edited = notes::Note::scan(result.text);
  const notes::Link* embed = find_embed(edited, embedding, names);
  if (embed == nullptr) {
    return Error(Errc::patch_rejected, "The embed would land in a code block that is never closed.",
                 "Close the block, or name a section above it.");
  }
  result.embed = edited.text(embed->range);
  return result;
}

}  // namespace vc::drawing
