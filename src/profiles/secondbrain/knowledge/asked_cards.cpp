#include "src/profiles/secondbrain/knowledge/asked_cards.h"

#include <algorithm>
#include <cmath>

#include "base/text/shorten.h"
#include "base/text/strings.h"
#include "notes/search/ask/ask.h"

namespace vc::profiles {
namespace {

constexpr std::size_t kFewestWordsOfQuestion = 4;
constexpr double kWeightOfRelevance = 100;
constexpr std::size_t kSnippetCharacters = 200;
constexpr std::size_t kMostSimilar = 5;
constexpr std::size_t kFewestSharedWords = 6;  // of a note's 20 most telling
// Some note is always the nearest in meaning, however far it is. A query is short, and so less
// near.
constexpr float kLeastClosenessOfNotes = 0.4F;
constexpr float kLeastClosenessToQuery = 0.2F;

// Several words that no note has just so.
bool is_question(std::string_view query, const std::vector<KnowledgeHit>& hits) {
  const std::string phrase = ranking_form(query);
  const bool reads_as_one = split_words(phrase).size() >= kFewestWordsOfQuestion ||
                            phrase.ends_with('?') || phrase.ends_with("？");
  return reads_as_one && std::ranges::none_of(hits, [&](const KnowledgeHit& hit) {
           return std::ranges::count(hit.awards, phrase, &FieldPoints::term) > 0;
         });
}

std::string snippet_of_passage(const notes::AskHit& hit) {
  const std::string passage =
      replace_all(replace_all(hit.found.excerpt, "<mark>", ""), "</mark>", "");
  return shortened(passage, kSnippetCharacters, "...");
}

using AskedCards = std::vector<std::pair<const Card*, notes::AskHit>>;

Result<AskedCards> ask_for_cards(const CardSearch& cards, notes::AskRequest request,
                                 const CardFilter& filter, std::size_t limit) {
  const auto card_of = [&](std::string_view path) {
    const Card* card = cards.card_index.find(path);
    return card != nullptr && filter.admits(*card) ? card : nullptr;
  };
  // Looking up every note's card is slow, and only a filter needs it.
  if (!filter.type.empty() || !filter.status.empty() || !filter.tags.empty()) {
    request.admits = [&](const notes::IndexedFile& file) { return card_of(file.path) != nullptr; };
  }
  request.meaning = cards.meaning;
  AskedCards asked;
  VC_CHECK(notes::ask(cards.search, request, [&](notes::AskHit&& hit) {
    if (const Card* card = card_of(hit.found.path)) asked.emplace_back(card, std::move(hit));
    return asked.size() < limit;
  }));
  return asked;
}

}  // namespace

Result<void> add_relevance(const CardSearch& cards, std::string_view query,
                           const CardFilter& filter, std::size_t limit,
                           std::vector<KnowledgeHit>& hits) {
  const bool asks = is_question(query, hits);
  if (!asks && !hits.empty() && (cards.meaning == nullptr || hits.size() == limit)) return {};
  VC_TRY(const AskedCards asked, ask_for_cards(cards, {.question = query}, filter, limit));
  for (const auto& [card, found] : asked) {
    // The words of a short query have had their turn, as they are spelled.
    const bool counts_by_words = asks ? !found.found.found_words.empty() : found.has_other_form;
    if (!counts_by_words && found.closeness < kLeastClosenessToQuery) continue;
    auto hit = std::ranges::find(hits, card, &KnowledgeHit::card);
    if (hit != hits.end() && !asks) continue;
    if (hit == hits.end()) {
      hit = hits.insert(hit, asks ? score_card(cards.search, *card, query) : KnowledgeHit{card});
    }
    const int weight =
        asks ? static_cast<int>(std::ceil(kWeightOfRelevance * found.found.score)) : 1;
    hit->awards.push_back({"relevance", std::string(query), weight});
    hit->score += weight;
    hit->snippet = snippet_of_passage(found);
  }
  std::ranges::stable_sort(hits, std::greater<>(), &KnowledgeHit::score);
  if (hits.size() > limit) hits.resize(limit);
  return {};
}

Result<void> add_similar(const CardSearch& cards, const Card& card, std::size_t limit,
                         std::vector<RelatedCard>& related) {
  if (related.size() >= limit) return {};
  const std::size_t most = std::min(limit, related.size() + kMostSimilar);
  VC_TRY(const AskedCards asked, ask_for_cards(cards, {.like = card.file}, {}, most));
  for (const auto& [other, hit] : asked) {
    const bool is_similar = hit.found.found_words.size() >= kFewestSharedWords ||
                            hit.closeness >= kLeastClosenessOfNotes;
    if (is_similar && related.size() < most &&
        std::ranges::count(related, other, &RelatedCard::card) == 0) {
      related.push_back({other, "similar"});
    }
  }
  return {};
}

}  // namespace vc::profiles
