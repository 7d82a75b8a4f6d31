// Moves lines from notes to notes, with all that they need to mean the same there.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "notes/parse/note.h"
#include "structure/rewrite/rewriter.h"

namespace vc::structure {

// What stays in the place of a passage.
enum class Leave : std::uint8_t { link, embed, nothing };

struct Passage {
  std::string source;       // a note's path, as the gate spells it
  Range lines;              // whole lines of its text; passages do not overlap
  std::string destination;  // a note, which is made if it is missing; may be the source
  Leave leave = Leave::nothing;
  // Changes such things as indentation and heading levels, but adds no link, heading or id.
  std::function<Result<std::string>(std::string_view text)> adapt{};
};

// Where `text`, all of a destination's passages in their order, goes. The splice holds it unchanged
// but for outer whitespace. `destination` has already lost any passages of its own.
using Placement =
    std::function<Result<Splice>(const notes::Note& destination, std::string_view text)>;

// The text that a passage's lines point into. Gives not_utf8 for any other encoding.
Result<std::string> read_note_to_carry(const vault::VaultReader& files,
                                       const policy::ReadPath& path);

// Stages the move. Footnotes and link definitions go along, labels and ids that are taken are
// renamed, and every reference still reaches what it did. Gives patch_rejected if any text would
// be read otherwise than before, as below a code block that is never closed.
Result<RewriteReport> carry_text(const PlanContext& context, std::span<const Passage> passages,
                                 const Placement& place);

// The same for a passage that is its note's whole body. The note goes, and leaves its properties
// and all references to it to the destination.
Result<RewriteReport> carry_note(const PlanContext& context, const Passage& body,
                                 const Placement& place);

}  // namespace vc::structure
