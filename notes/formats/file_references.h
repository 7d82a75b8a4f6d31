// The references of a file of any format.
#pragma once

#include <string_view>

#include "notes/references/reference.h"

namespace vc::notes {

class Note;
class Properties;

using QueryReader = References (*)(std::string_view query);

// Gives one nameless `anything`, which says only that there is a query here.
References unread_query(std::string_view text);

// What a format needs from the layers above it. The index and backlinks do with the defaults.
struct Reading {
  QueryReader base = unread_query;
  QueryReader dataview = unread_query;
  QueryReader inline_dataview = unread_query;
  QueryReader tasks = unread_query;
  QueryReader search = unread_query;
  std::string_view vault_folder{};  // absolute; if empty, any vault that a URL names is this one
};

// Takes any text: what cannot be read has none. Links come in the order of the file.
References references_in(std::string_view path, std::string_view text, const Reading& reading);
// The same for a note that is already parsed. `properties` is null if its YAML is not valid.
References references_in(const Note& note, const Properties* properties, const Reading& reading);

// Only those that are links.
References links_in_file(std::string_view path, std::string_view text);

}  // namespace vc::notes
