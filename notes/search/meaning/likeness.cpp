#include "notes/search/meaning/likeness.h"

#include <algorithm>

#include "base/parallel.h"

namespace vc::notes {

Likeness::Likeness(std::span<const float> sought, std::vector<VectorBlock> blocks,
                   Coverage coverage, std::string notice)
    : probe_(sought),
      blocks_(std::move(blocks)),
      coverage_(std::move(coverage)),
      of_files_(coverage_.covered.size()),
      notice_(std::move(notice)) {
  constexpr std::size_t kFilesComparedInTurn = 2'048;
  parallel_for(of_files_.size(), kFilesComparedInTurn, [&](std::size_t item, std::size_t) {
    const Coverage::Covered& file = coverage_.covered[item];
    of_files_[item] = {file.id, blocks_[file.block].best_cosine(*probe_, *file.record)};
  });
  for (const Coverage::Covered& file : coverage_.covered) {
    if (file.id >= by_id_.size()) by_id_.resize(2 * file.id + 1);
    by_id_[file.id] = &file;
  }
  usual_cosine_ = usual_cosine();
}

// The lower quartile of a sample. The files lie in the order of a hash, so any run of them is one.
float Likeness::usual_cosine() const {
  constexpr std::size_t kSampledFiles = 256;
  std::vector<float> sample;
  for (const auto& file : of_files().first(std::min(kSampledFiles, of_files_.size()))) {
    sample.push_back(file.second);
  }
  std::ranges::sort(sample);
  return sample.empty() ? 0 : sample[sample.size() / 4];
}

float Likeness::closeness(FileId id) const {
  if (id >= by_id_.size() || by_id_[id] == nullptr || usual_cosine_ >= 1) return 0;
  const float cosine = of_files_[by_id_[id] - coverage_.covered.data()].second;
  return std::max(cosine - usual_cosine_, 0.0F) / (1 - usual_cosine_);
}

std::vector<float> Likeness::of_passages(FileId id) const {
  if (!probe_ || id >= by_id_.size() || by_id_[id] == nullptr) return {};
  const NoteVectors note = vectors_of(*by_id_[id]);
  std::vector<float> nearness(note.passages.size());
  for (std::size_t at = 0; at < nearness.size(); ++at) nearness[at] = probe_->cosine(note, at);
  // A tiny lead must not count as a large one.
  constexpr float kLeastPassageSpread = 0.1F;
  const auto [least, most] = std::ranges::minmax(nearness);
  const float spread = std::max(most - least, kLeastPassageSpread);
  for (float& each : nearness) each = 1 - (most - each) / spread;
  return nearness;
}

}  // namespace vc::notes
