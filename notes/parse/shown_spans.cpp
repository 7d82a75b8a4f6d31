#include "notes/parse/shown_spans.h"

#include <algorithm>

#include "notes/parse/characters.h"
#include "notes/parse/emphasis.h"
#include "notes/parse/line_syntax.h"
#include "notes/parse/link_syntax.h"
#include "notes/parse/note.h"

namespace vc::notes {
namespace {

// The size of what starts `text`, from `opener` through the next `closer`; or 0.
std::size_t enclosed_size(std::string_view text, std::string_view opener, std::string_view closer) {
  if (!text.starts_with(opener)) return 0;
  const std::size_t end = text.find(closer, opener.size());
  return end == std::string_view::npos ? 0 : end + closer.size();
}

constexpr std::string_view kEmphasisSigns = "*_~=";

// A sign within code or a link pairs with none outside it.
std::string without_enclosed_signs(std::string_view text, const std::vector<Link>& links) {
  std::string masked(text);
  const auto mask = [&](Range range) {
    for (std::size_t at = range.begin; at < range.end; ++at) {
      if (kEmphasisSigns.find(text[at]) != std::string_view::npos) masked[at] = 'x';
    }
  };
  for (const Link& link : links) mask(link.range);
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = at + (text[at] == '\\' ? 2 : 1);
    if (text[at] == '`') {
      const std::string_view ticks = Range{at, chars::skip_run(text, at, '`')}.of(text);
      end = at + std::max(ticks.size(), enclosed_size(text.substr(at), ticks, ticks));
    } else if (text[at] == ']') {
      if (const auto address = link_syntax::destination(text, end)) end = address->end;
    }
    if (text[at] != '\\') mask({at + 1, end});
    at = end;
  }
  return masked;
}

class SpanReader {
 public:
  SpanReader(std::string_view line, ShownAs shown_as, std::vector<ShownSpan>& spans)
      : is_plain_(shown_as == ShownAs::plain_text),
        last_comment_closer_(line.data() + (line.rfind("-->") + 1)),
        spans_(spans) {}

  void read(std::string_view text, TextLook outer) {
    const std::vector<Link> links = outer.is_link ? std::vector<Link>() : scan_inline_links(text);
    const std::vector<EmphasisMark> marks =
        emphasis_marks(without_enclosed_signs(text, links), kEmphasisSigns);
    auto link = links.begin();
    auto mark = marks.begin();
    int strength = outer.is_bold ? 1 : 0;
    for (std::size_t at = 0; at < text.size();) {
      while (link != links.end() && link->range.begin < at) ++link;
      while (mark != marks.end() && mark->range.begin < at) ++mark;
      const TextLook look{strength > 0, outer.is_link};
      if (link != links.end() && link->range.begin == at && link->form != LinkForm::html) {
        add_link(text, *link, {look.is_bold, true});
        at = link->range.end;
      } else if (mark != marks.end() && mark->range.begin == at) {
        if (mark->is_strong) strength += mark->opens ? 1 : -1;
        at = mark->range.end;
      } else {
        at += take(text.substr(at), look);
      }
    }
  }

 private:
  void add(std::string_view words, TextLook look) {
    if (spans_.empty() || spans_.back().look != look) spans_.push_back({"", look});
    spans_.back().text += words;
  }

  void add_link(std::string_view text, const Link& link, TextLook look) {
    const bool is_wikilink = link.form == LinkForm::wikilink;
    if (link.alias.empty() || (link.embed && (is_wikilink || !is_plain_))) {
      add(Range{link.path.begin, link.subpath.end}.of(text), look);
    } else if (is_wikilink) {
      add(link.alias.of(text), look);  // Obsidian shows it as it is
    } else {
      read(link.alias.of(text), look);
    }
  }

  // Each of these adds what starts `rest`, and gives its size; or 0 if something else does.
  std::size_t take_web_link(std::string_view rest, TextLook look) {
    const std::size_t open = is_plain_ && rest.starts_with('!') ? 1 : 0;
    const std::size_t label_end = look.is_link ? 0 : link_syntax::label_end(rest, open);
    const auto address = label_end > 0 ? link_syntax::destination(rest, label_end) : std::nullopt;
    if (!address) return 0;
    read(Range{open + 1, label_end - 1}.of(rest), {look.is_bold, true});
    return address->end;
  }

  std::size_t take_code(std::string_view rest, TextLook look) {
    const std::string_view ticks = rest.substr(0, chars::skip_run(rest, 0, '`'));
    const std::size_t size = ticks.empty() ? 0 : enclosed_size(rest, ticks, ticks);
    look.is_code = size > 0;
    if (size > 0) add(Range{ticks.size(), size - ticks.size()}.of(rest), look);
    if (size == 0 && !ticks.empty()) add(ticks, look);
    return std::max(size, ticks.size());
  }

  std::size_t take_formula(std::string_view rest, TextLook look) {
    const std::size_t size = is_plain_ ? 0 : enclosed_size(rest, "$", "$");
    if (size <= 2 || rest[1] == ' ' || rest[size - 2] == ' ') return 0;
    add(rest.substr(1, size - 2), {look.is_bold, look.is_link, true});
    return size;
  }

  std::size_t take_tag(std::string_view rest, TextLook look) {
    const std::size_t size = rest.starts_with('<') ? line_syntax::html_tag(rest) : 0;
    if (size == 0) return 0;
    const bool is_break = rest.starts_with("<br");
    if (is_break) add(" ", look);
    return is_plain_ && !is_break && !contains(rest, "</") ? 0 : size;
  }

  std::size_t take(std::string_view rest, TextLook look) {
    for (const auto taker : {&SpanReader::take_web_link, &SpanReader::take_code,
                             &SpanReader::take_formula, &SpanReader::take_tag}) {
      if (const std::size_t size = (this->*taker)(rest, look)) return size;
    }
    const bool may_close = rest.data() < last_comment_closer_;
    const std::size_t comment =
        enclosed_size(rest, "%%", "%%") + (may_close ? enclosed_size(rest, "<!--", "-->") : 0);
    if (comment > 0) return comment;
    const std::size_t escape =
        rest[0] == '\\' && chars::is_punctuation(chars::peek(rest, 1)) ? 1 : 0;
    add(rest[0] == '\t' ? " " : rest.substr(escape, 1), look);
    return escape + 1;
  }

  bool is_plain_;
  const char* last_comment_closer_;  // spares a search from each opener that follows it
  std::vector<ShownSpan>& spans_;
};

}  // namespace

std::vector<ShownSpan> shown_spans(std::string_view line, ShownAs shown_as, TextLook look) {
  std::vector<ShownSpan> spans;
  SpanReader(line, shown_as, spans).read(line, look);
  return spans;
}

}  // namespace vc::notes
