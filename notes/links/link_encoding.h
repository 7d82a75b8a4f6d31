// How a path or subpath is spelled inside a link. Only what would be misread is encoded, so other
// scripts stay legible.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace vc::notes {

// Nothing if the path holds what a wikilink has no way to write, such as '#' or '|'.
std::optional<std::string> spell_in_wikilink(std::string_view path);

enum class Address : std::uint8_t {
  markdown,  // [text](path#subpath)
  angled,    // [text](<path#subpath>)
  html       // src="path#subpath"
};

std::string encode_link_path(Address address, std::string_view path);
std::string encode_link_subpath(Address address, std::string_view subpath);

}  // namespace vc::notes
