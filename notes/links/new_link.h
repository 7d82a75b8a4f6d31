// The text of a new link, in the style that the vault's settings ask for.
#pragma once

#include <string>
#include <string_view>

#include "notes/links/file_names.h"

namespace vc::vault {
struct AppSettings;
}  // namespace vc::vault

namespace vc::notes {

struct NewLink {
  std::string_view source;   // vault path of the note that will hold the link
  std::string_view target;   // vault path; it need not be among the names yet
  std::string_view subpath;  // without the first '#'
  std::string_view display;  // alias, link text or an image's size
  bool embed = false;
  bool always_wikilink = false;  // for places that read nothing else, such as a drawing
};

// The link always resolves to `target`: a name that a wikilink cannot hold gets a Markdown link.
std::string new_link_text(const FileNames& names, const vault::AppSettings& settings,
                          const NewLink& link);

}  // namespace vc::notes
