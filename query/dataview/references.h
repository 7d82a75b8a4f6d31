// What Dataview's queries and fields name. Each takes any bytes, and gives ranges in them.
#pragma once

#include <string_view>

#include "notes/references/reference.h"

namespace vc::notes {
class Note;
}  // namespace vc::notes

namespace vc::query {

// A query that does not parse gives its lines, as uncertain.
notes::References dataview_references(std::string_view dql);

// The same for what follows the '=' of an inline query.
notes::References inline_dataview_references(std::string_view expression);

// The key of each `key:: value`. One in code is uncertain.
notes::References inline_field_references(const notes::Note& note);

}  // namespace vc::query
