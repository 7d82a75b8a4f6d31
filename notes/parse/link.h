// Links to files of the vault, as they stand in a text. URLs are not links here.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/text/splice.h"

namespace vc::notes {

enum class LinkForm : std::uint8_t {
  wikilink,           // [[path#subpath|alias]]
  markdown,           // [alias](path#subpath)
  markdown_angled,    // [alias](<path#subpath>)
  definition,         // [alias]: path#subpath
  definition_angled,  // [alias]: <path#subpath>
  html,               // src="path#subpath", and likewise href, poster and data
};

// Every range is source bytes, still escaped, so replacing one changes nothing else.
struct Link {
  Range range;    // the whole link, with the '!' of an embed
  Range path;     // without surrounding spaces; empty for a link within the note
  Range subpath;  // after the first '#'; if absent, empty and at the end of `path`
  Range alias;    // after the bar, or a Markdown link's text; empty if absent
  LinkForm form = LinkForm::wikilink;
  bool embed = false;
  bool in_table = false;  // a bar written into this link needs a backslash
};

// What a part of a link means: except in a wikilink, escapes, entities and `%` are decoded.
// `text` is the text that the link's ranges point into.
std::string link_path(std::string_view text, const Link& link);
std::string link_subpath(std::string_view text, const Link& link);

}  // namespace vc::notes
