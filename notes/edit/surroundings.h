// Markdown has no closing marks for most things, so new text can change what its neighbours are:
// HTML swallows the heading under it, and a line under a block id undoes the id.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "base/text/splice.h"
#include "notes/parse/note.h"

namespace vc::notes {

// What else must hold of the note after `splice`.
using EditCheck = std::function<bool(const Note& edited, const Splice& splice)>;

// Whether the headings, block ids and code blocks outside the splice stay what they are.
bool keeps_surroundings(const Note& note, const Splice& splice, const EditCheck& also = {});

// The splice with the fewest line breaks added round its text that make that so, if any do.
std::optional<Splice> set_apart(const Note& note, const Splice& splice, const EditCheck& also = {});

// The block of `edited` whose id begins here.
const Block* block_with_id_at(const Note& edited, std::size_t id_begin);

}  // namespace vc::notes
