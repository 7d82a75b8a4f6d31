#include "notes/search/ask/standing.h"

#include <algorithm>
#include <cmath>

#include "base/text/paths.h"

namespace vc::notes {
namespace {

constexpr std::size_t kLeaders = 5;
// Copies and notes from one template agree wholly, and that says nothing more.
constexpr float kMostAgreement = 0.3F;
constexpr float kWorthOfLink = 0.1F;  // of the linking leader's score; labels count as much again
constexpr float kWorthOfName = 0.5F;
constexpr std::size_t kMostLinksFollowed = 200;

using TopicVector = std::vector<std::pair<std::uint16_t, float>>;

// Of length 1. A word counts by how few of the contenders have it.
std::vector<TopicVector> topic_vectors(std::span<const ShortlistedFile> contenders) {
  std::vector<TopicVector> vectors(contenders.size());
  std::vector<std::uint16_t> holders(kTopicHashes);
  for (std::size_t index = 0; index < contenders.size(); ++index) {
    for (const std::uint16_t hash : contenders[index].reading.topic) {
      if (vectors[index].empty() || vectors[index].back().first != hash) {
        vectors[index].emplace_back(hash, 0);
        ++holders[hash];
      }
      ++vectors[index].back().second;
    }
  }
  std::vector<float> rarity(contenders.size() + 1);
  for (std::size_t count = 1; count < rarity.size(); ++count) {
    rarity[count] = std::log1p(static_cast<float>(contenders.size()) / static_cast<float>(count));
  }
  for (TopicVector& vector : vectors) {
    float squares = 0;
    for (auto& [hash, weight] : vector) {
      weight = std::sqrt(weight) * rarity[holders[hash]];
      squares += weight * weight;
    }
    for (auto& entry : vector) entry.second /= std::sqrt(squares);
  }
  return vectors;
}

// Answers to one question resemble each other, and what matches by chance resembles none of them.
void add_agreement(std::span<const ShortlistedFile> contenders, std::vector<float>& gains) {
  const std::vector<TopicVector> vectors = topic_vectors(contenders);
  const std::size_t leaders = std::min(kLeaders, contenders.size());
  std::vector<float> of_leader;
  for (std::size_t leader = 0; leader < leaders; ++leader) {
    of_leader.assign(kTopicHashes, 0);
    for (const auto& [hash, weight] : vectors[leader]) of_leader[hash] = weight;
    for (std::size_t index = 0; index < contenders.size(); ++index) {
      float cosine = 0;
      for (const auto& [hash, weight] : vectors[index]) cosine += weight * of_leader[hash];
      // A file cannot gain more than it had, so a weak one is not carried by a strong one.
      gains[index] += std::min(cosine, kMostAgreement) / kLeaders * 2 *
                      std::min(contenders[leader].score, contenders[index].score);
    }
  }
}

// From 0 to 1: how much of the name is asked for, times how much of the question is in the name.
class NameFit {
 public:
  explicit NameFit(const FormTable& forms) : forms_(forms) {
    for (std::size_t term = 0; term < forms.question().terms.size(); ++term) {
      total_ += forms.worth(term);
    }
  }

  float of(std::string_view name) {
    folded_.assign(name);
    terms_.assign(folded_);
    seen_.assign(forms_.question().terms.size(), false);
    float words = 0;
    float asked = 0;
    float worth = 0;
    for (const std::span<const Term> terms : {terms_.words(), terms_.pairs()}) {
      for (const Term word : terms) {
        const auto entries = forms_.find(word.of(folded_));
        asked += entries.empty() ? 0 : 1;
        words += entries.empty() && stop_word_in(word.of(folded_)) != 0 ? 0 : 1;
        for (const FormTable::Entry entry : entries) {
          if (!seen_[entry.term]) worth += forms_.worth(entry.term);
          seen_[entry.term] = true;
        }
      }
    }
    return worth > 0 ? asked / words * worth / total_ : 0;
  }

 private:
  const FormTable& forms_;
  float total_ = 0;
  FoldedText folded_;
  Terms terms_;
  std::vector<bool> seen_;
};

// A link from a passage that answers is a recommendation, the more so if its label was asked for.
void add_links(const IndexView& index, std::span<const ShortlistedFile> contenders, NameFit& fit,
               std::vector<float>& gains) {
  std::vector<float> best(contenders.size());
  for (const ShortlistedFile& leader : contenders.first(std::min(kLeaders, contenders.size()))) {
    const std::string_view passage = leader.reading.best.range.of(leader.reading.text);
    std::size_t followed = 0;
    for (const IndexedLink& link : leader.file->links()) {
      if (++followed > kMostLinksFollowed) break;
      const float label_fit = fit.of(link.label);
      if (label_fit == 0 && passage.find(link.path) == std::string_view::npos) continue;
      const IndexedFile* target = index.resolve(leader.file->path, link.path);
      const auto found = std::ranges::find(contenders, target, &ShortlistedFile::file);
      if (found == contenders.end() || target == leader.file) continue;
      float& gain = best[found - contenders.begin()];
      gain = std::max(gain, kWorthOfLink * (1 + label_fit) * leader.score);
    }
  }
  for (std::size_t at = 0; at < best.size(); ++at) gains[at] += best[at];
}

}  // namespace

void add_standing(const IndexView& index, const FormTable& forms,
                  std::span<ShortlistedFile> contenders) {
  std::ranges::sort(contenders, [](const ShortlistedFile& a, const ShortlistedFile& b) {
    return a.score != b.score ? a.score > b.score : a.file->path < b.file->path;
  });
  std::vector<float> gains(contenders.size());
  NameFit fit(forms);
  add_agreement(contenders, gains);
  add_links(index, contenders, fit, gains);
  for (std::size_t at = 0; at < contenders.size(); ++at) {
    ShortlistedFile& contender = contenders[at];
    float named = fit.of(base_name(contender.file->path));
    for (const std::string_view alias : contender.file->aliases()) {
      named = std::max(named, fit.of(alias));
    }
    contender.score += gains[at] + kWorthOfName * named * contender.score;
  }
}

}  // namespace vc::notes
