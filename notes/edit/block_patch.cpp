// Edits of a block that has an id.
#include <fmt/core.h>

#include <algorithm>

#include "base/remedy.h"
#include "notes/edit/section_parts.h"
#include "notes/edit/surroundings.h"
#include "notes/parse/characters.h"
#include "notes/parse/line_syntax.h"

namespace vc::notes {

using namespace chars;

namespace {

std::string_view without_final_line_breaks(std::string_view text) {
  return text.substr(0, skip_back(text, 0, text.size(), is_line_break));
}

bool starts_with_list_marker(std::string_view text) {
  return line_syntax::list_marker(text.substr(0, line_end(text, 0))) > 0;
}

// A callout's type is markup, as a task's box is, and so is its title if there is text below.
std::size_t after_callout_opening(const Note& note, Range text) {
  const std::string_view source = note.text().substr(0, text.end);
  const std::size_t close = source.find(']', text.begin);
  const bool is_quoted = contains(slice(source, {line_begin(source, text.begin), text.begin}), ">");
  if (!is_quoted || !slice(source, text).starts_with("[!") ||
      close >= line_end(source, text.begin)) {
    return text.begin;
  }
  if (const std::size_t below = next_line(source, close); below < text.end) {
    return skip(source, below, [](char c) { return c == '>' || is_space_or_tab(c); });
  }
  const std::size_t marks_end =
      skip(source, close + 1, [](char c) { return c == '+' || c == '-'; });
  const std::size_t title = skip(source, marks_end, is_space_or_tab);
  return title < text.end ? title : text.begin;
}

// A block is read with its id, and may be sent back so.
std::string_view without_own_id(std::string_view content, std::string_view id) {
  content = without_final_line_breaks(content);
  const auto found = line_syntax::trailing_block_id(content);
  return found && found->of(content) == id ? trim_end(content.substr(0, found->begin - 1))
                                           : content;
}

// The indentation and quote marks before a list item's marker.
std::string_view margin_of(const Note& note, const Block& block) {
  const std::string_view margin =
      note.text({line_begin(note.text(), block.range.begin), block.range.begin});
  return margin.find_first_not_of("> \t") == std::string_view::npos ? margin : "";
}

// New items are the block's siblings, whether or not they come with its margin.
std::string with_margin(std::string_view items, std::string_view margin) {
  std::string text;
  for (std::size_t at = 0; at < items.size(); at = next_line(items, at)) {
    const std::string_view line = slice(items, {at, next_line(items, at)});
    if (at > 0 && !line.starts_with(margin) && !trim(line).empty()) text += margin;
    text += line;
  }
  return ends_in_line_break(text) ? text.append(margin) : text;
}

// Where the content goes in: at the block's own markup, if it brings the same kind.
std::size_t content_begin(const Note& note, const Block& block, std::string_view content) {
  const auto is_heading = [](std::string_view text) {
    return line_syntax::hash_heading(text.substr(0, line_end(text, 0))).has_value();
  };
  if (is_heading(content) && is_heading(note.text(block.range))) return block.range.begin;
  return content.starts_with("[!") ? block.text.begin : after_callout_opening(note, block.text);
}

Splice edit_block_text(const Note& note, const Block& block, const SectionPatch& patch) {
  const bool prepends = patch.operation == PatchOperation::prepend && !block.text.empty();
  std::string content(prepends ? patch.content
                               : without_own_id(patch.content, note.text(block.id)));
  std::size_t begin = block.text.end;
  if (patch.operation != PatchOperation::append) {
    const std::string_view margin = margin_of(note, block);
    const std::string_view bare =
        std::string_view(content).substr(content.starts_with(margin) ? margin.size() : 0);
    const bool brings_marker =
        starts_with_list_marker(bare) && starts_with_list_marker(note.text(block.range));
    begin = brings_marker ? block.range.begin : content_begin(note, block, content);
    if (brings_marker) content = with_margin(bare, margin);
  }
  Splice splice{{begin, prepends ? begin : block.text.end},
                with_line_breaks(content, note.line_break())};
  if (!prepends && block.text.end + 1 == block.id.begin && !splice.text.empty()) splice.text += ' ';
  return splice;
}

Error id_would_stray(std::string_view id) {
  return {Errc::patch_rejected,
          fmt::format("With this content, the id {} would name other text, or none.", quote(id)),
          Remedy::edit_text,
          "Give the block some text, and close any code block in it or above it. Or remove the "
          "block with its id."};
}

// The first of the splices, each of which holds the id, after which that names nothing above
// `floor`.
std::optional<Splice> first_with_id_in_place(const Note& note, std::vector<Splice> splices,
                                             std::string_view id, std::size_t floor) {
  const auto is_in_place = [&](const Note& edited, const Splice& splice) {
    const Block* block =
        block_with_id_at(edited, splice.range.begin + splice.text.rfind("^" + std::string(id)) + 1);
    return block != nullptr && edited.text(block->id) == id && block->range.begin >= floor;
  };
  for (Splice& splice : splices) {
    if (keeps_surroundings(note, splice, is_in_place)) return std::move(splice);
  }
  return std::nullopt;
}

// An id cannot trail a closing fence, nor stand alone under an item that joins the list above.
// It then changes its place.
Result<Splice> keeping_id(const Note& note, const Block& block, Splice edit) {
  const auto id_stays = [&](const Note& edited, const Splice& splice) {
    const Block* now =
        block_with_id_at(edited, block.id.begin - splice.range.size() + splice.text.size());
    return now != nullptr && now->range.begin >= block.range.begin;
  };
  if (keeps_surroundings(note, edit, id_stays)) return edit;
  const std::string_view id = note.text(block.id);
  const std::string_view line_break = note.line_break();
  const Range through_id{edit.range.begin, block.id.end};
  const std::string text = edit.text + std::string(note.text({edit.range.end, block.text.end}));
  const bool is_item = starts_with_list_marker(note.text(block.range)) &&
                       note.line_of(block.text.end) == note.line_of(block.id.begin);
  std::vector<Splice> tries{{through_id, fmt::format("{} ^{}", text, id)}};
  if (is_item || !margin_of(note, block).empty()) {
    // Further blocks of an item or quote follow its id.
    if (edit.range.begin == block.text.end) {
      tries.push_back({through_id, fmt::format("{}{}", note.text(through_id), edit.text)});
    }
  } else {
    tries.insert(tries.begin(), {through_id, fmt::format("{0}{1}{1}^{2}", text, line_break, id)});
    // Appended text starts a line if it would otherwise join a closing fence.
    tries.push_back({through_id, fmt::format("{1}{0}{1}{1}^{2}", text, line_break, id)});
  }
  std::optional<Splice> splice =
      first_with_id_in_place(note, std::move(tries), id, block.range.begin);
  if (!splice) return id_would_stray(id);
  return *std::move(splice);
}

Result<SectionEdit> create_block(const Note& note, const SectionPatch& patch) {
  if (patch.content_type == ContentType::json) return no_table_error();
  std::string_view id = patch.section.target;
  if (id.starts_with('^')) id.remove_prefix(1);
  if (!is_valid_block_id(id)) {
    return Error(Errc::invalid_arguments, quote(id) + " cannot be a block id.",
                 "Use only ASCII letters, digits, '-' and '_'.");
  }
  const std::string_view content = without_final_line_breaks(patch.content);
  std::optional<Splice> splice =
      first_with_id_in_place(note,
                             {append_to_note(note, fmt::format("\n{}\n\n^{}", content, id)),
                              append_to_note(note, fmt::format("\n{} ^{}", content, id))},
                             id, trim_end(note.text({0, end_for_new_text(note)})).size());
  if (!splice || trim(content).empty()) return id_would_stray(id);
  return SectionEdit{{*std::move(splice)}, std::string(id)};
}

}  // namespace

Result<SectionEdit> patch_block(const Note& note, const SectionPatch& patch) {
  const auto index = find_block(note, patch.section.target);
  if (!index) {
    const bool creates = patch.options.create_target_if_missing &&
                         index.error().code == Errc::section_target_missing;
    return creates ? create_block(note, patch) : index.error();
  }
  const Block& block = note.blocks()[*index];
  std::string id(note.text(block.id));
  if (patch.content_type == ContentType::json) {
    VC_TRY(Splice rows, patch_table(note, block.text, patch));
    return SectionEdit{{std::move(rows)}, std::move(id)};
  }
  VC_CHECK(check_content_is_new(note, block.text, patch));
  const bool is_table = std::ranges::any_of(
      note.tables(), [&](const Table& table) { return table.range.begin == block.text.begin; });
  if (auto rows = join_table(note, block.text, patch.content, patch.operation); rows && is_table) {
    return SectionEdit{{*std::move(rows)}, std::move(id)};
  }
  VC_TRY(Splice splice, keeping_id(note, block, edit_block_text(note, block, patch)));
  return SectionEdit{{std::move(splice)}, std::move(id)};
}

}  // namespace vc::notes
