#include "notes/parse/link.h"

#include "base/text/codec.h"
#include "base/text/escapes.h"
#include "notes/parse/characters.h"
#include "notes/parse/line_syntax.h"
#include "notes/parse/link_syntax.h"

namespace vc::notes {

using namespace chars;

namespace {

// As in cmark. The bound also keeps a line of unclosed destinations linear.
constexpr int kMaxParenthesisDepth = 32;

bool is_escape_at(std::string_view text, std::size_t at) {
  return text[at] == '\\' && is_punctuation(peek(text, at + 1));
}

// The position of the first unescaped byte of `stops`, or the end of the text.
std::size_t find_unescaped(std::string_view text, std::size_t at, std::string_view stops) {
  while (at < text.size() && stops.find(text[at]) == std::string_view::npos) {
    at += is_escape_at(text, at) ? 2U : 1U;
  }
  return at;
}

std::optional<std::size_t> bare_destination_end(std::string_view text, std::size_t at) {
  int depth = 0;
  while (at < text.size() && static_cast<unsigned char>(text[at]) > ' ') {
    if (text[at] == ')' && depth == 0) break;
    if (text[at] == ')') --depth;
    if (text[at] == '(' && ++depth > kMaxParenthesisDepth) return std::nullopt;
    at += is_escape_at(text, at) ? 2U : 1U;
  }
  return depth == 0 ? std::optional(at) : std::nullopt;
}

// Past the title at `at`, or `at` itself if there is none.
std::size_t link_title_end(std::string_view text, std::size_t at) {
  const char opener = peek(text, at);
  if (opener != '"' && opener != '\'' && opener != '(') return at;
  const std::size_t close = find_unescaped(text, at + 1, opener == '(' ? "()" : text.substr(at, 1));
  return peek(text, close) == (opener == '(' ? ')' : opener) ? close + 1 : at;
}

// The destination at `begin`, whose `end` is then just after it.
std::optional<link_syntax::Destination> destination_alone(std::string_view text,
                                                          std::size_t begin) {
  if (peek(text, begin) == '<') {
    const std::size_t close = find_unescaped(text, begin + 1, "<>\r\n");
    if (peek(text, close) != '>') return std::nullopt;
    return link_syntax::Destination{{begin + 1, close}, close + 1, true};
  }
  const auto end = bare_destination_end(text, begin);
  if (!end) return std::nullopt;
  return link_syntax::Destination{{begin, *end}, *end, false};
}

// Past spaces, and at most one line break with the margin after it.
std::size_t skip_definition_gap(std::string_view text, std::size_t at) {
  at = skip(text, at, is_space_or_tab);
  if (!is_line_break(peek(text, at))) return at;
  return skip(text, next_line(text, at), line_syntax::is_margin);
}

std::string decode_link_part(std::string_view part, LinkForm form) {
  if (form == LinkForm::wikilink || part.find_first_of("\\%&") == std::string_view::npos) {
    return std::string(part);
  }
  std::string unescaped;
  for (std::size_t at = 0; at < part.size(); ++at) {
    if (const auto entity = leading_entity(part.substr(at))) {
      append_utf8(unescaped, entity->code_point);
      at += entity->size - 1;
      continue;
    }
    if (form != LinkForm::html && is_escape_at(part, at)) ++at;
    unescaped += part[at];
  }
  return percent_decode(unescaped);
}

}  // namespace

std::string link_path(std::string_view text, const Link& link) {
  return decode_link_part(slice(text, link.path), link.form);
}

std::string link_subpath(std::string_view text, const Link& link) {
  return decode_link_part(slice(text, link.subpath), link.form);
}

namespace link_syntax {

std::size_t wikilink_end(std::string_view text, std::size_t at) {
  for (std::size_t next = at + 1; next + 1 < text.size() && !is_line_break(text[next]); ++next) {
    if (text[next] != text[next + 1]) continue;
    if (text[next] == '[') return 0;  // of nested links the inner one counts
    if (text[next] == ']') return skip(text, at + 2, is_space_or_tab) < next ? next + 2 : 0;
  }
  return 0;
}

Link split_wikilink(std::string_view text, Range brackets) {
  const Range inside{brackets.begin + 2, brackets.end - 2};
  Link link;
  link.range = brackets;
  link.alias = {inside.end, inside.end};
  Range target = inside;
  const std::size_t bar = slice(text, inside).find('|');
  if (bar != std::string_view::npos && bar > 0) {
    link.alias.begin = inside.begin + bar + 1;
    target.end = inside.begin + bar;
    if (text[target.end - 1] == '\\') --target.end;
  }
  split_target(text, target, link);
  return link;
}

void split_target(std::string_view text, Range target, Link& link) {
  const std::string_view whole = slice(text, target);
  std::size_t hash = whole.find('#');
  while (link.form != LinkForm::wikilink && hash != std::string_view::npos && hash > 0 &&
         leading_entity(whole.substr(hash - 1))) {
    hash = whole.find('#', hash + 1);
  }
  if (hash == std::string_view::npos) {
    link.path = trim_range(text, target);
    link.subpath = {link.path.end, link.path.end};
  } else {
    link.path = trim_range(text, {target.begin, target.begin + hash});
    link.subpath = trim_range(text, {target.begin + hash + 1, target.end});
  }
}

std::optional<Destination> destination(std::string_view text, std::size_t at) {
  if (peek(text, at) != '(') return std::nullopt;
  auto found = destination_alone(text, skip(text, at + 1, is_ascii_space));
  if (!found) return std::nullopt;
  std::size_t close = skip(text, found->end, is_ascii_space);
  if (close > found->end) close = skip(text, link_title_end(text, close), is_ascii_space);
  if (peek(text, close) != ')') return std::nullopt;
  found->end = close + 1;
  return found;
}

std::size_t label_end(std::string_view text, std::size_t at) {
  constexpr std::size_t kLongestLabel = 999;
  if (peek(text, at) != '[' || peek(text, at + 1) == '^') return 0;
  const std::size_t close = find_unescaped(text.substr(0, at + 1 + kLongestLabel), at + 1, "[]");
  return peek(text, close) == ']' ? close + 1 : 0;
}

std::optional<LinkDefinition> definition(std::string_view text, std::size_t at) {
  const std::size_t colon = label_end(text, at);
  if (colon == 0 || peek(text, colon) != ':') return std::nullopt;
  const Range label = trim_range(text, {at + 1, colon - 1});
  const std::size_t begin = skip_definition_gap(text, colon + 1);
  // To a person, `[see]: [[Note]]` is a wikilink.
  if (label.empty() || contains(text.substr(begin, 3), "[[")) return std::nullopt;
  const auto target = destination_alone(text, begin);
  if (!target || target->end == begin) return std::nullopt;

  const auto ends_line = [text](std::size_t from) {
    const std::size_t next = skip(text, from, is_space_or_tab);
    return next == text.size() || is_line_break(text[next]);
  };
  const std::size_t title = skip_definition_gap(text, target->end);
  const std::size_t title_end = title > target->end ? link_title_end(text, title) : title;
  const std::size_t end = title_end > title && ends_line(title_end) ? title_end : target->end;
  if (!ends_line(end)) return std::nullopt;

  return LinkDefinition{{at, end}, label, target->range};
}

bool is_external(std::string_view destination) {
  const std::size_t scheme_end = skip(
      destination, 0, [](char c) { return is_ascii_alnum(c) || c == '+' || c == '-' || c == '.'; });
  return (is_ascii_letter(peek(destination, 0)) && peek(destination, scheme_end) == ':') ||
         destination.starts_with("//");
}

}  // namespace link_syntax
}  // namespace vc::notes
