// Which files have vectors, and where. They are found by name and text, so none is ever stale, and
// a file that moves keeps its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "notes/index/store/snapshot.h"
#include "notes/search/meaning/vector_block.h"

namespace vc::notes {

std::uint64_t vector_name(const IndexedFile& file);
std::uint64_t vector_key(const IndexedFile& file);

// Only of files that questions cover, so nothing outside the read scope.
struct Coverage {
  struct Covered {
    FileId id;
    std::uint32_t block;
    const NoteRecord* record;
  };

  std::vector<Covered> covered;  // in the order in which their vectors lie
  std::vector<FileId> missing;
};

Coverage coverage_of(const Snapshot& snapshot, std::span<const VectorBlock> blocks);

}  // namespace vc::notes
