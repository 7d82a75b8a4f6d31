#include "drawing/mermaid/label.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "base/text/escapes.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/mermaid/formula.h"
#include "notes/parse/emphasis.h"

namespace vc::drawing::mermaid {
namespace {

constexpr std::size_t kLongestEntity = 12;
constexpr std::size_t kLongestTag = 400;

// Anything else in angle brackets, such as List<T>, is text.
constexpr std::string_view kHtmlBlocks =
    " blockquote center dd div dt h1 h2 h3 h4 h5 h6 hr li p pre table tr ";
constexpr std::string_view kHtmlCells = " td th ";
constexpr std::string_view kHtmlTags =
    " a abbr b big cite code del dl em font i img ins kbd mark ol s samp small span strike strong"
    " sub sup tbody thead tt u ul var ";

// The names of consecutive characters.
constexpr std::pair<char32_t, std::string_view> kEntityRuns[] = {
    {0xa0,
     "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn"
     " sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave"
     " Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc"
     " Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute"
     " THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute ecirc euml"
     " igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave"
     " uacute ucirc uuml yacute thorn yuml"},
    {U'!', "excl quot num dollar percnt amp apos lpar rpar ast plus comma"},
    {U'.', "period sol"},
    {U':', "colon semi lt equals gt quest commat"},
    {U'[', "lsqb bsol rsqb Hat lowbar grave"},
    {U'{', "lbrace vert rbrace"},
    {U'Α',
     "Alpha Beta Gamma Delta Epsilon Zeta Eta Theta Iota Kappa Lambda Mu Nu Xi Omicron Pi Rho"},
    {U'Σ', "Sigma Tau Upsilon Phi Chi Psi Omega"},
    {U'α',
     "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho"
     " sigmaf sigma tau upsilon phi chi psi omega"},
    {0x2002, "ensp emsp"},
    {U'‘', "lsquo rsquo"},
    {U'“', "ldquo rdquo"},
    {U'←', "larr uarr rarr darr harr"},
    {U'⇐', "lArr uArr rArr dArr hArr"}};

constexpr std::pair<std::string_view, char32_t> kEntities[] = {
    {"trade", U'™'}, {"le", U'≤'},     {"ge", U'≥'},     {"ne", U'≠'},    {"ndash", U'–'},
    {"mdash", U'—'}, {"hellip", U'…'}, {"bull", U'•'},   {"euro", U'€'},  {"hearts", U'♥'},
    {"infin", U'∞'}, {"check", U'✓'},  {"minus", U'−'},  {"asymp", U'≈'}, {"sum", U'∑'},
    {"isin", U'∈'},  {"lbrack", U'['}, {"rbrack", U']'}, {"lcub", U'{'},  {"rcub", U'}'}};

std::optional<char32_t> entity_character(std::string_view name) {
  for (const auto& [candidate, character] : kEntities) {
    if (candidate == name) return character;
  }
  for (const auto& [first, run] : kEntityRuns) {
    if (!contains(run, name)) continue;
    const std::vector<std::string_view> names = split_words(run);
    if (const auto found = std::ranges::find(names, name); found != names.end())
      return first + static_cast<char32_t>(found - names.begin());
  }
  return numbered_character(name);
}

struct Markup {
  std::size_t size = 0;
  bool breaks_line = false;
  bool ends_line = false;  // as a block of HTML does, which adds no empty line
  bool ends_word = false;
};

Markup html_tag_at(std::string_view text) {
  const std::size_t end = text.substr(0, kLongestTag).find('>');
  if (end == std::string_view::npos) return {};
  const std::size_t start = text.starts_with("</") ? 2 : 1;
  const std::string name =
      ascii_lower(text.substr(start, text.find_first_of(" \t\n/>", start) - start));
  if (name == "br") return {end + 1, true};
  const auto among = [&](std::string_view names) { return contains(names, " " + name + " "); };
  if (!among(kHtmlTags) && !among(kHtmlBlocks) && !among(kHtmlCells)) return {};
  return {end + 1, false, among(kHtmlBlocks), among(kHtmlCells) && start == 2};
}

// "fa:fa-car", "fab:fa-github".
Markup icon_at(std::string_view text) {
  const std::size_t colon = text.substr(0, 7).find(":fa-");
  if (!text.starts_with("fa") || colon == std::string_view::npos) return {};
  std::size_t size = colon + 1;
  while (size < text.size() && (is_ascii_alnum(text[size]) || text[size] == '-')) ++size;
  return {size};
}

std::string without_emphasis(std::string_view text) {
  std::string plain;
  std::size_t copied = 0;
  for (const notes::EmphasisMark& mark : notes::emphasis_marks(text)) {
    plain += text.substr(copied, mark.range.begin - copied);
    copied = mark.range.end;
  }
  return plain.append(text.substr(copied));
}

Markup markup_at(std::string_view text) {
  if (text.starts_with("\\n")) return {2, true};
  return text.front() == '<' ? html_tag_at(text) : icon_at(text);
}

bool strip_pair(std::string_view& text, char mark) {
  // Not in: "a" or "b"
  if (!text.starts_with(mark) || text.size() < 2 || text.back() != mark ||
      (mark == '"' && text.find(mark, 1) != text.size() - 1 && !contains(text, "=\""))) {
    return false;
  }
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
  if (byte == '%' || byte == '$') return after.starts_with(byte);
  return (byte > 0 && byte < ' ') || contains("\"<>`\\", text.substr(at, 1));
}

}  // namespace

std::size_t entity_size(std::string_view text) {
  if (!text.starts_with('#')) return 0;
  std::size_t end = 1;
  while (end < std::min(text.size(), kLongestEntity) && is_ascii_alnum(text[end])) ++end;
  return end > 1 && text.substr(end).starts_with(';') ? end + 1 : 0;
}

std::string with_angle_brackets(std::string text) {
  auto left = static_cast<std::size_t>(std::ranges::count(text, '~'));
  std::size_t depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '~') continue;
    --left;
    const bool precedes_type =
        at + 1 < text.size() && !contains("~,)[] *&", std::string_view(text).substr(at + 1, 1));
    if (at > 0 && left > depth && (precedes_type || depth == 0)) {
      text[at] = '<';
      ++depth;
    } else if (depth > 0) {
      text[at] = '>';
      --depth;
    }
  }
  return text;
}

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

