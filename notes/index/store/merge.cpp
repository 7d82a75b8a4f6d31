#include "notes/index/store/merge.h"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace vc {
namespace {

constexpr std::size_t kPartsWorthMerging = 6;
constexpr std::uint64_t kLiveToWaste = 4;

// For each part, the number that each of its files has in the merged segment.
using Renumbering = std::vector<std::vector<FileId>>;

Postings merge_postings(std::span<const SnapshotPart> parts, const Renumbering& new_ids,
                        Field field, const std::stop_token& stop) {
  Postings merged;
  std::size_t bytes = 0;
  std::vector<std::vector<bool>> done;
  for (const SnapshotPart& part : parts) {
    bytes += part.segment->postings(field).bytes.size();
    done.emplace_back(part.segment->postings(field).terms.size());
  }
  // Pages that stay untouched cost nothing, whereas growing would hold two copies at once.
  merged.bytes.reserve(bytes + bytes / 4);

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
          append_varint(merged.bytes, new_ids[part][file] - last);
          append_varint(merged.bytes, usage.bits());
          last = new_ids[part][file];
        });
      }
      if (merged.bytes.size() == merged.starts.back()) continue;
      merged.terms.intern(key);
      merged.starts.push_back(merged.bytes.size());
    }
  }
  if (merged.bytes.size() > std::numeric_limits<std::uint32_t>::max()) {
    throw std::length_error("The merged word lists would be larger than 4 GiB.");
  }
  merged.terms.shrink_to_fit();
  merged.starts.shrink_to_fit();
  return merged;
}

}  // namespace

std::vector<SnapshotPart> parts_to_merge(const Snapshot& snapshot) {
  std::vector<const SnapshotPart*> by_weight;
  for (const SnapshotPart& part : snapshot.parts()) {
    if (part.gone_weight * kLiveToWaste > part.live.weight) return {part};
    by_weight.push_back(&part);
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

}  // namespace vc
