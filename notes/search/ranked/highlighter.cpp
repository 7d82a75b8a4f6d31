#include "notes/search/ranked/highlighter.h"

#include <algorithm>
#include <cmath>

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/scan/searchable_text.h"
#include "notes/index/words/characters.h"
#include "notes/index/words/substring.h"
#include "notes/parse/note.h"
#include "notes/search/excerpts.h"
#include "notes/search/ranked/variants.h"

namespace vc::notes {
namespace {

constexpr std::size_t kMostFoundWords = 20;

bool is_in_word(Utf8Char character) {
  return character_rule(character.code_point).character_class == CharacterClass::word;
}

std::size_t end_of_word(std::string_view text, std::size_t at) {
  while (at < text.size() && is_in_word(decode_utf8(text, at))) at += decode_utf8(text, at).size;
  return at;
}

// A float's digits beyond the sixth or so are noise.
double six_digits_of(float score) {
  if (score <= 0) return 0;
  const double scale = std::pow(10.0, 5 - std::floor(std::log10(score)));
  return std::round(score * scale) / scale;
}

}  // namespace

Highlighter::Highlighter(const vault::VaultReader& files, const RankedQuery& query,
                         const std::set<std::string_view>& corrections,
                         const Excerpting& excerpting)
    : files_(files), excerpting_(excerpting) {
  for (const Query& test : query.filter.children) {
    if (test.kind == QueryKind::text && test.target == QueryTarget::anywhere) {
      sought_.push_back({test.text, Reach::anywhere});
    }
  }
  for (const RankedTerm& term : query.terms) {
    // An exact term is part of a phrase or an unspaced run, which is sought as a whole.
    if (term.field == Field::pair && is_completed(term)) {
      sought_.push_back({term.text, Reach::anywhere});
    } else if (!term.exact) {
      sought_.push_back({term.text, is_completed(term) ? Reach::word_start : Reach::whole_word});
    }
  }
  for (const std::string_view word : corrections) sought_.push_back({word, Reach::whole_word});
  std::erase_if(sought_, [](const Sought& sought) { return sought.text.empty(); });
}

std::vector<Range> Highlighter::find(std::string_view text, std::vector<std::string>& found_words) {
  folded_.assign(text);
  const std::string_view folded = folded_.text();
  std::vector<Range> matches;
  for (const Sought& sought : sought_) {
    for (Range found; (found.begin = find_substring(folded, sought.text, found.end)) !=
                      std::string_view::npos;) {
      found.end = found.begin + sought.text.size();
      if (sought.reach != Reach::anywhere) {
        found.end = end_of_word(folded, found.end);
        if (found.begin > 0 && is_in_word(decode_utf8_before(folded, found.begin))) continue;
        if (sought.reach == Reach::whole_word && found.size() != sought.text.size()) continue;
      }
      matches.push_back(folded_.source(found));
      if (found_words.size() < kMostFoundWords &&
          std::ranges::find(found_words, found.of(folded)) == found_words.end()) {
        found_words.emplace_back(found.of(folded));
      }
    }
  }
  std::ranges::sort(matches, [](Range a, Range b) {
    return a.begin != b.begin ? a.begin < b.begin : a.end > b.end;
  });
  const auto overlap = [](Range kept, Range next) { return next.begin < kept.end; };
  matches.erase(std::unique(matches.begin(), matches.end(), overlap), matches.end());
  return matches;
}

// Round the first match in the body, which says more than one in the frontmatter.
std::string Highlighter::excerpt(const std::vector<Range>& matches) const {
  const auto frontmatter = find_frontmatter(text_);
  const std::size_t body = frontmatter ? frontmatter->range.end : 0;
  auto centre = std::ranges::lower_bound(matches, body, {}, &Range::begin);
  if (centre == matches.end()) centre = matches.begin();
  const Range middle = centre == matches.end() ? Range{body, body} : *centre;
  const Range window = with_context(text_, middle, {excerpting_.context_length});
  const std::size_t begin = middle.begin >= body ? std::max(window.begin, body) : window.begin;
  return std::string(trim(with_marks(text_, {begin, window.end}, matches)));
}

RankedHit Highlighter::hit(const IndexedFile& file, float score) {
  RankedHit hit{.path = std::string(file.path),
                .basename = std::string(base_name(file.path)),
                .score = six_digits_of(score)};
  // A file that has just gone is still a hit of the moment at which the call began.
  if (!read_searchable_text(files_, file, text_)) text_.clear();
  find(hit.basename, hit.found_words);
  const std::vector<Range> matches = find(text_, hit.found_words);
  Utf16Offsets offsets(text_);
  for (const Range match : matches) {
    if (hit.matches.size() >= excerpting_.matches_per_hit) break;
    hit.matches.push_back(
        {std::string(match.of(text_)), static_cast<std::int64_t>(offsets.of(match.begin))});
  }
  hit.excerpt = excerpt(matches);
  return hit;
}

}  // namespace vc::notes