PlainLabel plain_label(std::string_view written, Markdown markdown) {
  written = trim(written);
  const std::string spelt = with_formulas_spelt(replace_all(written, R"(\")", "#quot;"));
  // A label may end in a backslash, before its closing quote.
  if (!written.ends_with(R"(\")")) written = spelt;
  const bool in_backticks = strip_pair(written, '"') && strip_pair(written, '`');
  const std::string unmarked = in_backticks || markdown == Markdown::always
                                   ? without_emphasis(written)
                                   : std::string(written);
  PlainLabel label{.lost_formatting = unmarked.size() != written.size()};
  written = unmarked;
  std::string bare;
  for (std::size_t at = 0; at < written.size();) {
    const Markup markup = markup_at(written.substr(at));
    if (markup.size == 0) bare += written[at];
    if (markup.ends_word) bare += ' ';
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

std::string escaped_text(std::string_view text, std::string_view reserved, Markdown markdown) {
  const bool has_semicolon = contains(text, ";");
  const bool has_emphasis = markdown == Markdown::always && !notes::emphasis_marks(text).empty();
  std::string written;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view byte = text.substr(at, 1);
    if (byte == "\n" && at > 0 && at + 1 < text.size()) {
      written += "<br/>";
    } else if (needs_entity(text, at, has_semicolon) || contains(reserved, byte) ||
               (has_emphasis && contains("*_", byte))) {
      written += byte == "\"" ? "#quot;" : fmt::format("#{};", static_cast<int>(text[at]));
    } else {
      written += byte;
    }
  }
  return written;
}

std::string quoted_label(std::string_view text, Markdown markdown) {
  // Mermaid refuses empty quotes.
  return text.empty() ? R"(" ")" : '"' + escaped_text(text, "", markdown) + '"';
}

}  // namespace vc::drawing::mermaid
