#include "drawing/mermaid/label.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <vector>

#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::drawing::mermaid {
namespace {

constexpr std::size_t kLongestEntity = 12;
constexpr std::size_t kLongestTag = 400;

// Anything else in angle brackets, such as List<T>, is text.
constexpr std::string_view kHtmlBlocks = " div h1 h2 h3 h4 h5 h6 hr li p pre ";
constexpr std::string_view kHtmlTags =
    " a b big center code del div em font h1 h2 h3 h4 h5 h6 hr i img li mark ol p pre s small span"
    " strong sub sup u ul ";

constexpr std::pair<std::string_view, char32_t> kEntities[] = {
    {"quot", U'"'},   {"amp", U'&'},    {"lt", U'<'},     {"gt", U'>'},     {"apos", U'\''},
    {"nbsp", 0xa0},   {"num", U'#'},    {"semi", U';'},   {"colon", U':'},  {"lpar", U'('},
    {"rpar", U')'},   {"lsqb", U'['},   {"rsqb", U']'},   {"lbrace", U'{'}, {"rbrace", U'}'},
    {"vert", U'|'},   {"copy", U'©'},   {"reg", U'®'},    {"trade", U'™'},  {"deg", U'°'},
    {"times", U'×'},  {"divide", U'÷'}, {"plusmn", U'±'}, {"le", U'≤'},     {"ge", U'≥'},
    {"ne", U'≠'},     {"larr", U'←'},   {"rarr", U'→'},   {"uarr", U'↑'},   {"darr", U'↓'},
    {"harr", U'↔'},   {"ndash", U'–'},  {"mdash", U'—'},  {"hellip", U'…'}, {"bull", U'•'},
    {"middot", U'·'}, {"euro", U'€'},   {"pound", U'£'},  {"yen", U'¥'},    {"hearts", U'♥'},
    {"infin", U'∞'},  {"check", U'✓'},  {"laquo", U'«'},  {"raquo", U'»'},  {"sect", U'§'}};

std::optional<char32_t> entity_character(std::string_view name) {
  for (const auto& [candidate, character] : kEntities) {
    if (candidate == name) return character;
  }
  const bool hex = name.starts_with('x') || name.starts_with('X');
  name.remove_prefix(hex ? 1 : 0);
  std::uint32_t code = 0;
  const bool whole =
      std::from_chars(name.begin(), name.end(), code, hex ? 16 : 10).ptr == name.end();
  if (!whole || code == 0 || code > 0x10ffff || (code >= 0xd800 && code < 0xe000))
    return std::nullopt;
  return code;
}

// "#quot;", "#35;", "&amp;" and "&#35;".
std::string with_entities_decoded(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const bool may_be_entity = text.front() == '#' || text.front() == '&';
    const std::size_t start = text.starts_with("&#") ? 2 : 1;
    const std::size_t end =
        may_be_entity ? text.substr(0, kLongestEntity).find(';') : std::string_view::npos;
    const std::optional<char32_t> character =
        end == std::string_view::npos ? std::nullopt
                                      : entity_character(text.substr(start, end - start));
    if (character) {
      append_utf8(plain, *character);
    } else {
      plain += text.front();
    }
    text.remove_prefix(character ? end + 1 : 1);
  }
  return plain;
}

struct Markup {
  std::size_t size = 0;
  bool breaks_line = false;
  bool ends_line = false;  // as a block of HTML does, which adds no empty line
};

Markup html_tag_at(std::string_view text) {
  const std::size_t end = text.substr(0, kLongestTag).find('>');
  if (end == std::string_view::npos) return {};
  const std::size_t start = text.starts_with("</") ? 2 : 1;
  const std::string name =
      ascii_lower(text.substr(start, text.find_first_of(" />", start) - start));
  if (name == "br") return {end + 1, true};
  return {contains(kHtmlTags, " " + name + " ") ? end + 1 : 0, false,
          contains(kHtmlBlocks, " " + name + " ")};
}

