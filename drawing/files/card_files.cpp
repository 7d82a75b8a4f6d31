#include "drawing/files/card_files.h"

#include "base/limits.h"
#include "base/text/decode.h"
#include "base/text/strings.h"
#include "drawing/render/image.h"
#include "notes/edit/section.h"
#include "notes/files/lookup.h"
#include "notes/formats/formats.h"
#include "notes/links/subpath.h"

namespace vc::drawing {
namespace {

std::string shown_part(const notes::Note& note, std::string_view subpath) {
  if (subpath.empty()) return std::string(note.text({note.body().begin, note.prose_end()}));
  if (const std::optional<std::string_view> id = notes::subpath_block_id(subpath)) {
    const Result<std::size_t> block = notes::find_block_to_read(note, *id);
    if (block) return std::string(note.text(note.blocks()[*block].text));
  } else {
    std::vector<notes::HeadingName> names;
    for (const notes::Heading& heading : note.headings())
      names.push_back({heading.level, note.text(heading.text)});
    if (const auto path = notes::match_headings(names, subpath); path && !path->empty()) {
      const notes::Heading& heading = note.headings()[path->back()];
      return std::string(note.text({heading.range.begin, heading.section_end}));
    }
  }
  return "Section not found.";
}

}  // namespace

CardFile read_card_file(const vault::VaultReader& files, const Card& card) {
  const Result<policy::ReadPath> path = files.gate().for_read(card.content);
  if (!path || !notes::file_exists_at(files, *path).value_or(false)) return {};
  CardFile file{.exists = true};
  const notes::Format& format = notes::format_of(card.content);
  if (!format.is_picture &&
      (format.type == notes::FileType::attachment || format.type == notes::FileType::base))
    return file;
  const std::string bytes = files.read(*path, limits::kDrawingBytes).value_or("");
  if (format.is_picture) {
    if (const std::optional<ImageInfo> info = sniff_image(bytes))
      file.picture = {static_cast<double>(info->width), static_cast<double>(info->height)};
    return file;
  }
  const std::optional<DecodedText> decoded = decode_text(bytes);
  const notes::Note note = notes::Note::scan(decoded ? std::string_view(decoded->text) : bytes);
  if (format.type == notes::FileType::note && !note.drawing()) {
    file.markdown = shown_part(note, card.subpath);
  } else if (const Result<Drawing> drawing = open_drawing(card.content, note.text())) {
    file.picture = GraphView(drawing->scene()).bounds().grown(10).size();
  }
  return file;
}

Result<VaultImage> find_card_file(const VaultAccess& vault, std::string_view canvas_path,
                                  std::string_view given) {
  const std::vector<notes::Link> links = notes::scan_inline_links(given);
  Card card = Card::of_file(given);
  if (links.size() == 1 && links[0].range.size() == given.size()) {
    const std::string subpath = notes::link_subpath(given, links[0]);
    card = {CardKind::file, notes::link_path(given, links[0]),
            subpath.empty() ? "" : "#" + subpath};
  } else {
    // "Plan#Goals".
    if (const std::size_t mark = given.find('#');
        mark != std::string_view::npos && !read_card_file(vault.files, card).exists) {
      card = {CardKind::file, std::string(given.substr(0, mark)), std::string(given.substr(mark))};
    }
    VC_CHECK(vault.files.gate().for_read(card.content));
  }
  VC_TRY(const policy::ReadPath path, linked_file(vault, canvas_path, card.content));
  card.content = path.relative();
  const bool is_picture = notes::format_of(card.content).is_picture;
  return VaultImage{card.file(), "", "",
                    is_picture ? read_card_file(vault.files, card).picture : Size{}};
}

}  // namespace vc::drawing
