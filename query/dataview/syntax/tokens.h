// The smallest parts of Dataview's syntax, which queries and the values of fields share. Each
// `..._size` gives the length of the one that starts the text, or 0.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace vc::query::dataview {

std::size_t space_size(std::string_view text);
std::size_t name_size(std::string_view text);    // `due-date`
std::size_t number_size(std::string_view text);  // `-1.5`
std::size_t string_size(std::string_view text);  // `"a \"b\""`
std::size_t link_size(std::string_view text);    // `[[a]]` or `![[a]]`
std::size_t tag_size(std::string_view text);     // `#a/b`

// Each takes a whole token.
double number_in(std::string_view token);
std::string string_in(std::string_view token);

// The token that reads as `text`.
std::string string_token(std::string_view text);

// Whether the word starts a clause, and so cannot be a bare name.
bool is_reserved_word(std::string_view word);

// The second name that every field has: `Due Date` is also `due-date`.
std::string twin_of(std::string_view key);

}  // namespace vc::query::dataview
