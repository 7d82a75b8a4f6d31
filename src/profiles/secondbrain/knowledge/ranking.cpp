#include "src/profiles/secondbrain/knowledge/ranking.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/scan/searchable_text.h"
#include "notes/index/words/folded_text.h"
#include "notes/index/words/substring.h"
#include "notes/parse/note.h"
#include "notes/search/best_few.h"
#include "notes/search/excerpts.h"
#include "notes/search/query/estimate.h"

namespace vc::profiles {
namespace {

struct FieldWeights {
  std::string_view name;
  int phrase;
  int word;
};

constexpr std::array<FieldWeights, kCardFields> kCardWeights = {
    {{"title", 20, 5}, {"name", 16, 4}, {"alias", 18, 4}, {"tag", 14, 3}, {"related", 10, 2}}};
constexpr FieldWeights kContentWeights = {"content", 6, 1};

class KnowledgeQuery {
 public:
  explicit KnowledgeQuery(std::string_view text) : phrase_(ranking_form(text)) {
    std::set<std::string_view> seen;
    const std::vector<std::string_view> all = split_words(phrase_);
    for (const std::string_view word : all) {
      if (seen.insert(word).second) words_.emplace_back(word);
    }
    has_several_words_ = all.size() > 1;
  }

  const std::vector<std::string>& words() const { return words_; }

  // Calls `visit(term, weight)` for each thing that a field with these weights can earn.
  template <typename Visit>
  void for_each_term(const FieldWeights& weights, Visit visit) const {
    visit(phrase_, weights.phrase);
    if (!has_several_words_) return;
    for (const std::string& word : words_) visit(word, weights.word);
  }

  int score(const FieldWeights& weights, std::string_view field,
            std::vector<FieldPoints>* awards) const {
    int total = 0;
    for_each_term(weights, [&](const std::string& term, int weight) {
      if (!contains(field, term)) return;
      total += weight;
      if (awards != nullptr) awards->push_back({weights.name, term, weight});
    });
    return total;
  }

  int score(const Card& card, std::vector<FieldPoints>* awards) const {
    int total = 0;
    for (std::size_t field = 0; field < kCardFields; ++field)
      total += score(kCardWeights[field], card.ranked[field], awards);
    return total;
  }

  int score_content(std::string_view body, std::vector<FieldPoints>* awards) const {
    if (has_several_words_) return score(kContentWeights, ranking_form(body), awards);
    // One word has no separators, so it is found as well where they have not been evened out.
    return score(kContentWeights, to_lower(body), awards);
  }

 private:
  std::string phrase_;
  std::vector<std::string> words_;
  bool has_several_words_ = false;
};

// By file id, the most that the content can earn.
std::vector<int> content_bounds(const notes::Snapshot& snapshot, const KnowledgeQuery& query) {
  std::vector<int> bounds(snapshot.id_limit());
  query.for_each_term(kContentWeights, [&](const std::string& term, int weight) {
    const notes::Estimates estimates =
        notes::estimate_substring(snapshot, notes::fold_for_search(term));
    if (estimates.of_the_rest.verdict != notes::Verdict::no) {
      for (int& bound : bounds) bound += weight;
      return;
    }
    for (const auto& listed : estimates.listed) bounds[listed.first] += weight;
  });
  return bounds;
}

// A note that cannot be read has no content to rank.
std::string searchable_body(const notes::Search& search, const Card& card) {
  std::string text;
  if (!notes::read_searchable_text(search.files, *card.file, text)) return {};
  const auto frontmatter = notes::find_frontmatter(text);
  return frontmatter ? text.substr(frontmatter->range.end) : std::string(without_bom(text));
}

std::string snippet_of(std::string_view body, const KnowledgeQuery& query) {
  constexpr std::size_t kBefore = 80;
  constexpr std::size_t kAfter = 120;
  const std::string lower = to_lower(body);
  for (const std::string& word : query.words()) {
    const std::size_t found = notes::find_substring(lower, word);
    if (found == std::string::npos) continue;
    // Lower case may have another length in bytes, but never in characters.
    const std::size_t position = count_characters(std::string_view(lower).substr(0, found));
    const Range match{first_characters(body, position).size(),
                      first_characters(body, position + count_characters(word)).size()};
    return notes::excerpt_of(body, match, {kBefore, kAfter, notes::Reach::Unit::character}, "...");
  }
  return std::string(trim(first_characters(body, kBefore + kAfter)));
}

struct RankedCard {
  const Card* card = nullptr;
  int rank = 0;
};

}  // namespace

KnowledgeHit score_card(const notes::Search& search, const Card& card, std::string_view query) {
  const KnowledgeQuery parsed(query);
  const std::string body = searchable_body(search, card);
  KnowledgeHit hit{.card = &card, .snippet = snippet_of(body, parsed)};
  hit.score = parsed.score(card, &hit.awards);
  hit.score += parsed.score_content(body, &hit.awards);
  return hit;
}

Result<std::vector<KnowledgeHit>> rank_knowledge(const notes::Search& search,
                                                 const CardIndex& card_index,
                                                 std::string_view query, const CardFilter& filter,
                                                 std::size_t limit) {
  VC_CHECK(notes::check_query_size(query));
  const KnowledgeQuery parsed(query);
  std::vector<KnowledgeHit> hits;
  if (parsed.words().empty()) return hits;

  const std::vector<int> bounds = content_bounds(card_index.index().snapshot(), parsed);
  std::vector<RankedCard> candidates;
  card_index.for_each([&](notes::FileId id, const Card& card) {
    const int bound = filter.admits(card) ? parsed.score(card, nullptr) + bounds[id] : 0;
    if (bound > 0) candidates.push_back({&card, bound});
  });
  const auto comes_first = [](const RankedCard& a, const RankedCard& b) {
    return a.rank != b.rank ? a.rank > b.rank : a.card->path() < b.card->path();
  };
  const auto settle = [&](RankedCard& candidate) {
    candidate.rank = parsed.score(*candidate.card, nullptr) +
                     parsed.score_content(searchable_body(search, *candidate.card), nullptr);
  };
  VC_TRY(const auto best,
         notes::best_few(search, std::move(candidates), limit, comes_first, settle));
  for (const RankedCard& found : best) hits.push_back(score_card(search, *found.card, query));
  return hits;
}

}  // namespace vc::profiles
