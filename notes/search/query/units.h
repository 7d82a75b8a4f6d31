// The lines, blocks, sections and tasks that `line:` and its kin search one by one.
#pragma once

#include <vector>

#include "base/text/splice.h"
#include "notes/search/query/query.h"

namespace vc::notes {

class Note;

// In order, and not overlapping.
std::vector<Range> units_of(const Note& note, QueryUnit unit);

}  // namespace vc::notes
