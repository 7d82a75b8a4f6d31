#include "notes/index/indexed_lists.h"

#include <algorithm>

#include "notes/index/indexed_file.h"
#include "notes/index/scan/facts.h"
#include "notes/parse/characters.h"
#include "notes/parse/inline_fields.h"
#include "notes/parse/note.h"

// All of a note's items are one fact, and all its fields another, so that readers of other facts
// pass them in one step. An item is: its flags with its depth, the lines since the last item, the
// parts that the flags announce, and its text.

namespace vc::notes {
namespace {

enum ItemFlag : std::uint32_t { kHasMark = 1, kHasMarker = 2, kHasHeading = 4, kHasBlockId = 8 };
constexpr unsigned kItemFlagBits = 4;
constexpr std::string_view kUsualMarker = "-";

void append_sized(std::string& bytes, std::string_view text) {
  append_varint(bytes, static_cast<std::uint32_t>(text.size()));
  bytes += text;
}

std::string_view read_sized(const char*& at) {
  const std::uint32_t size = read_varint(at);
  const std::string_view text(at, size);
  at += size;
  return text;
}

// Stops before the links and headings: a query asks this of every note, for every field.
std::string_view only_fact(const IndexedFile& file, Fact wanted) {
  for (const char* at = file.facts.data(); at != file.facts.data() + file.facts.size();) {
    const auto kind = static_cast<Fact>(static_cast<std::uint8_t>(*at++) >> 4);
    const std::string_view text = read_sized(at);
    if (kind == wanted) return text;
    if (kind != Fact::property && kind != Fact::property_value && kind != Fact::list_items) break;
  }
  return {};
}

void append_item_text(std::string& bytes, const Note& note, Range text) {
  std::size_t line = note.line_of(text.begin);
  if (text.end <= note.line(line).end) return append_sized(bytes, note.text(text));
  std::string joined;
  for (; line <= note.line_count() && note.line(line).begin < text.end; ++line) {
    const Range whole = note.line(line);
    std::string_view part = note.text({std::clamp(text.begin, whole.begin, whole.end), whole.end});
    if (whole.begin > text.begin) {
      part.remove_prefix(std::min(part.size(), part.find_first_not_of("> \t")));
    }
    if (!joined.empty()) joined += '\n';
    joined += trim(part);
  }
  append_sized(bytes, joined);
}

std::string packed_items(const Note& note) {
  std::string bytes;
  auto block = note.blocks().begin();
  std::size_t last_line = 0;
  std::optional<std::size_t> last_heading;
  for (const ListItem& item : note.list_items()) {
    if (item.marker >= note.prose_end()) break;
    while (block != note.blocks().end() && block->id.begin < item.marker) ++block;
    const std::size_t marker_end =
        chars::skip(note.text(), item.marker, [](char c) { return is_digit(c); }) + 1;
    const std::string_view marker = note.text({item.marker, marker_end});
    const std::optional<std::size_t> heading = note.heading_at(item.marker);
    const std::size_t line = note.line_of(item.marker);

    std::uint32_t flags = static_cast<std::uint32_t>(item.depth) << kItemFlagBits;
    if (item.task) flags |= kHasMark;
    if (marker != kUsualMarker) flags |= kHasMarker;
    if (heading != last_heading) flags |= kHasHeading;
    if (block != note.blocks().end() && block->range.begin == item.marker &&
        block->text.begin == item.text.begin) {
      flags |= kHasBlockId;
    }
    append_varint(bytes, flags);
    append_varint(bytes, static_cast<std::uint32_t>(line - last_line));
    if (flags & kHasMark) append_sized(bytes, note.text(note.tasks()[*item.task].mark));
    if (flags & kHasMarker) append_sized(bytes, marker);
    if (flags & kHasHeading) append_varint(bytes, static_cast<std::uint32_t>(*heading));
    if (flags & kHasBlockId) append_sized(bytes, note.text(block->id));
    append_item_text(bytes, note, item.text);
    last_line = line;
    last_heading = heading;
  }
  return bytes;
}

std::string packed_fields(const Note& note) {
  std::string bytes;
  const std::vector<InlineField> fields = inline_fields(note);
  for (const FieldOwner owner : {FieldOwner::note, FieldOwner::list_item}) {
    for (const InlineField& field : fields) {
      if (field.owner != owner) continue;
      append_sized(bytes, note.text(field.key));
      append_sized(bytes, note.text(field.value));
    }
  }
  return bytes;
}

}  // namespace

std::vector<IndexedListItem> list_items_of(const IndexedFile& file) {
  const std::string_view bytes = only_fact(file, Fact::list_items);
  if (bytes.empty()) return {};
  const std::vector<HeadingName> headings = file.headings();
  std::vector<IndexedListItem> items;
  std::vector<std::uint32_t> enclosing;
  std::string_view heading;
  std::uint32_t line = 0;
  for (const char* at = bytes.data(); at != bytes.data() + bytes.size();) {
    const std::uint32_t flags = read_varint(at);
    IndexedListItem& item = items.emplace_back();
    item.line = line += read_varint(at);
    if (flags & kHasMark) item.mark = read_sized(at);
    item.marker = (flags & kHasMarker) ? read_sized(at) : kUsualMarker;
    if (flags & kHasHeading) heading = headings.at(read_varint(at)).text;
    item.heading = heading;
    if (flags & kHasBlockId) item.block_id = read_sized(at);
    item.text = read_sized(at);
    enclosing.resize(std::min<std::size_t>(enclosing.size(), flags >> kItemFlagBits));
    if (!enclosing.empty()) item.parent = enclosing.back();
    enclosing.push_back(static_cast<std::uint32_t>(items.size() - 1));
  }
  return items;
}

std::vector<IndexedField> inline_fields_of(const IndexedFile& file) {
  const std::string_view bytes = only_fact(file, Fact::inline_fields);
  std::vector<IndexedField> fields;
  for (const char* at = bytes.data(); at != bytes.data() + bytes.size();) {
    const std::string_view key = read_sized(at);
    fields.push_back({key, read_sized(at)});
  }
  return fields;
}

bool has_inline_field(const IndexedFile& file, std::string_view key) {
  const std::string wanted = fold_case(key);
  for (const IndexedField& field : inline_fields_of(file)) {
    if (fold_case(field.key) == wanted) return true;
  }
  if (!contains(only_fact(file, Fact::list_items), "::")) return false;
  for (const IndexedListItem& item : list_items_of(file)) {
    if (!item.is_task()) continue;
    for (const InlineField& field : inline_fields(item.text, FieldOwner::task)) {
      if (fold_case(field.key.of(item.text)) == wanted) return true;
    }
  }
  return false;
}

void append_list_facts(std::string& facts, const Note& note) {
  if (const std::string items = packed_items(note); !items.empty()) {
    append_fact(facts, Fact::list_items, items);
  }
  if (const std::string fields = packed_fields(note); !fields.empty()) {
    append_fact(facts, Fact::inline_fields, fields);
  }
}

}  // namespace vc::notes
