#include "notes/links/subpath.h"

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::notes {

std::string heading_key(std::string_view heading) {
  std::string key = fold_case(heading);
  for (char& byte : key) {
    const bool is_punctuation = byte > ' ' && byte < '\x7F' && !is_ascii_alnum(byte);
    if (is_punctuation && byte != '\'' && byte != '-' && byte != '_') byte = ' ';
  }
  return join(split_words(key), " ");
}

std::string heading_in_link(std::string_view heading) {
  std::string text(heading);
  for (const std::string_view breaker : {"#", "|", "^", "\\", "%%", "[[", "]]"}) {
    text = replace_all(text, breaker, " ");
  }
  // A final bracket would run into the two that close the link.
  while (text.ends_with(']') || text.ends_with(' ')) text.pop_back();
  return join(split_words(text), " ");
}

std::optional<std::string_view> subpath_block_id(std::string_view subpath) {
  const std::string_view last = trim(subpath.substr(subpath.rfind('#') + 1));
  if (!last.starts_with('^')) return std::nullopt;
  return last.substr(1);
}

std::vector<std::string_view> subpath_parts(std::string_view subpath) {
  std::vector<std::string_view> parts = split(subpath, "#");
  std::erase_if(parts, [](std::string_view part) { return trim(part).empty(); });
  return parts;
}

std::optional<std::vector<std::size_t>> match_headings(std::span<const HeadingName> headings,
                                                       std::string_view subpath) {
  std::vector<std::string> wanted;
  for (const std::string_view part : subpath_parts(subpath)) wanted.push_back(heading_key(part));

  std::vector<std::size_t> chain;
  for (std::size_t index = 0; index < headings.size() && chain.size() < wanted.size(); ++index) {
    // A section that ends without the next part in it was the wrong one of that name.
    while (!chain.empty() && headings[chain.back()].level >= headings[index].level) {
      chain.pop_back();
    }
    if (heading_key(headings[index].text) == wanted[chain.size()]) chain.push_back(index);
  }
  if (chain.size() < wanted.size()) return std::nullopt;
  return chain;
}

bool subpath_exists(std::span<const HeadingName> headings,
                    std::span<const std::string_view> block_ids, std::string_view subpath) {
  if (const auto wanted = subpath_block_id(subpath)) {
    return std::ranges::any_of(
        block_ids, [&](std::string_view id) { return equals_ignoring_ascii_case(id, *wanted); });
  }
  return match_headings(headings, subpath).has_value();
}

}  // namespace vc::notes
