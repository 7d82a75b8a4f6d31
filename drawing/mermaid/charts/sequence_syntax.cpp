#include "drawing/mermaid/charts/sequence_syntax.h"

#include "base/text/strings.h"

namespace vc::drawing::mermaid {

std::string_view branch_word_of(std::string_view block) {
  if (block == "alt") return "else";
  if (block == "critical") return "option";
  return block.starts_with("par") ? "and" : "";
}

std::optional<std::string_view> sequence_keyword_at(std::string_view text) {
  static constexpr std::string_view kKeywords[] = {
      "box",      "participant", "actor",      "create",     "destroy", "loop",
      "rect",     "opt",         "alt",        "else",       "par",     "par_over",
      "and",      "critical",    "option",     "break",      "end",     "left of",
      "right of", "links",       "link",       "properties", "details", "over",
      "note",     "activate",    "deactivate", "autonumber", "off",     "sequencediagram"};
  for (const std::string_view keyword : kKeywords) {
    if (!equals_ignoring_ascii_case(text.substr(0, keyword.size()), keyword)) continue;
    const char after = text.size() > keyword.size() ? text[keyword.size()] : ' ';
    if (!is_ascii_alnum(after) && after != '_') return keyword;
  }
  return std::nullopt;
}

}  // namespace vc::drawing::mermaid
