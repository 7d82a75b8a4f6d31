#include "notes/index/store/postings.h"

#include <limits>
#include <stdexcept>
#include <utility>

#include "platform/memory.h"

namespace vc::notes {
namespace {

constexpr unsigned kLoggedUsageBits = 8;
constexpr std::uint32_t kLoggedUsageMask = (1U << kLoggedUsageBits) - 1;
constexpr std::uint32_t kLoggedInFull = 0;  // no term is used in no way
constexpr std::size_t kLargestLogChunk = std::size_t{1} << 18;

// The chunk at the end, with room for so many more words. Chunks grow, as most logs are tiny.
std::vector<std::uint32_t>& log_chunk_with_room(std::vector<std::vector<std::uint32_t>>& log,
                                                std::size_t words) {
  if (log.empty() || log.back().capacity() - log.back().size() < words) {
    const std::size_t doubled = log.empty() ? 0 : 2 * log.back().capacity();
    log.emplace_back().reserve(std::max(words, std::min(doubled, kLargestLogChunk)));
  }
  return log.back();
}

}  // namespace

Postings::Postings(ImageReader& image)
    : terms(image), starts(image), bytes(image.next_bytes().data()) {}

void Postings::write_to(ImageWriter& image) const {
  terms.write_to(image);
  image.add(starts.items());
  image.add(std::span(bytes, starts.back()));
}

char* Postings::allocate(std::size_t size) {
  if (size > std::numeric_limits<std::uint32_t>::max()) {
    throw std::length_error("The vault's word lists are larger than 4 GiB.");
  }
  own_bytes = std::make_unique_for_overwrite<char[]>(size);
  bytes = own_bytes.get();
  return own_bytes.get();
}

void PostingsBuilder::add(const TermKey& key, Usage usage) {
  add(std::span(&key, 1), usage);
}

void PostingsBuilder::add(std::span<const TermKey> keys, Usage usage) {
  if (in_this_file_.size() < count_in_this_file_ + keys.size()) {
    in_this_file_.resize(2 * (count_in_this_file_ + keys.size()));
  }
  terms_.prefetch(keys);
  const std::span ids(in_this_file_.data() + count_in_this_file_, keys.size());
  for (std::size_t index = 0; index < keys.size(); ++index) ids[index] = terms_.intern(keys[index]);
  states_.resize(terms_.size());

  // Keeps the first use of each, without a branch that the processor could only guess at.
  std::size_t count = count_in_this_file_;
  for (const TermId id : ids) {
    Usage& so_far = states_[id].in_this_file;
    in_this_file_[count] = id;
    count += so_far.bits() == 0 ? 1 : 0;
    so_far = so_far + usage;
  }
  count_in_this_file_ = count;
}

void PostingsBuilder::end_file() {
  const FileId file = file_++;
  const std::span ids(in_this_file_.data(), std::exchange(count_in_this_file_, 0));
  if (ids.empty()) return;
  std::vector<std::uint32_t>& chunk = log_chunk_with_room(log_, 2 + 3 * ids.size());
  chunk.insert(chunk.end(), {file, static_cast<std::uint32_t>(ids.size())});
  for (const TermId id : ids) {
    TermState& state = states_[id];
    const std::uint32_t usage = std::exchange(state.in_this_file, {}).bits();
    state.list_bytes += varint_size(file - state.last_file) + varint_size(usage);
    state.last_file = file;
    if (usage <= kLoggedUsageMask && id >> (32 - kLoggedUsageBits) == 0) {
      chunk.push_back(id << kLoggedUsageBits | usage);
    } else {
      chunk.insert(chunk.end(), {kLoggedInFull, id, usage});
    }
  }
}

Postings PostingsBuilder::finish() && {
  Postings postings;
  postings.terms = std::move(terms_);
  postings.terms.seal();
  std::size_t total = 0;
  for (TermState& state : states_) {
    total += std::exchange(state.list_bytes, total);
    state.last_file = 0;
    postings.starts.push_back(total);
  }
  postings.starts.shrink_to_fit();

  // The log shrinks as the lists grow, so that the two are never in memory whole.
  char* const bytes = postings.allocate(total);
  for (std::vector<std::uint32_t>& kept : log_) {
    if (kept.capacity() >= kLargestLogChunk) platform::return_freed_memory();
    const std::vector<std::uint32_t> chunk = std::move(kept);
    for (auto word = chunk.begin(); word != chunk.end();) {
      const FileId file = *word++;
      for (std::uint32_t left = *word++; left > 0; --left) {
        const std::uint32_t packed = *word++;
        const bool in_full = packed == kLoggedInFull;
        TermState& state = states_[in_full ? *word++ : packed >> kLoggedUsageBits];
        const std::uint32_t usage = in_full ? *word++ : packed & kLoggedUsageMask;
        char* const after_step = write_varint(bytes + state.list_bytes, file - state.last_file);
        state.list_bytes = write_varint(after_step, usage) - bytes;
        state.last_file = file;
      }
    }
  }
  states_ = std::vector<TermState>();
  return postings;
}

}  // namespace vc::notes
