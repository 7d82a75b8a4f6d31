// A note's properties as values, from the index.
//
//   for (notes::PropertyCursor at(file.facts); !at.done(); at.to_next_key()) {
//     if (at.text() == "due") return property_value(at, file, read_text);
//   }
#pragma once

#include <string_view>

#include "notes/index/indexed_file.h"
#include "notes/index/scan/property_facts.h"
#include "query/value.h"

namespace vc::query {

// What a language makes of a string in the frontmatter of `file`: a date or a link, say. The text
// is the index's, so it may be borrowed.
using TextReader = Value (*)(std::string_view text, const notes::IndexedFile& file);

// Leaves every string a text.
Value keep_text(std::string_view text, const notes::IndexedFile& file);

// The value of the top-level key that `at` stands on.
Value property_value(notes::PropertyCursor at, const notes::IndexedFile& file, TextReader read);

// All of them, in the order of the file.
Members frontmatter(const notes::IndexedFile& file, TextReader read);

}  // namespace vc::query
