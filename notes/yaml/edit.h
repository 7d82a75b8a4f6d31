// Edits of a note's properties, as splices that leave every other byte alone.
//
// Each edit reads its own result again, and fails with patch_rejected unless exactly the intended
// value changed. YAML that is not a valid mapping gives frontmatter_invalid. An edit that would
// change nothing returns no splices.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.h"
#include "base/result.h"
#include "base/text/splice.h"

namespace vc::notes {

class Note;
class Properties;

// The key that a caller means: `typed`, unless the note has it only with accents composed another
// way or with no-break spaces, which look the same.
std::string key_meant_by(const Properties& properties, std::string_view typed);

// Creates the key (last) or the block if need be. An existing value keeps its quote and list style,
// and those of its items and entries that stay keep their bytes.
Result<std::vector<Splice>> set_property(const Note& note, std::string_view key, const Json& value);

// A block left with nothing at all goes too, with the blank lines after it.
Result<std::vector<Splice>> delete_property(const Note& note, std::string_view key);

// Fails with destination_exists if the note has both keys.
Result<std::vector<Splice>> rename_property(const Note& note, std::string_view from,
                                            std::string_view to);

// Changes to the items of a list; indexes are those before the edit.
struct ListEdit {
  struct Replacement {
    std::size_t index = 0;
    std::string text;
  };
  std::vector<Replacement> replace;
  std::vector<std::size_t> remove;
  std::vector<std::string> append;
};

// A value that is no list counts as its only item (or as none, if empty or absent), and stays a
// scalar if it is only replaced. A key left without items is deleted.
Result<std::vector<Splice>> edit_property_list(const Note& note, std::string_view key,
                                               const ListEdit& edit);

// A whole new block, with both fences and a final line break, from a JSON object.
std::string make_frontmatter(const Json& properties, std::string_view line_break = "\n");

}  // namespace vc::notes
