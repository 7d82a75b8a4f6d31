// The parts of a link, once the scanner knows where one starts.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "notes/parse/note.h"

namespace vc::notes::link_syntax {

// The end of the wikilink whose "[[" is at `at`, or 0.
std::size_t wikilink_end(std::string_view text, std::size_t at);

// Splits the wikilink at `brackets` into its parts.
Link split_wikilink(std::string_view text, Range brackets);

struct Destination {
  Range range;          // without angle brackets
  std::size_t end = 0;  // after the closing parenthesis
  bool angled = false;
};
// The "(destination "title")" whose parenthesis is at `at`.
std::optional<Destination> destination(std::string_view text, std::size_t at);

// The end of the label whose '[' is at `at`, after its ']'; or 0.
std::size_t label_end(std::string_view text, std::size_t at);

// The definition whose '[' is at `at`. `text` ends where the paragraph does.
std::optional<LinkDefinition> definition(std::string_view text, std::size_t at);

// Sets the path and subpath of `link` from its whole target and its form.
void split_target(std::string_view text, Range target, Link& link);

// Whether the destination starts with a scheme or "//".
bool is_external(std::string_view destination);

}  // namespace vc::notes::link_syntax
