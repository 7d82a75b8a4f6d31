#include "notes/parse/inline_fields.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>

#include "notes/parse/characters.h"
#include "notes/parse/note.h"

namespace vc::notes {
namespace {

constexpr std::string_view kFieldSeparator = "::";

bool is_pictograph(char32_t c) {
  constexpr char32_t kJoiner = 0x200D;
  return (c >= 0x1F000 && c <= 0x1FAFF) || (c >= 0x2600 && c <= 0x27BF) ||
         (c >= 0x231A && c <= 0x23FA) || (c >= 0x2B05 && c <= 0x2B55) || c == kJoiner;
}

// The key in all that stands before a line's "::". Quote marks, bullets and emphasis are not in it.
std::optional<Range> whole_line_key(std::string_view text, Range before) {
  std::size_t begin = before.begin;
  while (begin < before.end) {
    const Utf8Char next = decode_utf8(text, begin);
    const bool is_variation_selector = next.code_point == 0xFE0F;
    if (next.code_point == '_' || (is_word_character(next.code_point) && !is_variation_selector)) {
      break;
    }
    begin += next.size;
  }
  std::size_t end = begin;
  while (end < before.end) {
    const Utf8Char next = decode_utf8(text, end);
    const char32_t c = next.code_point;
    if (!is_field_name_character(c) && c != '/' && !is_unicode_space(c)) break;
    end += next.size;
  }
  if (end == begin || text.find_first_not_of("_*~` \t", end) < before.end) return std::nullopt;
  return chars::trim_range(text, {begin, end});
}

void add_bracketed_fields(std::string_view text, Range line, std::vector<InlineField>& fields) {
  struct Opener {
    std::size_t at = 0;
    std::size_t separator = 0;  // 0 unless a "::" comes before the next bracket
  };
  const std::size_t first = fields.size();
  std::vector<Opener> square;
  std::vector<Opener> round;
  Opener* reading_key = nullptr;
  for (std::size_t at = line.begin; at < line.end; ++at) {
    const char c = text[at];
    std::vector<Opener>& open = c == '[' || c == ']' ? square : round;
    if (c == '\\') {
      ++at;
    } else if (c == '[' || c == '(') {
      reading_key = &open.emplace_back(Opener{at, 0});
    } else if (reading_key != nullptr && text.substr(at).starts_with(kFieldSeparator)) {
      reading_key->separator = at;
      reading_key = nullptr;
    } else if (c == ']' || c == ')') {
      reading_key = nullptr;
      if (open.empty()) continue;
      const Opener opener = open.back();
      open.pop_back();
      if (opener.separator == 0) continue;
      const Range key = chars::trim_range(text, {opener.at + 1, opener.separator});
      if (key.empty()) continue;
      // What looked like fields inside this one is part of its value.
      while (fields.size() > first && fields.back().value.end > opener.at) fields.pop_back();
      const Range value = chars::trim_range(text, {opener.separator + kFieldSeparator.size(), at});
      fields.push_back({.key = key, .value = value, .bracketed = true});
    }
  }
}

// `line` holds a "::".
void add_fields_of_line(std::string_view text, Range line, FieldOwner owner,
                        std::vector<InlineField>& fields) {
  const std::size_t first = fields.size();
  add_bracketed_fields(text, line, fields);
  if (fields.size() == first && owner != FieldOwner::task) {
    const std::size_t separator = text.find(kFieldSeparator, line.begin);
    if (const auto key = whole_line_key(text, {line.begin, separator})) {
      const Range value = chars::trim_range(text, {separator + kFieldSeparator.size(), line.end});
      fields.push_back({.key = *key, .value = value});
    }
  }
  for (InlineField& field : std::span(fields).subspan(first)) field.owner = owner;
}

// The last of `parts` whose range holds this byte; the ranges are in order, and apart.
template <typename Part>
const Part* part_holding(std::span<const Part> parts, Range Part::* range, std::size_t at) {
  const auto after = std::ranges::partition_point(
      parts, [&](const Part& part) { return (part.*range).begin <= at; });
  return after != parts.begin() && (after[-1].*range).contains(at) ? &after[-1] : nullptr;
}

}  // namespace

std::vector<InlineField> inline_fields(const Note& note) {
  std::vector<InlineField> fields;
  const std::string_view text = note.text().substr(0, note.prose_end());
  std::size_t at = note.body().begin;
  while ((at = text.find(kFieldSeparator, at)) != std::string_view::npos) {
    Range line = note.line(note.line_of(at));
    line.end = std::min(line.end, text.size());
    FieldOwner owner = FieldOwner::note;
    if (const ListItem* item = part_holding(note.list_items(), &ListItem::text, at)) {
      owner = item->task ? FieldOwner::task : FieldOwner::list_item;
      line.begin = std::max(line.begin, item->text.begin);
    }
    add_fields_of_line(text, line, owner, fields);
    at = line.end;
  }
  for (InlineField& field : fields) {
    field.in_code =
        part_holding(note.code_blocks(), &CodeBlock::range, field.key.begin) != nullptr ||
        part_holding(note.code_spans(), &CodeSpan::range, field.key.begin) != nullptr;
  }
  return fields;
}

std::vector<InlineField> inline_fields(std::string_view text, FieldOwner owner) {
  std::vector<InlineField> fields;
  for (std::size_t at = 0; (at = text.find(kFieldSeparator, at)) != std::string_view::npos;) {
    const Range line{chars::line_begin(text, at), chars::line_end(text, at)};
    add_fields_of_line(text, line, owner, fields);
    at = line.end;
  }
  return fields;
}

bool can_write_field_key(const InlineField& field, std::string_view key) {
  const std::string line =
      field.bracketed ? "[" + std::string(key) + ":: x]" : std::string(key) + ":: x";
  const std::vector<InlineField> read = inline_fields(line, FieldOwner::note);
  return read.size() == 1 && read[0].key.of(line) == key;
}

bool is_field_name_character(char32_t code_point) {
  return code_point == '_' || code_point == '-' || is_word_character(code_point) ||
         is_pictograph(code_point);
}

}  // namespace vc::notes
