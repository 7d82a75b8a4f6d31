// A place that names a file, folder, heading, block, tag or property. Formats and query languages
// yield these; moves, renames, backlinks, health and the index consume them and know no syntax.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text/splice.h"

namespace vc::notes {

// What is named. A heading or block is a `link` or `file` with a subpath.
enum class Named : std::uint8_t {
  link,            // a file, found as a link's path is: by its ending, or relative to the source
  file,            // a file by its path from the root, where ".md" may be left out
  folder,          // a folder by its path from the root
  folder_or_file,  // the folder if there is one, else the file
  file_name,       // every file of this name, with or without its extension
  tag,             // a tag and those below it; the name has no '#'
  property,        // a frontmatter key or an inline field
  anything,        // text that may hold any name, such as a line of a script; always `uncertain`
  top_folder       // a folder in the root, as the first part of other paths
};

// How the name is compared with things.
enum class Match : std::uint8_t {
  whole,
  prefix,     // these two are rewritten only where they select the same things afterwards,
  substring,  // and are otherwise reported
  uncertain   // a regex, a script, a piece of a path: reported if it mentions the old name
};

// The text that stands for `name` in one syntax, or nothing if that syntax cannot hold it.
using Spell = std::optional<std::string> (*)(std::string_view name);
std::optional<std::string> spell_as_is(std::string_view name);

// A text that stands inside another, perhaps escaped: a code block, a YAML scalar, a JSON string.
class Layer {
 public:
  virtual ~Layer() = default;
  // The bytes of the outer text that spell this part of the inner one.
  virtual Range source(Range inner) const = 0;
  // Edits of the inner text as edits of the outer one. Nothing if it cannot hold them. By default
  // nothing is escaped.
  virtual std::optional<std::vector<Splice>> lift(std::vector<Splice> inner) const;
};

// Ranges are bytes of the innermost text, the one that the reference was parsed from.
struct Reference {
  Named named = Named::link;
  Match match = Match::whole;
  // Decoded. A path keeps any outer slashes; a link within its own file has none.
  std::string name{};
  Range range{};  // what `spell` gives takes its place, so it may include quotes or a '#'
  Spell spell = spell_as_is;
  // Where the language is lenient, as about case: two names are the same if this makes them so.
  std::string (*fold)(std::string_view name) = nullptr;
  // For a `link` that other programs follow to the letter: a path that is exact must stay so.
  bool is_literal = false;

  std::string subpath{};  // decoded, without the first '#'; empty if there is none
  Range subpath_range{};
  Spell spell_subpath = spell_as_is;

  // These are set for what a reader of the file sees as a link, and backlinks count.
  bool is_link = false;
  bool embed = false;
  std::string text{};      // the whole link as written, less its layers' escapes
  Range text_range{};      // and its bytes
  std::string property{};  // the top-level key, for a link in frontmatter

  std::vector<std::shared_ptr<const Layer>> layers{};  // innermost first

  // Its bytes in the outermost text: those of the whole link, or else of the name.
  Range place() const;
  // The name as resolve_link takes it: from the root, unless it is a `link`.
  std::string link_path() const { return named == Named::link ? name : '/' + name; }
};

using References = std::vector<Reference>;

// Appends references that were found in an inner text, as references of the text around it.
void add_within(References& outer, References inner, const std::shared_ptr<const Layer>& layer);
// The same for an inner text that stands, as it is, at `offset`.
void add_at(References& outer, References inner, std::size_t offset);

// Appends an `anything` for each line of `text` in `range`: for a script, or a query that does not
// parse.
void add_uncertain_lines(References& references, std::string_view text, Range range);

struct Respelling {
  const Reference* reference = nullptr;
  std::optional<std::string> name{};
  std::optional<std::string> subpath{};  // only if the reference has one
};

// The edits of the outermost text, escaped for every layer. Nothing if a name cannot be written.
std::optional<std::vector<Splice>> respell(std::span<const Respelling> changes);

}  // namespace vc::notes
