#include "notes/search/meaning/vector_store.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/hash.h"
#include "base/limits.h"
#include "platform/process.h"

namespace vc::notes {
namespace {

// Changes with the layout of a block, and with how a text is cut into passages.
constexpr std::string_view kVectorFormat = "vectors 1";
constexpr std::size_t kFewBlocks = 8;
constexpr std::size_t kLargestMergedBlock = 32 * limits::kMiB;

}  // namespace

VectorStore::VectorStore(const vault::Cache& cache, const Embedder::Traits& model)
    : cache_(cache),
      section_name_(
          fmt::format("vectors{:016x}x{}", stable_hash(model.identity), model.dimensions)),
      section_(cache.section(section_name_)),
      width_(vector_width(model.dimensions)) {}

void VectorStore::insert(Origin origin, VectorBlock block) {
  const auto place = std::ranges::lower_bound(origins_, origin.name, {}, &Origin::name);
  blocks_.insert(blocks_.begin() + (place - origins_.begin()), std::move(block));
  origins_.insert(place, std::move(origin));
}

void VectorStore::erase(std::size_t index) {
  blocks_.erase(blocks_.begin() + static_cast<std::ptrdiff_t>(index));
  origins_.erase(origins_.begin() + static_cast<std::ptrdiff_t>(index));
}

void VectorStore::refresh() {
  const std::vector<std::string> names = section_.names();
  if (section_.exists() && section_.is_purged()) {
    section_ = cache_.section(section_name_);
    was_purged_ = true;
  }
  if (was_purged_) return;
  // A block that has gone was merged into one that is read below.
  for (std::size_t index = origins_.size(); index-- > 0;) {
    const Origin& origin = origins_[index];
    if (origin.is_saved && !std::ranges::binary_search(names, origin.name)) erase(index);
  }
  for (const std::string& name : names) {
    if (std::ranges::count(origins_, name, &Origin::name) > 0) continue;
    if (auto block = VectorBlock::from_bytes(section_.read(name, kVectorFormat), width_)) {
      insert({name, true}, *std::move(block));
    } else {
      section_.remove(name);
    }
  }
}

void VectorStore::settle(const Snapshot& snapshot) {
  if (!std::exchange(was_purged_, false)) return;
  rewrite_where(snapshot, [](std::size_t, std::size_t) { return true; });
}

void VectorStore::save(VectorBlock block) {
  if (block.notes().empty()) return;
  Origin origin{.name = platform::random_hex(8)};
  origin.is_saved = section_.write(origin.name, kVectorFormat, block.bytes());
  if (origin.is_saved) {
    // Mapped, it is no longer this process's own memory.
    block =
        VectorBlock::from_bytes(section_.read(origin.name, kVectorFormat), width_).value_or(block);
  }
  insert(std::move(origin), std::move(block));
}

void VectorStore::replace(std::vector<std::size_t> old, std::vector<NoteVectors> notes) {
  VectorBlock block = VectorBlock::of_notes(std::move(notes), width_);
  std::ranges::sort(old, std::greater<>());
  std::vector<std::string> names;
  for (const std::size_t index : old) {
    names.push_back(origins_[index].name);
    erase(index);
  }
  save(std::move(block));
  for (const std::string& name : names) section_.remove(name);
}

void VectorStore::add(VectorBlock block) {
  save(std::move(block));
  if (blocks_.size() > kFewBlocks) merge_small_blocks();
}

// Only blocks of like size, so that a vector is written a logarithmic number of times.
void VectorStore::merge_small_blocks() {
  const auto size_of = [&](std::size_t index) { return blocks_[index].bytes().size(); };
  std::vector<std::size_t> by_size(blocks_.size());
  std::iota(by_size.begin(), by_size.end(), 0);
  std::ranges::sort(by_size, {}, size_of);
  std::size_t count = 0;
  std::size_t bytes = 0;
  for (std::size_t place = 0; place < by_size.size(); ++place) {
    const std::size_t size = size_of(by_size[place]);
    if (bytes + size > kLargestMergedBlock) break;
    if (size <= bytes) count = place + 1;
    bytes += size;
  }
  by_size.resize(count);
  std::vector<NoteVectors> notes;
  for (const std::size_t index : by_size) {
    for (const NoteRecord& note : blocks_[index].notes()) {
      notes.push_back(blocks_[index].vectors_of(note));
    }
  }
  replace(std::move(by_size), std::move(notes));
}

void VectorStore::rewrite_where(const Snapshot& snapshot,
                                const std::function<bool(std::size_t, std::size_t)>& is_due) {
  const std::vector<Origin> origins = origins_;
  const std::vector<VectorBlock> blocks = blocks_;
  std::vector<std::vector<NoteVectors>> live(blocks.size());
  for (const Coverage::Covered& each : coverage_of(snapshot, blocks).covered) {
    live[each.block].push_back(blocks[each.block].vectors_of(*each.record));
  }
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    if (!is_due(live[index].size(), blocks[index].notes().size())) continue;
    const auto now_at = std::ranges::find(origins_, origins[index].name, &Origin::name);
    replace({static_cast<std::size_t>(now_at - origins_.begin())}, std::move(live[index]));
  }
}

void VectorStore::drop_waste(const Snapshot& snapshot) {
  rewrite_where(snapshot, [](std::size_t live, std::size_t all) { return 4 * live < 3 * all; });
}

}  // namespace vc::notes
