// One model's blocks of vectors, kept in the cache and shared with other servers.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "notes/search/meaning/coverage.h"
#include "vault/cache/cache.h"

namespace vc::notes {

// For one thread. Without a cache it holds the blocks in memory.
class VectorStore {
 public:
  VectorStore(const vault::Cache& cache, const Embedder::Traits& model);

  std::span<const VectorBlock> blocks() const { return blocks_; }

  // Takes in what other servers wrote. Call `settle` next, with a snapshot that is made after this.
  void refresh();

  // After a permanent delete, which purges the cache, writes again what the vault still holds.
  void settle(const Snapshot& snapshot);

  void add(VectorBlock block);

  // Gives back the room of notes that have changed or gone.
  void drop_waste(const Snapshot& snapshot);

 private:
  struct Origin {
    std::string name;
    bool is_saved = false;
  };

  void insert(Origin origin, VectorBlock block);
  void erase(std::size_t index);
  void save(VectorBlock block);
  void replace(std::vector<std::size_t> old, std::vector<NoteVectors> notes);
  void merge_small_blocks();
  void rewrite_where(const Snapshot& snapshot,
                     const std::function<bool(std::size_t live, std::size_t all)>& is_due);

  const vault::Cache& cache_;
  std::string section_name_;  // one for each model, so that a former model's goes with disuse
  vault::CacheSection section_;
  bool was_purged_ = false;
  std::size_t width_;
  // Both in the order of the names, so that servers agree on which of two copies is waste.
  std::vector<Origin> origins_;
  std::vector<VectorBlock> blocks_;
};

}  // namespace vc::notes
