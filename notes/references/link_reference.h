// A link, as the Markdown parser found it, as a reference.
#pragma once

#include <string_view>

#include "notes/links/link_encoding.h"
#include "notes/parse/link.h"
#include "notes/references/reference.h"

namespace vc::notes {

// `text` is what the link's ranges point into.
Reference link_reference(std::string_view text, const Link& link);

// The "[[path#subpath|alias]]" at `brackets`, where it is no link to Obsidian, as in a query.
Reference wikilink_reference(std::string_view text, Range brackets);

inline bool is_wikilink(const Reference& reference) {
  return reference.spell == spell_in_wikilink;
}

}  // namespace vc::notes
