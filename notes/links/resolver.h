// Which file a link means, and which link means a file. Pure functions over a set of names.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "notes/links/file_names.h"

namespace vc::notes {

enum class ResolvedBy : std::uint8_t {
  empty_path,  // the link has no path, so it means the linking file
  exact_path,  // the path, joined to the linking file's folder if it is relative, is the file's
  path_ending  // the file's path merely ends with it
};

struct Resolution {
  std::string_view path;  // lives as long as the set of names; for empty_path, as `source`
  ResolvedBy by = ResolvedBy::exact_path;
  bool ambiguous = false;  // the link fits another file too, and is not this one's full path
};

// `source` is the vault path of the linking file. `link_path` is decoded and has no subpath.
std::optional<Resolution> resolve_link(const FileNames& names, std::string_view source,
                                       std::string_view link_path);

// The one extension that links, queries and settings may leave out.
inline constexpr std::string_view kImpliedExtension = ".md";
std::string_view without_implied_extension(std::string_view path);

// Whether a link's path starts with "./" or "../".
bool is_relative_link(std::string_view link_path);

// The fewest trailing segments of `target` that fit one file only, else all of it. The extension
// stays; see without_note_extension.
std::string shortest_unambiguous_path(const FileNames& names, std::string_view target);

// The way from the folder of the file `source` to `target`, starting "./" or "../".
std::string relative_link_path(std::string_view source, std::string_view target);

// `link_path` without its ".md", unless it would then no longer lead from `source` to the same
// file ("v1.2" beside "v1.2.md").
std::string without_note_extension(const FileNames& names, std::string_view source,
                                   std::string_view link_path);

}  // namespace vc::notes
