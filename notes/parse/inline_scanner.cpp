#include "notes/parse/inline_scanner.h"

#include <algorithm>
#include <array>

#include "notes/parse/link_syntax.h"

namespace vc::notes {

using namespace chars;

namespace {

constexpr std::size_t kMaxOpenBrackets = 1024;
constexpr std::size_t kEmphasisLookBack = 256;
constexpr std::string_view kAppScheme = "obsidian:";
constexpr std::size_t kNotFound = std::string_view::npos;

constexpr auto kStartsInlineSyntax = [] {
  std::array<bool, 256> table{};
  for (const char c : std::string_view("\\`$<:#[]")) table.at(static_cast<unsigned char>(c)) = true;
  return table;
}();

// The next byte that can start inline syntax. Nearly all of a note's bytes pass through here.
std::size_t next_inline_syntax(std::string_view text, std::size_t at) {
  const auto starts = [text](std::size_t index) {
    return static_cast<unsigned>(kStartsInlineSyntax[static_cast<unsigned char>(text[index])]);
  };
  while (at + 8 <= text.size() &&
         (starts(at) | starts(at + 1) | starts(at + 2) | starts(at + 3) | starts(at + 4) |
          starts(at + 5) | starts(at + 6) | starts(at + 7)) == 0) {
    at += 8;
  }
  while (at < text.size() && starts(at) == 0) ++at;
  return at;
}

// The spaces beyond ASCII, but for those in General Punctuation.
constexpr auto kWideSpaces =
    std::to_array<std::string_view>({"\u00A0", "\u3000", "\u1680", "\uFEFF"});

// Whether the text starts with a space beyond ASCII, U+2000-206F or U+2E00-2E7F.
bool starts_with_wide_separator(std::string_view text) {
  if (text.size() >= 3 && text[0] == '\xE2') {
    return text[1] == '\x80' || (text[1] == '\x81' && static_cast<unsigned char>(text[2]) < 0xB0) ||
           text[1] == '\xB8' || text[1] == '\xB9';
  }
  return std::ranges::any_of(kWideSpaces, [text](auto space) { return text.starts_with(space); });
}

bool ends_with_wide_space(std::string_view text) {
  const std::string_view last = text.substr(text.size() - std::min<std::size_t>(text.size(), 3));
  return (last >= "\u2000" && last <= "\u200A") || last == "\u202F" || last == "\u205F" ||
         std::ranges::any_of(kWideSpaces, [last](auto space) { return last.ends_with(space); });
}

template <typename Part>
void sort_from(std::vector<Part>& parts, std::size_t first) {
  const auto added = std::span(parts).subspan(first);
  const auto position = [](const Part& part) { return part.range.begin; };
  if (!std::ranges::is_sorted(added, {}, position)) std::ranges::sort(added, {}, position);
}

}  // namespace

std::size_t tag_name_end(std::string_view text, std::size_t at) {
  std::size_t end = at;
  while (end < text.size()) {
    const char c = text[end];
    const bool fits = is_beyond_ascii(c) ? !starts_with_wide_separator(text.substr(end))
                                         : is_ascii_alnum(c) || c == '_' || c == '-' || c == '/';
    if (!fits) break;
    ++end;
  }
  return skip(text, at, is_digit) == end ? at : end;
}

void InlineScanner::scan(Range paragraph, bool in_table) {
  text_ = whole_.substr(0, paragraph.end);
  std::size_t at = next_inline_syntax(text_, paragraph.begin);
  if (at == text_.size()) return;

  begin_ = markup_end_ = last_link_ = math_limit_ = paragraph.begin;
  in_table_ = in_table;
  brackets_.clear();
  if (!last_backticks_.empty()) last_backticks_ = decltype(last_backticks_)();
  const std::size_t links_before = parts_.links.size();
  const std::size_t uses_before = parts_.link_uses.size();
  while (at < text_.size()) at = next_inline_syntax(text_, step(at));

  // An embed inside a link's text ends, and so is found, before the link.
  sort_from(parts_.links, links_before);
  sort_from(parts_.link_uses, uses_before);
}

std::size_t InlineScanner::step(std::size_t at) {
  switch (text_[at]) {
    case '\\':
      return escape(at);
    case '`':
      return code_span(at);
    case '$':
      return math(at);
    case '<':
      return angle_bracket(at);
    case ':':
      return bare_url(at);
    case '#':
      return tag(at);
    case '[':
      return open_bracket(at);
    default:
      return close_bracket(at);
  }
}

std::size_t InlineScanner::escape(std::size_t at) {
  if (!is_punctuation(peek(text_, at + 1))) return at + 1;
  escape_end_ = at + 2;
  return end_markup(escape_end_);
}

std::size_t InlineScanner::code_span(std::size_t at) {
  const std::size_t content = skip_run(text_, at, '`');
  const std::size_t close = closing_backticks(content, content - at);
  if (close == kNotFound) return content;
  const Range range{at, close + (content - at)};
  parts_.code_spans.push_back({range, {content, close}});
  return end_markup(range.end);
}

std::size_t InlineScanner::closing_backticks(std::size_t from, std::size_t length) {
  const auto each_run = [&](auto stops_at) {
    for (std::size_t run = text_.find('`', from); run != kNotFound;) {
      const std::size_t end = skip_run(text_, run, '`');
      if (stops_at(run, end - run)) return run;
      run = text_.find('`', end);
    }
    return kNotFound;
  };
  if (!last_backticks_.empty()) {
    const auto last = last_backticks_.find(length);
    if (last == last_backticks_.end() || last->second < from) return kNotFound;
  }
  const std::size_t close = each_run([&](std::size_t, std::size_t size) { return size == length; });
  if (close != kNotFound) return close;
  return each_run([&](std::size_t run, std::size_t size) {
    last_backticks_[size] = run;
    return false;
  });
}

void InlineScanner::find_math_limit(std::size_t at) {
  math_limit_ = in_table_ ? text_.find('|', at) : kNotFound;
  while (math_limit_ != kNotFound && text_[math_limit_ - 1] == '\\') {
    math_limit_ = text_.find('|', math_limit_ + 1);
  }
  math_limit_ = std::min(math_limit_, text_.size());
  math_can_close_ = true;
}

std::size_t InlineScanner::math(std::size_t at) {
  if (at >= math_limit_) find_math_limit(at);
  const std::string_view reach = text_.substr(0, math_limit_);
  if (peek(text_, at + 1) == '$') {
    const std::size_t close = math_closer_.find(whole_, at + 2);
    return close < reach.size() - 1 ? end_markup(close + 2) : at + 2;
  }
  if (!math_can_close_ || is_ascii_space(peek(text_, at + 1))) return at + 1;
  for (std::size_t close = reach.find('$', at + 1); close != kNotFound;
       close = reach.find('$', close + 1)) {
    const char before = text_[close - 1];
    if (!is_ascii_space(before) && before != '\\' && !is_digit(peek(text_, close + 1))) {
      return end_markup(close + 1);
    }
  }
  math_can_close_ = false;
  return at + 1;
}

// Adds the link if its address is a file's, and an address of Obsidian's own to their list.
void InlineScanner::add_address(Link link, Range address) {
  const Range trimmed = trim_range(whole_, address);
  const std::string_view target = trimmed.of(whole_);
  if (target.starts_with(kAppScheme)) parts_.app_urls.push_back(trimmed);
  if (target.empty() || link_syntax::is_external(target)) return;
  link.in_table = in_table_;
  link_syntax::split_target(whole_, address, link);
  parts_.links.push_back(link);
}

void InlineScanner::add_definition(const LinkDefinition& definition) {
  parts_.link_definitions.push_back(definition);
  if (definition.destination.of(whole_) == "#") return;  // a common way to write a comment
  Link link;
  link.range = definition.range;
  link.alias = definition.label;
  const bool angled = whole_[definition.destination.begin - 1] == '<';
  link.form = angled ? LinkForm::definition_angled : LinkForm::definition;
  in_table_ = false;
  add_address(link, definition.destination);
}

// The length of the HTML tag at `at`, or 0.
std::size_t InlineScanner::html_tag(std::size_t at) {
  attributes_.clear();
  const std::string_view rest = text_.substr(at);
  const std::size_t length = line_syntax::html_tag(rest, &attributes_);
  if (length == 0) return 0;
  for (const auto& [name, value] : attributes_) {
    const std::string key = ascii_lower(name.of(rest));
    const bool embed = key == "src" || key == "poster" || key == "data";
    const Range address = trim_range(text_, {at + value.begin, at + value.end});
    // A fragment alone names an element of the page.
    if ((!embed && key != "href") || peek(text_, address.begin) == '#') continue;
    const bool is_quoted = rest[value.end] == '"' || rest[value.end] == '\'';
    Link link;
    link.range = {at + name.begin, at + value.end + (is_quoted ? 1 : 0)};
    link.alias = {link.range.begin, link.range.begin};
    link.form = LinkForm::html;
    link.embed = embed;
    add_address(link, address);
  }
  return length;
}

void InlineScanner::scan_html(Range block) {
  text_ = whole_.substr(0, block.end);
  in_table_ = false;
  for (std::size_t at = text_.find('<', block.begin); at != kNotFound; at = text_.find('<', at)) {
    at = text_.substr(at).starts_with("<!--") ? comment_closer_.find(whole_, at + 2)
                                              : at + std::max<std::size_t>(html_tag(at), 1);
  }
}

std::size_t InlineScanner::angle_bracket(std::size_t at) {
  const std::string_view rest = text_.substr(at);
  if (rest.starts_with("<!--")) {
    const std::size_t close = comment_closer_.find(whole_, at + 2);
    return close < text_.size() - 2 ? end_markup(close + 3) : at + 1;
  }
  if (const std::size_t length = html_tag(at)) return end_markup(at + length);
  if (link_syntax::is_external(rest.substr(1))) {
    const std::size_t close =
        skip(text_, at + 1, [](char c) { return !is_ascii_space(c) && c != '<' && c != '>'; });
    if (peek(text_, close) != '>') return at + 1;
    add_address({}, {at + 1, close});
    return end_markup(close + 1);
  }
  return at + 1;
}

std::size_t InlineScanner::bare_url(std::size_t at) {
  if (peek(text_, at + 1) != '/' || peek(text_, at + 2) != '/') return at + 1;
  const bool is_app = text_.substr(0, at + 1).ends_with(kAppScheme);
  const std::size_t end = skip(text_, at, [is_app](char c) {
    return !is_ascii_space(c) && (is_app || !is_beyond_ascii(c)) && c != '<' && c != '[' &&
           c != ']' && c != '`' && c != '|';
  });
  if (is_app) {
    const auto ends_sentence = [](char c) { return contains(".,;:!?)\"'*_", {&c, 1}); };
    parts_.app_urls.push_back(
        {at + 1 - kAppScheme.size(), skip_back(text_, at, end, ends_sentence)});
  }
  return end;
}

// How many underscores opened emphasis that is still open at `at`.
std::size_t InlineScanner::open_underscores(std::size_t at) const {
  const std::size_t floor = at - std::min(at - begin_, kEmphasisLookBack);
  const auto is_word = [](char c) { return is_ascii_alnum(c) || is_beyond_ascii(c); };
  while (at > floor) {
    const std::size_t end = skip_back(text_, floor, at, [](char c) { return c != '_'; });
    at = skip_back(text_, floor, end, [](char c) { return c == '_'; });
    const bool after_word = at > begin_ && is_word(text_[at - 1]);
    if (after_word && is_word(text_[end])) continue;  // snake_case
    return after_word || is_ascii_space(text_[end]) ? 0 : end - at;
  }
  return 0;
}

bool InlineScanner::tag_may_start(std::size_t at) const {
  if (at == markup_end_) return true;
  const char before = text_[at - 1];
  switch (before) {
    case '*':
      return true;
    case '|':
      return in_table_;
    case '_':
      return open_underscores(at) > 0;
    case '=':
    case '~':
    case '%':
      return at - begin_ >= 2 && text_[at - 2] == before;
    case '>': {
      const std::size_t prefix =
          skip_back(text_, begin_, at, [](char c) { return c == '>' || is_space_or_tab(c); });
      return prefix == begin_ || is_line_break(text_[prefix - 1]);
    }
    default:
      return is_ascii_space(before) ||
             (is_beyond_ascii(before) && ends_with_wide_space(text_.substr(0, at)));
  }
}

// Empty if the '#' at `at` has no valid name after it.
Range InlineScanner::tag_range(std::size_t at) const {
  std::size_t end = tag_name_end(text_, at + 1);
  if (text_[end - 1] == '_') {
    const std::size_t floor = end - std::min(end - at - 1, open_underscores(at));
    const std::size_t closer = skip_back(text_, floor, end, [](char c) { return c == '_'; });
    end = tag_name_end(text_.substr(0, closer), at + 1);
  }
  return {at, end == at + 1 ? at : end};
}

std::size_t InlineScanner::tag(std::size_t at) {
  if (!tag_may_start(at)) return at + 1;
  const Range range = tag_range(at);
  if (range.end == at) return at + 1;
  parts_.tags.push_back({range, slice(text_, {at + 1, range.end})});
  return end_markup(range.end);
}

bool InlineScanner::is_embed(std::size_t bracket) const {
  return bracket > begin_ && text_[bracket - 1] == '!' && escape_end_ != bracket;
}

void InlineScanner::add_wikilink(Range brackets) {
  Link link = link_syntax::split_wikilink(text_, brackets);
  link.embed = is_embed(brackets.begin);
  link.in_table = in_table_;
  if (link.embed) --link.range.begin;
  parts_.links.push_back(link);
}

std::size_t InlineScanner::open_bracket(std::size_t at) {
  if (peek(text_, at + 1) == '[') {
    if (const std::size_t end = link_syntax::wikilink_end(text_, at)) {
      add_wikilink({at, end});
      return end_markup(end);
    }
  }
  if (brackets_.size() == kMaxOpenBrackets) brackets_.clear();
  brackets_.push_back({at, parts_.tags.size(), is_embed(at)});
  return at + 1;
}

// Only now is it known that the brackets are markup: an image's text holds no tags, and a link's
// text may start with one.
void InlineScanner::settle_tags_in_link(const Bracket& opener) {
  auto& tags = parts_.tags;
  if (opener.image) {
    tags.resize(opener.tags_before);
  } else if (text_[opener.at + 1] == '#') {
    const Range range = tag_range(opener.at + 1);
    if (range.end == range.begin) return;
    tags.insert(tags.begin() + static_cast<std::ptrdiff_t>(opener.tags_before),
                {range, slice(text_, {range.begin + 1, range.end})});
  }
}

void InlineScanner::add_footnote_reference(Range brackets) {
  const Range label{brackets.begin + 2, brackets.end - 1};
  const auto fits = [](char c) { return c != '[' && !is_ascii_space(c); };
  if (label.empty() || !std::ranges::all_of(label.of(text_), fits)) return;
  parts_.footnote_references.push_back({brackets, label});
}

std::size_t InlineScanner::link_use(const Bracket& opener, std::size_t close) {
  const std::size_t second_end = link_syntax::label_end(text_, close + 1);
  const std::size_t end = std::max(second_end, close + 1);
  const bool has_own_label = second_end > close + 3;
  if (!has_own_label && link_syntax::label_end(text_, opener.at) != close + 1) return close + 1;
  const Range label =
      trim_range(text_, has_own_label ? Range{close + 2, end - 1} : Range{opener.at + 1, close});
  const auto found = labels_.find(label_key(label.of(text_)));
  if (found == labels_.end()) return close + 1;
  parts_.link_uses.push_back(
      {{opener.at - (opener.image ? 1 : 0), end}, label, found->second, opener.image});
  return end;
}

std::size_t InlineScanner::close_bracket(std::size_t at) {
  if (brackets_.empty()) return at + 1;
  const Bracket opener = brackets_.back();
  brackets_.pop_back();
  const bool footnote = text_[opener.at + 1] == '^';
  if (footnote) add_footnote_reference({opener.at, at + 1});
  if (footnote || (!opener.image && opener.at < last_link_)) return at + 1;
  const auto destination = link_syntax::destination(text_, at + 1);
  if (!destination) return labels_.empty() ? at + 1 : link_use(opener, at);

  settle_tags_in_link(opener);
  if (!opener.image) last_link_ = opener.at;
  Link link;
  link.range = {opener.at - (opener.image ? 1 : 0), destination->end};
  link.alias = {opener.at + 1, at};
  link.form = destination->angled ? LinkForm::markdown_angled : LinkForm::markdown;
  link.embed = opener.image;
  add_address(link, destination->range);
  return end_markup(destination->end);
}

}  // namespace vc::notes
