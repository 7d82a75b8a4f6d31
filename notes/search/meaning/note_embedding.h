// Works out the vectors of some files. A passage that is unchanged keeps the vector that it had.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "notes/index/indexed_file.h"
#include "notes/search/meaning/effort.h"
#include "notes/search/meaning/vector_block.h"
#include "vault/reader.h"

namespace vc::notes {

// About a megabyte of text. Words still cover the rest.
inline constexpr std::size_t kMostPassagesEmbedded = 1'000;

struct EmbeddingRound {
  const vault::VaultReader& reader;
  const Embedder& embedder;
  std::span<const VectorBlock> known;
  const Progress& progress;
  Effort effort = Effort::spare;
  std::chrono::steady_clock::time_point ends;  // no further file is begun after this
};

struct EmbeddedFiles {
  VectorBlock block;
  std::size_t begun = 0;  // these come first; one that has changed meanwhile is not in the block
  std::optional<Error> failure;
};

EmbeddedFiles embed_files(const EmbeddingRound& round, std::span<const IndexedFile* const> files);

}  // namespace vc::notes
