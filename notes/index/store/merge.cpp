#include "notes/index/store/merge.h"

#include <algorithm>

namespace vc::notes {
namespace {

constexpr std::size_t kPartsWorthMerging = 6;
constexpr std::uint64_t kLiveToWaste = 4;
constexpr std::uint64_t kMostHeavyParts = 32;
constexpr std::uint64_t kWeightOfAThousandNotes = 500'000;

// For each part, the number that each of its files has in the merged segment.
using Renumbering = std::vector<std::vector<FileId>>;

Postings merge_postings(std::span<const SnapshotPart> parts, const Renumbering& new_ids,
                        Field field, const std::stop_token& stop) {
  Postings merged;
  std::size_t bytes = 0;
  std::vector<std::vector<bool>> done;
  for (const SnapshotPart& part : parts) {
    const Postings& postings = part.segment->postings(field);
    // Only a list's first step can grow, as the files before it become more.
    bytes += postings.starts.back() + postings.terms.size() * (varint_size(~FileId{0}) - 1);
    done.emplace_back(postings.terms.size());
  }
  char* const begin = merged.allocate(bytes);
  char* end = begin;

  for (std::size_t first = 0; first < parts.size(); ++first) {
    const Dictionary& terms = parts[first].segment->postings(field).terms;
    for (TermId term = 0; term < terms.size() && !stop.stop_requested(); ++term) {
      if (done[first][term]) continue;
      const TermKey key = TermKey::from_padded(terms.term(term));
      FileId last = 0;
      for (std::size_t part = first; part < parts.size(); ++part) {
        const std::optional<TermId> here =
            part == first ? term : parts[part].segment->postings(field).terms.find(key);
        if (!here) continue;
        done[part][*here] = true;
        parts[part].for_each(field, *here, [&](FileId file, Usage usage) {
          end = write_varint(write_varint(end, new_ids[part][file] - last), usage.bits());
          last = new_ids[part][file];
        });
      }
      if (end == begin + merged.starts.back()) continue;
      merged.terms.intern(key);
      merged.starts.push_back(end - begin);
    }
  }
  merged.terms.seal();
  merged.starts.shrink_to_fit();
  return merged;
}

}  // namespace

std::vector<SnapshotPart> parts_to_merge(const Snapshot& snapshot) {
  std::uint64_t total = 0;
  for (const SnapshotPart& part : snapshot.parts()) total += part.live.weight;
  // Merging the few parts that make up most of a large vault would double its memory for little.
  const std::uint64_t heavy = std::max(total / kMostHeavyParts, kWeightOfAThousandNotes);

  std::vector<const SnapshotPart*> by_weight;
  for (const SnapshotPart& part : snapshot.parts()) {
    if (part.gone_weight * kLiveToWaste > part.live.weight) return {part};
    if (part.live.weight <= heavy) by_weight.push_back(&part);
  }
  std::ranges::sort(by_weight, {}, [](const SnapshotPart* part) { return part->live.weight; });

  // A run ends before a part that outweighs all before it twice over.
  std::vector<SnapshotPart> run;
  std::uint64_t lighter = 0;
  for (const SnapshotPart* part : by_weight) {
    if (part->live.weight > 2 * lighter) {
      if (run.size() >= kPartsWorthMerging) break;
      run.clear();
    }
    run.push_back(*part);
    lighter += part->live.weight;
  }
  if (run.size() < kPartsWorthMerging) run.clear();
  // The heaviest first, so that most terms are never looked up in another part's dictionary.
  std::ranges::reverse(run);
  return run;
}

std::shared_ptr<const Segment> merge_parts(std::span<const SnapshotPart> parts,
                                           const std::stop_token& stop) {
  auto merged = std::make_shared<Segment>();
  Renumbering new_ids;
  for (const SnapshotPart& part : parts) {
    std::vector<FileId>& ids = new_ids.emplace_back();
    for (const IndexedFile& file : part.segment->files()) {
      const bool live = part.is_live(ids.size());
      ids.push_back(merged->files().size());
      if (live) merged->add_file(file);
    }
  }
  merged->seal();
  for (std::size_t number = 0; number < kFieldCount; ++number) {
    const auto field = static_cast<Field>(number);
    merged->set_postings(field, merge_postings(parts, new_ids, field, stop));
  }
  return stop.stop_requested() ? nullptr : merged;
}

}  // namespace vc::notes
