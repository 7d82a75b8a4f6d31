#include "notes/parse/line_syntax.h"

#include <algorithm>
#include <array>

#include "notes/parse/characters.h"

namespace vc::notes::line_syntax {

using namespace chars;

namespace {

constexpr std::size_t kMaxHeadingLevel = 6;
constexpr std::size_t kMaxListNumberDigits = 9;
constexpr std::size_t kMinRun = 3;

// The elements that CommonMark takes for the start of a block.
constexpr auto kHtmlBlockNames = std::to_array<std::string_view>(
    {"address", "article",  "aside",   "base",     "basefont", "blockquote", "body",
     "caption", "center",   "col",     "colgroup", "dd",       "details",    "dialog",
     "dir",     "div",      "dl",      "dt",       "fieldset", "figcaption", "figure",
     "footer",  "form",     "frame",   "frameset", "h1",       "h2",         "h3",
     "h4",      "h5",       "h6",      "head",     "header",   "hr",         "html",
     "iframe",  "legend",   "li",      "link",     "main",     "menu",       "menuitem",
     "nav",     "noframes", "ol",      "optgroup", "option",   "p",          "param",
     "search",  "section",  "summary", "table",    "tbody",    "td",         "tfoot",
     "th",      "thead",    "title",   "tr",       "track",    "ul"});
constexpr auto kRawHtmlClosers =
    std::to_array<std::string_view>({"</pre>", "</script>", "</style>", "</textarea>"});

bool only_blanks_from(std::string_view line, std::size_t at) {
  return skip(line, at, is_space_or_tab) == line.size();
}

// The end of the attribute at `at`, or 0. A '<' ends any value, which keeps the scan linear.
std::size_t html_attribute_end(std::string_view text, std::size_t at, HtmlAttribute& found) {
  const std::size_t name_end = skip(text, at, [](char c) {
    return is_ascii_alnum(c) || c == '_' || c == ':' || c == '.' || c == '-';
  });
  if (name_end == at || is_digit(text[at])) return 0;
  found = {{at, name_end}, {name_end, name_end}};
  const std::size_t equals = skip(text, name_end, is_ascii_space);
  if (peek(text, equals) != '=') return name_end;
  const std::size_t value = skip(text, equals + 1, is_ascii_space);
  const char quote = peek(text, value);
  if (quote == '"' || quote == '\'') {
    const std::size_t close =
        skip(text, value + 1, [quote](char c) { return c != quote && c != '<'; });
    found.value = {value + 1, close};
    return peek(text, close) == quote ? close + 1 : 0;
  }
  const std::size_t end = skip(text, value, [](char c) {
    return !is_ascii_space(c) && std::string_view("\"'=<>`").find(c) == std::string_view::npos;
  });
  found.value = {value, end};
  return end > value ? end : 0;
}

}  // namespace

std::optional<HashHeading> hash_heading(std::string_view line) {
  const std::size_t level = skip_run(line, 0, '#');
  if (level == 0 || level > kMaxHeadingLevel) return std::nullopt;
  if (level < line.size() && !is_space_or_tab(line[level])) return std::nullopt;
  Range text = trim_range(line, {level, line.size()});
  const std::size_t closing =
      skip_back(line, text.begin, text.end, [](char c) { return c == '#'; });
  if (closing < text.end && is_space_or_tab(line[closing - 1]))
    text = trim_range(line, {text.begin, closing});
  return HashHeading{static_cast<int>(level), text};
}

int underline_level(std::string_view line) {
  const char mark = peek(line, 0);
  if ((mark != '=' && mark != '-') || !only_blanks_from(line, skip_run(line, 0, mark))) return 0;
  return mark == '=' ? 1 : 2;
}

bool is_thematic_break(std::string_view line) {
  const char mark = peek(line, 0);
  if (mark != '-' && mark != '*' && mark != '_') return false;
  // From the end, so that a line of nested bullets fails at once for each of them.
  const auto fits = [mark](char c) { return c == mark || is_space_or_tab(c); };
  return skip_back(line, 0, line.size(), fits) == 0 &&
         static_cast<std::size_t>(std::ranges::count(line, mark)) >= kMinRun;
}

std::size_t opening_fence(std::string_view line) {
  const char mark = peek(line, 0);
  if (mark != '`' && mark != '~') return 0;
  const std::size_t length = skip_run(line, 0, mark);
  if (length < kMinRun) return 0;
  return mark == '`' && line.find('`', length) != std::string_view::npos ? 0 : length;
}

bool closes_fence(std::string_view line, std::string_view opening) {
  return line.starts_with(opening) && only_blanks_from(line, skip_run(line, 0, opening[0]));
}

std::size_t list_marker(std::string_view line) {
  const char first = peek(line, 0);
  std::size_t length = 1;
  if (first != '-' && first != '*' && first != '+') {
    const std::size_t digits = skip(line, 0, is_digit);
    if (digits == 0 || digits > kMaxListNumberDigits) return 0;
    if (peek(line, digits) != '.' && peek(line, digits) != ')') return 0;
    length = digits + 1;
  }
  return length == line.size() || is_space_or_tab(line[length]) ? length : 0;
}

std::size_t task_box(std::string_view line) {
  if (peek(line, 0) != '[') return 0;
  std::size_t close = 2;
  if (is_beyond_ascii(peek(line, 1))) {
    close = skip(line, close, is_utf8_continuation);
  }
  return peek(line, close) == ']' && is_space_or_tab(peek(line, close + 1)) ? close + 1 : 0;
}

std::size_t footnote_label(std::string_view line) {
  if (!line.starts_with("[^")) return 0;
  const std::size_t close = skip(line, 2, [](char c) { return c != ']' && !is_space_or_tab(c); });
  return close > 2 && line.substr(close).starts_with("]:") ? close + 2 : 0;
}

std::size_t table_delimiter_columns(std::string_view line) {
  bool has_bar = peek(line, 0) == '|';
  std::size_t columns = 0;
  std::size_t at = skip(line, has_bar ? 1 : 0, is_space_or_tab);
  while (at < line.size()) {
    if (line[at] == ':') ++at;
    if (peek(line, at) != '-') return 0;
    at = skip_run(line, at, '-');
    if (peek(line, at) == ':') ++at;
    ++columns;
    at = skip(line, at, is_space_or_tab);
    if (at == line.size()) break;
    if (line[at] != '|') return 0;
    has_bar = true;
    at = skip(line, at + 1, is_space_or_tab);
  }
  return has_bar ? columns : 0;
}

std::size_t table_row_columns(std::string_view line) {
  line = trim(line);
  std::size_t columns = 1;
  for (std::size_t at = 1; at + 1 < line.size(); ++at) {
    if (line[at] == '|' && line[at - 1] != '\\') ++columns;
  }
  return columns;
}

std::optional<Range> trailing_block_id(std::string_view text) {
  const std::size_t end = skip_back(text, 0, text.size(), is_space_or_tab);
  const std::size_t begin = skip_back(text, 0, end, is_block_id_character);
  if (begin == end || begin == 0 || text[begin - 1] != '^') return std::nullopt;
  if (begin > 1 && !is_ascii_space(text[begin - 2])) return std::nullopt;
  return Range{begin, end};
}

std::optional<HtmlBlock> html_block(std::string_view line) {
  if (peek(line, 0) != '<') return std::nullopt;
  if (line.starts_with("<!--")) return HtmlBlock{"-->"};
  if (line.starts_with("<?")) return HtmlBlock{"?>"};
  if (line.starts_with("<![CDATA[")) return HtmlBlock{"]]>"};
  if (line.starts_with("<!") && is_ascii_letter(peek(line, 2))) return HtmlBlock{">"};

  const bool closing = peek(line, 1) == '/';
  const std::size_t name_begin = closing ? 2 : 1;
  const std::size_t name_end = skip(line, name_begin, is_ascii_alnum);
  const std::string_view name = slice(line, {name_begin, name_end});
  const std::string_view rest = line.substr(name_end);
  if (rest.empty() || is_space_or_tab(rest[0]) || rest[0] == '>' || rest.starts_with("/>")) {
    for (const std::string_view closer : kRawHtmlClosers) {
      if (!closing && equals_ignoring_ascii_case(name, closer.substr(2, closer.size() - 3))) {
        return HtmlBlock{closer};
      }
    }
    const auto is_name = [name](std::string_view known) {
      return equals_ignoring_ascii_case(name, known);
    };
    if (std::ranges::any_of(kHtmlBlockNames, is_name)) return HtmlBlock{};
  }
  const std::size_t tag = html_tag(line);
  if (tag == 0 || !only_blanks_from(line, tag)) return std::nullopt;
  return HtmlBlock{.closer = {}, .interrupts_paragraph = false};
}

bool closes_html_block(std::string_view line, std::string_view closer) {
  return !std::ranges::search(line, closer, {}, [](char c) { return ascii_lower(c); }).empty();
}

std::size_t html_tag(std::string_view text, std::vector<HtmlAttribute>* attributes) {
  const std::size_t name = peek(text, 1) == '/' ? 2 : 1;
  if (!is_ascii_letter(peek(text, name))) return 0;
  std::size_t at = skip(text, name, [](char c) { return is_ascii_alnum(c) || c == '-'; });
  while (at != 0) {
    const std::size_t next = skip(text, at, is_ascii_space);
    if (peek(text, next) == '>') return next + 1;
    if (text.substr(next).starts_with("/>")) return next + 2;
    if (next == at) return 0;
    HtmlAttribute attribute;
    at = html_attribute_end(text, next, attribute);
    if (attributes != nullptr) attributes->push_back(attribute);
  }
  return 0;
}

bool leaves_math_open(std::string_view line, bool open) {
  bool code_can_close = true;
  for (std::size_t at = 0; at < line.size();) {
    if (line.substr(at).starts_with("$$")) {
      open = !open;
      at += 2;
    } else if (line[at] == '`' && !open && code_can_close) {
      const std::string_view run = slice(line, {at, skip_run(line, at, '`')});
      const std::size_t close = line.find(run, at + run.size());
      code_can_close = close != std::string_view::npos;
      at = (code_can_close ? close : at) + run.size();
    } else if (!open && line.substr(at).starts_with("://")) {
      at = skip(line, at, [](char c) { return !is_ascii_space(c); });
    } else {
      at += line[at] == '\\' && !open ? 2U : 1U;
    }
  }
  return open;
}

}  // namespace vc::notes::line_syntax
