#include "drawing/edit/link_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/format/label_text.h"
#include "notes/links/resolver.h"
#include "notes/parse/link_syntax.h"

namespace vc::drawing {
namespace {

Error refused_link(std::string_view link, std::string_view why) {
  return {Errc::invalid_arguments, fmt::format("The link {} {}.", quote(link), why),
          "Give a vault path, a [[wikilink]] or an http(s) address."};
}

std::string encoded_address(std::string_view address) {
  std::string safe = replace_all(replace_all(address, " ", "%20"), "`", "%60");
  while (contains(safe, "%%")) safe = replace_all(safe, "%%", "%25%");
  return safe;
}

}  // namespace

Result<std::string> element_link(std::string_view given) {
  const std::string_view link = trim(given);
  if (link.empty()) return "";
  if (std::ranges::any_of(link, [](unsigned char byte) { return byte < ' '; }) ||
      contains(link, "\u2028") || contains(link, "\u2029")) {
    return refused_link(link, "holds a line break or another control character");
  }
  const std::string lower = ascii_lower(link);
  if (lower.starts_with("http://") || lower.starts_with("https://")) return encoded_address(link);
  const bool is_wikilink = link.size() >= 4 && link.starts_with("[[") && link.ends_with("]]");
  std::string_view inside = is_wikilink ? link.substr(2, link.size() - 4) : link;
  const bool is_script = ascii_lower(trim(inside)).starts_with("javascript:");
  const bool has_scheme = notes::link_syntax::is_external(link) && !link.starts_with("//");
  if (is_script || has_scheme) {
    return refused_link(link, "has a scheme other than http and https");
  }
  if (!is_wikilink) inside = notes::without_implied_extension(inside);
  std::string wikilink = fmt::format("[[{}]]", inside);
  if (trim(inside).empty() || contains(inside, "[[") || contains(inside, "]]") ||
      contains(inside, "%%") || contains(inside, "```") || contains(inside, "<!--") ||
      breaks_entries(wikilink)) {
    return refused_link(link, "cannot be written as one wikilink");
  }
  return wikilink;
}

}  // namespace vc::drawing
