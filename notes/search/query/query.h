// A condition on a file, as a tree. The `text` and `query` modes both come down to one.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/regex.h"
#include "base/result.h"
#include "base/text/splice.h"

namespace vc::notes {

enum class QueryKind : std::uint8_t {
  all,       // of the children
  any,       // of the children
  negation,  // of the one child
  within,    // the one child holds inside one `unit`
  property,  // the first child holds for a key and the second, if any, for its value
  text,
  regex,
  no_value,
  less,  // these four compare a property's value with `text`
  at_most,
  greater,
  at_least,
};

// What a leaf looks at. `given` is the key or the values of a property.
enum class QueryTarget : std::uint8_t { anywhere, content, name, path, tag, given };

enum class QueryUnit : std::uint8_t { line, block, section, task, open_task, done_task };

// At most 64 deep, so walking it recursively is safe.
struct Query {
  QueryKind kind = QueryKind::all;
  QueryTarget target = QueryTarget::anywhere;
  QueryUnit unit = QueryUnit::line;
  bool match_case = false;
  bool whole = false;         // `text` must be all of what it is compared with
  bool beyond_notes = false;  // at the root: other types of file are searched too
  std::string text;           // as it is compared: folded, unless case matters
  std::optional<Regex> regex;
  std::vector<Query> children;
  Range source{};  // of a parsed text or regex, inside any quotes or slashes
};

// A leaf that finds `text` as a substring, whatever its case and accents.
Query substring_query(std::string_view text, QueryTarget target = QueryTarget::anywhere);

// Every whitespace-separated word, each as a substring.
Query words_query(std::string_view words);

// Obsidian's search language. A syntax error gives `invalid_arguments` with its `position`.
Result<Query> parse_query(std::string_view source);

}  // namespace vc::notes
