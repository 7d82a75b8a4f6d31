// The links of any file, with the bytes that they occupy: a note's body and properties, a canvas's
// nodes, and the `link` fields of a plain Excalidraw file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text/splice.h"
#include "notes/links/file_type.h"
#include "notes/links/resolver.h"

namespace vc::notes {

class Note;
class Properties;

enum class LinkSyntax : std::uint8_t {
  wikilink,         // [[path#subpath|text]]
  markdown,         // [text](path#subpath)
  markdown_angled,  // [text](<path#subpath>)
  vault_path        // a canvas's `file` or `background`
};

// The quoting that the link's own text is wrapped in.
enum class LinkContainer : std::uint8_t { none, yaml_single_quoted, yaml_double_quoted, json };

struct FileLink {
  LinkSyntax syntax = LinkSyntax::wikilink;
  LinkContainer container = LinkContainer::none;
  bool embed = false;
  std::string path;      // decoded and trimmed; empty for a link within the file
  std::string subpath;   // decoded, without the first '#'; empty if there is none
  std::string text;      // the whole link as written, less the container's escapes
  std::string property;  // the top-level key, for a link in frontmatter

  // Bytes of the file. A canvas keeps its subpath in a field of its own, outside `range`.
  Range range{};
  Range path_range{};
  Range subpath_range{};  // after the first '#'; empty if there is none
};

// Whether files of this type can hold links: .md, .canvas and .excalidraw.
bool can_hold_links(std::string_view path);

// In the order of the file; URLs are left out. Takes any bytes: what cannot be read has no links.
std::vector<FileLink> links_in_file(std::string_view path, std::string_view bytes);
// The same for a note that is already parsed.
std::vector<FileLink> links_in_note(const Note& note, const Properties& properties);

std::optional<Resolution> resolve_link(const FileNames& names, std::string_view source,
                                       const FileLink& link);

// Whether a link of this syntax can name the path at all: a wikilink has no way to write '#' or
// '|'.
bool can_write_path(LinkSyntax syntax, std::string_view path);

// Replace only the path, or only the subpath (given without its first '#'; the link must have
// one), encoded for the link's syntax and escaped for its container.
Splice replace_link_path(const FileLink& link, std::string_view path);
Splice replace_link_subpath(const FileLink& link, std::string_view subpath);

}  // namespace vc::notes
