// Dataview's inline fields: `key:: value` as a whole line, `[key:: value]` and `(key:: value)`.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/text/splice.h"

namespace vc::notes {

class Note;

enum class FieldOwner : std::uint8_t {
  note,
  list_item,  // and the note with it
  task,       // alone
};

struct InlineField {
  Range key;    // without the spaces and emphasis around it
  Range value;  // trimmed, and maybe empty
  FieldOwner owner = FieldOwner::note;
  bool bracketed = false;
  // Dataview reads code too, so `std::vector` there is a field. Nobody wants it renamed.
  bool in_code = false;
};

// In the order of the note. Linear.
std::vector<InlineField> inline_fields(const Note& note);

// The same for the text of one list item or task; the ranges are into `text`.
std::vector<InlineField> inline_fields(std::string_view text, FieldOwner owner);

// Whether the field would still be read, with exactly this key, if its key were replaced.
bool can_write_field_key(const InlineField& field, std::string_view key);

// Whether the character can be part of a field's name: a letter, digit or emoji, '_' or '-'.
bool is_field_name_character(char32_t code_point);

}  // namespace vc::notes