// "fa:fa-car", "fab:fa-github".
Markup icon_at(std::string_view text) {
  const std::size_t colon = text.substr(0, 7).find(":fa-");
  if (!text.starts_with("fa") || colon == std::string_view::npos) return {};
  std::size_t size = colon + 1;
  while (size < text.size() && (is_ascii_alnum(text[size]) || text[size] == '-')) ++size;
  return {size};
}

// Stars, and underscores at the edge of a word.
Markup emphasis_at(std::string_view text, char before) {
  const std::size_t size = std::min(text.substr(0, 3).find_first_not_of(text.front()),
                                    std::min<std::size_t>(text.size(), 3));
  const char after = size < text.size() ? text[size] : ' ';
  if (is_ascii_space(before) && is_ascii_space(after)) return {};
  if (text.front() == '_' && is_ascii_alnum(before) && is_ascii_alnum(after)) return {};
  return {size};
}

Markup markup_at(std::string_view text, char before, bool markdown) {
  if (text.starts_with("\\n")) return {2, true};
  if (text.front() == '<') return html_tag_at(text);
  if (markdown && (text.front() == '*' || text.front() == '_')) return emphasis_at(text, before);
  return icon_at(text);
}

bool strip_pair(std::string_view& text, char mark) {
  if (text.size() < 2 || text.front() != mark || text.back() != mark) return false;
  text = text.substr(1, text.size() - 2);
  return true;
}

bool needs_entity(std::string_view text, std::size_t at, bool has_semicolon) {
  const char byte = text[at];
  const char before = at == 0 ? '\n' : text[at - 1];
  const std::string_view after = text.substr(at + 1);
  if (byte == ' ') return before == '\n' || after.empty() || after.starts_with('\n');
  if (byte == '#') return has_semicolon;
  if (byte == '&') {
    // Before another entity it would be read as part of that.
    const std::string_view word = after.substr(after.starts_with(' ') ? 1 : 0);
    return has_semicolon || word.empty() || !is_ascii_alnum(word.front());
  }
  if (byte == ':') return after.starts_with("fa-");
  if (byte == '%') return after.starts_with('%');
  return (byte > 0 && byte < ' ') || contains("\"<>`\\", text.substr(at, 1));
}

}  // namespace

PlainLabel plain_label(std::string_view written) {
  written = trim(written);
  const bool markdown = strip_pair(written, '"') && strip_pair(written, '`');
  PlainLabel label;
  std::string bare;
  for (std::size_t at = 0; at < written.size();) {
    const Markup markup = markup_at(written.substr(at), at == 0 ? ' ' : written[at - 1], markdown);
    if (markup.size == 0) bare += written[at];
    if (markup.breaks_line || (markup.ends_line && !bare.ends_with('\n'))) bare += '\n';
    label.lost_formatting |= markup.size > 0 && !markup.breaks_line;
    at += std::max<std::size_t>(markup.size, 1);
    // A <br> at the end of a source line is one break, not two.
    const std::size_t next =
        markup.breaks_line ? written.find_first_not_of(" \t\r", at) : std::string_view::npos;
    if (next != std::string_view::npos && written[next] == '\n') at = next + 1;
  }
  std::vector<std::string_view> lines = split(trim(bare), "\n");
  std::ranges::transform(lines, lines.begin(), trim);
  label.text = with_entities_decoded(join(lines, "\n"));
  return label;
}

std::string quoted_label(std::string_view text) {
  // Mermaid refuses empty quotes.
  if (text.empty()) return R"(" ")";
  const bool has_semicolon = contains(text, ";");
  std::string written = "\"";
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n' && at > 0 && at + 1 < text.size()) {
      written += "<br/>";
    } else if (needs_entity(text, at, has_semicolon)) {
      written += text[at] == '"' ? "#quot;" : fmt::format("#{};", static_cast<int>(text[at]));
    } else {
      written += text[at];
    }
  }
  return written + '"';
}

}  // namespace vc::drawing::mermaid
