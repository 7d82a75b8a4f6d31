// How near in meaning each file is to one question or note.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "notes/search/meaning/coverage.h"

namespace vc::notes {

class Likeness {
 public:
  // Knows nothing.
  explicit Likeness(std::string notice = {}) : notice_(std::move(notice)) {}
  Likeness(std::span<const float> sought, std::vector<VectorBlock> blocks, Coverage coverage,
           std::string notice);

  Likeness(Likeness&&) = default;
  Likeness& operator=(Likeness&&) = default;

  // For each file that has vectors, the cosine of its nearest passage.
  std::span<const std::pair<FileId, float>> of_files() const { return of_files_; }

  // From 0 to 1 for each of the file's passages, the nearest with 1. Empty if it has no vectors.
  std::vector<float> of_passages(FileId id) const;

  // 0 for a file that is no nearer than most, and 1 for a copy, whatever the model's own scale.
  float closeness(FileId id) const;

  // Why not every file is covered, or nothing.
  const std::string& notice() const { return notice_; }

 private:
  NoteVectors vectors_of(const Coverage::Covered& file) const {
    return blocks_[file.block].vectors_of(*file.record);
  }

  float usual_cosine() const;

  std::optional<Probe> probe_;
  std::vector<VectorBlock> blocks_;
  Coverage coverage_;
  std::vector<std::pair<FileId, float>> of_files_;
  std::vector<const Coverage::Covered*> by_id_;
  float usual_cosine_ = 0;
  std::string notice_;
};

}  // namespace vc::notes
