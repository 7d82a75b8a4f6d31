#include "notes/search/ranked/scoring.h"

#include <algorithm>
#include <cmath>

#include "base/text/paths.h"
#include "notes/search/ranked/variants.h"

namespace vc::notes {
namespace {

constexpr float kSaturation = 1.2F;     // BM25's k1
constexpr float kLengthEffect = 0.75F;  // BM25's b

// Repeats in the text earn less than kSaturation + 1, so a name or alias outweighs any number.
constexpr float kNameBoost = 3.5F;
constexpr float kWholeNameBoost = 2.0F;  // times the share of the name that the term makes up
constexpr float kAliasBoost = 2.5F;
constexpr float kHeadingBoost = 1.0F;
// For a guess at a typo, where the word as typed begins others.
constexpr float kDoubtedCorrection = 0.3F;

class Scorer {
 public:
  Scorer(const Snapshot& snapshot, const RankedQuery& query) : snapshot_(snapshot), query_(query) {
    std::uint64_t length = 0;
    for (const SnapshotPart& part : snapshot.parts()) {
      notes_ += part.live.notes;
      length += part.live.note_length;
    }
    length_factor_ = kSaturation * kLengthEffect * static_cast<float>(notes_) /
                     static_cast<float>(std::max<std::uint64_t>(length, 1));
  }

  Result<Scores> score(const Progress& progress) && {
    if (query_.terms.empty()) list_every_file();
    for (const RankedTerm& term : query_.terms) {
      VC_CHECK(progress.check());
      add_term(term, &term == &query_.terms.front());
      if (scores_.files.empty()) break;
    }
    if (!query_.unwanted.empty()) drop_unwanted();
    return std::move(scores_);
  }

 private:
  // One more than its words, or 0 if the search does not cover the file.
  std::uint32_t length_of(const Segment& segment, FileId id) const {
    if (query_.extensions.empty()) return segment.note_length(id);
    const IndexedFile& file = segment.files()[id];
    const bool covered = !file.hidden && !file.excluded &&
                         std::ranges::any_of(query_.extensions, [&](const std::string& suffix) {
                           return file.key.ends_with(suffix);
                         });
    return covered ? file.words + 1 : 0;
  }

  void list_every_file() {
    for (const SnapshotPart& part : snapshot_.parts()) {
      for (FileId file = 0; file < part.segment->files().size(); ++file) {
        if (part.is_live(file) && length_of(*part.segment, file) > 0) {
          scores_.files.push_back({part.first_id + file, 0});
        }
      }
    }
  }

  // Raises each file's entry in best_ to what this variant earns. False if no file has it.
  bool weigh(const SnapshotPart& part, Field field, Variant variant) {
    const Segment& segment = *part.segment;
    const auto size = static_cast<float>(segment.postings(field).terms.term(variant.term).size());
    float* const best = &best_[part.first_id];
    bool any = false;
    part.for_each(field, variant.term, [&](FileId file, Usage usage) {
      const std::uint32_t length = length_of(segment, file);
      if (length == 0) return;
      const auto count = static_cast<float>(usage.count());
      float earned =
          count * (kSaturation + 1) /
          (count + kSaturation * (1 - kLengthEffect) + length_factor_ * static_cast<float>(length));
      if (usage.is(Usage::in_heading)) earned += kHeadingBoost;
      if (usage.is(Usage::in_alias)) earned += kAliasBoost;
      if (usage.is(Usage::in_name)) {
        const auto name_size = static_cast<float>(base_name(segment.files()[file].path).size());
        earned += kNameBoost + kWholeNameBoost * std::min(size / name_size, 1.0F);
      }
      best[file] = std::max(best[file], earned * variant.weight);
      any = true;
    });
    return any;
  }

  void weigh_variants(const RankedTerm& term) {
    best_.assign(snapshot_.id_limit(), 0);
    bool found = false;
    bool completes = false;
    for (const SnapshotPart& part : snapshot_.parts()) {
      for (const Variant variant : completions_in(part.segment->postings(term.field).terms, term)) {
        if (weigh(part, term.field, variant)) (variant.weight == 1 ? found : completes) = true;
      }
    }
    // A word that the vault has is taken to be meant. Otherwise the nearest ones stand in.
    for (std::size_t typos = 1; !found && typos <= typos_allowed(term); ++typos) {
      const auto corrections = corrections_in(snapshot_, term.text, typos);
      for (std::size_t at = 0; at < corrections.size(); ++at) {
        const SnapshotPart& part = snapshot_.parts()[at];
        const Dictionary& words = part.segment->postings(Field::word).terms;
        for (Variant variant : corrections[at]) {
          if (completes && !words.term(variant.term).starts_with(term.text))
            variant.weight *= kDoubtedCorrection;
          if (!weigh(part, Field::word, variant)) continue;
          scores_.corrections.insert(words.term(variant.term));
          found = true;
        }
      }
    }
  }

  void add_term(const RankedTerm& term, bool is_first) {
    weigh_variants(term);
    const auto holders = static_cast<std::size_t>(
        std::ranges::count_if(best_, [](float earned) { return earned > 0; }));
    const double others = static_cast<double>(std::max<std::uint64_t>(notes_, holders) - holders);
    const auto rarity =
        static_cast<float>(std::log1p((others + 0.5) / (static_cast<double>(holders) + 0.5)));
    if (is_first) {
      scores_.files.reserve(holders);
      for (FileId id = 0; id < best_.size(); ++id) {
        if (best_[id] > 0) scores_.files.push_back({id, rarity * best_[id]});
      }
      return;
    }
    std::erase_if(scores_.files, [&](ScoredFile file) { return best_[file.id] == 0; });
    for (ScoredFile& file : scores_.files) file.score += rarity * best_[file.id];
  }

  void drop_unwanted() {
    std::vector<bool> unwanted(snapshot_.id_limit());
    for (const std::string& word : query_.unwanted) {
      snapshot_.for_each(Field::word, word,
                         [&](FileId id, const IndexedFile&, Usage) { unwanted[id] = true; });
    }
    std::erase_if(scores_.files, [&](ScoredFile file) { return unwanted[file.id]; });
  }

  const Snapshot& snapshot_;
  const RankedQuery& query_;
  std::uint64_t notes_ = 0;
  float length_factor_ = 0;
  std::vector<float> best_;  // for each file, what the best variant of the term in hand earns
  Scores scores_;
};

}  // namespace

Result<Scores> score_files(const Search& search, const RankedQuery& query) {
  return Scorer(search.index.snapshot(), query).score(search.progress);
}

}  // namespace vc::notes
