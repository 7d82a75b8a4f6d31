// Some files and their terms. The index is a few segments, none of which ever changes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "notes/index/indexed_file.h"
#include "notes/index/store/postings.h"

namespace vc::notes {

// The kinds of term by which files are found.
enum class Field : std::uint8_t {
  word,          // of the text and the base name, folded for search
  pair,          // likewise, in unspaced scripts
  file_name,     // name_key of the last segment
  link_name,     // link_name_key of each link and named file
  tag,           // case folded; a nested tag also counts as each of its parents
  tag_spelling,  // a tag as written, where that differs from its folded form
  property,      // top-level keys, case folded
  unread,        // one empty term, for the files whose content is missing
  queries,       // one empty term, for the files that hold queries or scripts
  document,      // how far a PDF or image is read: see document_terms.h
  alias,         // case folded
};
inline constexpr std::size_t kFieldCount = static_cast<std::size_t>(Field::alias) + 1;

// Of the parents of a tag, those this deep or deeper are no terms of their own.
inline constexpr std::size_t kDeepestIndexedTag = 32;

// Filled by one thread, then shared as const.
class Segment {
 public:
  Segment() = default;
  // Reads the image where it lies, which `owner` keeps alive.
  Segment(ImageReader image, std::shared_ptr<const void> owner);
  Segment(const Segment&) = delete;
  Segment& operator=(const Segment&) = delete;

  // Keeps its own copy of all that the file's views point to.
  void add_file(IndexedFile file);
  void set_postings(Field field, Postings postings) {
    postings_[static_cast<std::size_t>(field)] = std::move(postings);
  }
  // After the last add_file.
  void seal();

  // Hands `write` the pieces of its image, and gives that answer. Not for one without files.
  bool with_image(const std::function<bool(std::span<const std::string_view>)>& write) const;

  std::span<const IndexedFile> files() const { return files_; }
  const Postings& postings(Field field) const { return postings_[static_cast<std::size_t>(field)]; }

  // The files whose path starts so, in path order.
  std::span<const FileId> starting_with(std::string_view prefix) const;
  std::optional<FileId> find(std::string_view path) const;

  // One more than the words of a note that search covers, and 0 for any other file. Ranking runs
  // through these for every hit, so they lie side by side.
  std::uint32_t note_length(FileId file) const { return note_lengths_[file]; }

 private:
  using Chunks = std::vector<std::vector<char>>;  // which never outgrow their capacity

  std::span<const FileId> from_path(std::string_view path) const;

  std::shared_ptr<const void> image_owner_;
  // Apart, so that finding a path touches few pages.
  Chunks names_;
  Chunks facts_;
  std::vector<IndexedFile> files_;
  StoredArray<FileId> by_path_;
  StoredArray<std::uint32_t> note_lengths_;
  std::array<Postings, kFieldCount> postings_;
};

}  // namespace vc::notes
