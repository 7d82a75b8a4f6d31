// How a path is spelled inside a link, and a link inside YAML or JSON.
#pragma once

#include <string>
#include <string_view>

#include "notes/links/file_links.h"

namespace vc::notes {

// These encode only what would otherwise be misread; other scripts stay legible.
std::string encode_link_path(LinkSyntax syntax, std::string_view path);
std::string encode_link_subpath(LinkSyntax syntax, std::string_view subpath);

std::string escape_in(LinkContainer container, std::string_view text);

}  // namespace vc::notes
