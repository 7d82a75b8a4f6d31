#include "drawing/format/markdown_lists.h"

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::drawing {
namespace {

constexpr std::string_view kOldLinkOpener = "%%***>>>text element-link:";
constexpr std::string_view kOldLinkCloser = "<<<***%%";

bool is_key_character(char character) {
  return is_ascii_alnum(character) || character == '_' || character == '-';
}

// Old files put a text's link in front of the text.
void add_text_entry(MarkdownLists& lists, std::string_view id, std::string_view text) {
  const std::size_t close =
      text.starts_with(kOldLinkOpener) ? text.find(kOldLinkCloser) : std::string_view::npos;
  if (close != std::string_view::npos) {
    const std::string_view link = text.substr(0, close).substr(kOldLinkOpener.size());
    lists.links.push_back({std::string(id), std::string(link)});
    text.remove_prefix(close + kOldLinkCloser.size());
  }
  lists.texts.push_back({std::string(id), std::string(text)});
}

void parse_text_entries(MarkdownLists& lists, std::string_view section) {
  std::size_t entry_begin = 0;
  std::size_t line_begin = 0;
  for (const std::string_view line : split(section, "\n")) {
    const std::size_t next_line = line_begin + line.size() + 1;
    if (const auto marker = marker_start(line)) {
      const std::size_t text_end = std::max(entry_begin + 1, line_begin + *marker) - 1;
      add_text_entry(lists, line.substr(*marker + 1),
                     section.substr(entry_begin, text_end - entry_begin));
      const bool more_follows = next_line < section.size();
      const bool blank_follows = more_follows && section[next_line] == '\n';
      lists.misspaced |= more_follows && !blank_follows;
      entry_begin = next_line + (blank_follows ? 1 : 0);
    }
    line_begin = next_line;
  }
}

// Lines of `key: value`. A formula runs on to its closing `$$`.
void parse_keyed_entries(std::vector<MarkdownEntry>& entries, std::string_view section) {
  bool in_formula = false;
  for (const std::string_view line : split(section, "\n")) {
    if (in_formula) {
      entries.back().value.append("\n").append(line);
      in_formula = !contains(line, "$$");
      continue;
    }
    const std::size_t colon = line.find(':');
    if (colon == 0 || colon == std::string_view::npos) continue;
    const std::string_view key = line.substr(0, colon);
    if (!std::ranges::all_of(key, is_key_character)) continue;
    const std::string_view value = trim_start(line.substr(colon + 1));
    in_formula = value.starts_with("$$") && !contains(value.substr(2), "$$");
    entries.push_back({std::string(key), std::string(in_formula ? value : trim_end(value))});
  }
}

void write_keyed_entries(std::string& text, std::string_view heading_marks, std::string_view title,
                         const std::vector<MarkdownEntry>& entries) {
  if (entries.empty()) return;
  text.append(heading_marks).append(" ").append(title).append("\n");
  for (const auto& [id, value] : entries) text.append(id).append(": ").append(value).append("\n\n");
}

}  // namespace

MarkdownLists MarkdownLists::parse(std::string_view text_elements, std::string_view element_links,
                                   std::string_view embedded_files) {
  MarkdownLists lists;
  parse_text_entries(lists, text_elements);
  parse_keyed_entries(lists.links, element_links);
  parse_keyed_entries(lists.files, embedded_files);
  return lists;
}

std::string MarkdownLists::write(std::string_view heading_marks) const {
  std::string text;
  for (const auto& [id, value] : texts) text.append(value).append(" ^").append(id).append("\n\n");
  write_keyed_entries(text, heading_marks, "Element Links", links);
  write_keyed_entries(text, heading_marks, "Embedded Files", files);
  return text;
}

bool is_listable_id(std::string_view id) {
  return id.size() == kListedIdLength && std::ranges::all_of(id, is_key_character);
}

std::optional<std::size_t> marker_start(std::string_view line) {
  // The plugin counts the id in UTF-16 units.
  std::size_t id = line.size();
  std::size_t units = 0;
  while (id > 0 && units < kListedIdLength) {
    const Utf8Char last = decode_utf8_before(line, id);
    id -= last.size;
    units += last.code_point > 0xFFFF ? 2 : 1;
  }
  if (id == 0 || units != kListedIdLength) return std::nullopt;
  const std::size_t caret = id - 1;
  if (line[caret] != '^' || (caret > 0 && !is_ascii_space(line[caret - 1]))) return std::nullopt;
  return caret;
}

}  // namespace vc::drawing
