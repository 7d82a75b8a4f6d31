// The packed form of IndexedFile::facts: records of a kind, a small number, a length and a text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "notes/index/store/varint.h"

namespace vc::notes {

// A detail follows the record that it belongs to.
enum class Fact : std::uint8_t {
  link,  // number: kEmbedFact, kWikilinkFact and kLiteralFact
  link_subpath,
  link_property,
  named_file,
  link_display,  // the label, or with kAppPathFact the path as Obsidian reads it
  tag,           // number: 1 in frontmatter
  alias,
  property,        // number: a ValuePart. These and their values come before all other facts
  property_value,  // number: a ValuePart
  heading,         // number: the level
  block_id,
  first_line,
  list_items,  // both packed by indexed_lists.cpp, and next after the properties
  inline_fields,
};

// A property's value, depth first. A `property` says null, list or map itself, so that everyday
// values take no record for their shape; as `text` it says that one scalar follows.
enum class ValuePart : std::uint8_t {
  text,
  number,
  boolean,
  null,
  list,  // its items follow
  map,   // a key and a value follow for each member
  key,
  end,  // of a list or map within another
};

inline constexpr unsigned kEmbedFact = 1;
inline constexpr unsigned kWikilinkFact = 2;
inline constexpr unsigned kLiteralFact = 4;
inline constexpr unsigned kAppPathFact = 1;

// `number` is below 16.
inline void append_fact(std::string& facts, Fact kind, std::string_view text, unsigned number = 0) {
  facts += static_cast<char>(static_cast<unsigned>(kind) << 4 | number);
  append_varint(facts, text.size());
  facts += text;
}

// Calls `visit(kind, text, number)` for each record.
template <typename Visit>
void for_each_fact(std::string_view facts, Visit visit) {
  for (const char* at = facts.data(); at != facts.data() + facts.size();) {
    const auto head = static_cast<std::uint8_t>(*at++);
    const std::uint32_t size = read_varint(at);
    visit(static_cast<Fact>(head >> 4), std::string_view(at, size), head & 15U);
    at += size;
  }
}

}  // namespace vc::notes
