#include "drawing/format/label_text.h"

#include <algorithm>
#include <array>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/format/markdown_lists.h"

namespace vc::drawing {
namespace {

constexpr std::string_view kWordJoinerText = "\u2060";
constexpr std::array<std::string_view, 6> kDataHeadings = {"# Drawing",        "# Excalidraw Data",
                                                           "# Text Elements",  "# Element Links",
                                                           "# Embedded Files", "# Embedded files"};
// Each of these swallows the lines after it, wherever it stands.
constexpr std::array<std::string_view, 6> kOpeners = {"%%", "```", "~~~", "$$", "<!--", "![["};
// HTML blocks that run on past a blank line.
constexpr std::array<std::string_view, 6> kLineOpeners = {"<script",   "<pre", "<style",
                                                          "<textarea", "<?",   "<!"};

template <typename Prefixes>
bool starts_with_any(std::string_view text, const Prefixes& prefixes) {
  return std::ranges::any_of(prefixes, [&](std::string_view prefix) {
    return equals_ignoring_ascii_case(text.substr(0, prefix.size()), prefix);
  });
}

// A heading, or the rule or underline that frontmatter and other headings are made with.
bool is_structural_line(std::string_view line) {
  if (line.empty()) return false;
  const std::size_t run = std::min(line.find_first_not_of(line[0]), line.size());
  if (line[0] == '#') return run == line.size() || is_ascii_space(line[run]);
  if (line[0] == '-' || line[0] == '=') return trim(line.substr(run)).empty();
  return starts_with_any(line, kLineOpeners);
}

// The plugin would show "a[i](x)" as "ai". Wikilinks and web links are taken as meant.
bool is_accidental_markup(std::string_view text) {
  return text.starts_with("\\[") || (text.starts_with("](") && !text.starts_with("](http"));
}

bool follows_space(std::string_view line, std::size_t at) {
  if (at == 0) return true;
  const char32_t before = decode_utf8_before(line, at).code_point;
  return is_unicode_space(before) || before == 0xFEFF;
}

// The end of a link that starts at the '[' at `at`, with what it shows; 0 if none does.
std::size_t read_shown_link(std::string_view line, std::size_t at, std::string_view& shown) {
  const bool wikilink = line.substr(at).starts_with("[[");
  const std::size_t begin = at + (wikilink ? 2 : 1);
  const std::size_t close = line.find_first_of("[]", begin);
  if (close == std::string_view::npos || close == begin) return 0;
  if (line.substr(close, 2) != (wikilink ? "]]" : "](")) return 0;
  shown = line.substr(begin, close - begin);
  if (wikilink) {
    shown.remove_prefix(shown.find('|') + 1);
    return close + 2;
  }
  const std::size_t end = line.find_first_of(")[\n", close);
  return end != std::string_view::npos && line[end] == ')' ? end + 1 : 0;
}

}  // namespace

std::string escaped_label(std::string_view label) {
  std::string safe;
  for (const std::string_view line : split_lines(label)) {
    const std::size_t indent = line.size() - trim_start(line).size();
    for (std::size_t at = 0; at < line.size(); ++at) {
      const std::string_view rest = line.substr(at);
      if ((at == indent && is_structural_line(rest)) ||
          (line[at] == '^' && follows_space(line, at))) {
        safe += kWordJoinerText;
      }
      safe += line[at];
      if (starts_with_any(rest, kOpeners) || starts_with_any(rest, kDataHeadings) ||
          is_accidental_markup(rest)) {
        safe += kWordJoinerText;
      }
    }
  }
  return safe;
}

std::string unescaped_label(std::string_view stored) {
  std::string plain = replace_all(stored, kWordJoinerText, "");
  return plain.size() == stored.size() || escaped_label(plain) == stored ? plain
                                                                         : std::string(stored);
}

bool breaks_entries(std::string_view text) {
  return std::ranges::any_of(split(text, "\n"), [](std::string_view line) {
    return marker_start(line).has_value() || line.ends_with("```compressed-json") ||
           std::ranges::any_of(kDataHeadings,
                               [&](std::string_view heading) { return line.ends_with(heading); });
  });
}

bool has_link_markup(std::string_view raw) {
  return contains(raw, "[[") || contains(raw, "](") || contains(raw, "\\[") ||
         contains(raw, "://") || contains(raw, "- [");
}

std::string shown_text(std::string_view raw) {
  std::string shown;
  for (std::size_t at = 0; at < raw.size();) {
    std::string_view link_text;
    if (raw.substr(at, 2) == "\\[") {
      shown += '[';
      at += 2;
    } else if (const std::size_t end = raw[at] == '[' ? read_shown_link(raw, at, link_text) : 0) {
      shown += link_text;
      at = end;
    } else {
      shown += raw[at++];
    }
  }
  return shown;
}

}  // namespace vc::drawing
