// For each term, the files that hold it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "notes/index/store/dictionary.h"
#include "notes/index/store/varint.h"

namespace vc::notes {

// A file's number: within a segment, or within a snapshot.
using FileId = std::uint32_t;

// How a file uses a term: how often, and in which telling places.
class Usage {
 public:
  enum Place : std::uint8_t { in_name = 1, in_alias = 2, in_heading = 4 };

  constexpr Usage() = default;
  static constexpr Usage from_bits(std::uint32_t bits) { return Usage(bits); }
  static constexpr Usage once() { return Usage(1U << kPlaceBits); }
  static constexpr Usage only(Place place) { return Usage(place); }

  constexpr std::uint32_t bits() const { return bits_; }
  constexpr std::uint32_t count() const { return bits_ >> kPlaceBits; }
  constexpr bool is(Place place) const { return (bits_ & place) != 0; }

  constexpr Usage operator+(Usage other) const {
    return Usage((bits_ + (other.bits_ & ~kPlaces)) | (other.bits_ & kPlaces));
  }

 private:
  static constexpr unsigned kPlaceBits = 3;
  static constexpr std::uint32_t kPlaces = (1U << kPlaceBits) - 1;

  explicit constexpr Usage(std::uint32_t bits) : bits_(bits) {}

  std::uint32_t bits_ = 0;
};

// Immutable once filled. A term's list is pairs of varints: the step from the file before, and
// the usage. That is between two and three bytes for each distinct word of a note.
struct Postings {
  Postings() = default;
  explicit Postings(ImageReader& image);
  void write_to(ImageWriter& image) const;

  Dictionary terms;
  // Of each term's list in `bytes`, and the end.
  StoredArray<std::uint32_t> starts{std::vector<std::uint32_t>{0}};
  const char* bytes = nullptr;
  // Unless they lie in an image. Not zeroed, so that a page takes memory only once it is written.
  std::unique_ptr<char[]> own_bytes;

  // Makes room for lists of up to this size in all.
  char* allocate(std::size_t size);

  // Calls `visit(file, usage)` in the order of the files.
  template <typename Visit>
  void for_each(TermId term, Visit visit) const {
    const char* at = bytes + starts[term];
    const char* const end = bytes + starts[term + 1];
    for (FileId file = 0; at != end;) {
      file += read_varint(at);
      visit(file, Usage::from_bits(read_varint(at)));
    }
  }
};

// Takes terms file by file, and turns them into lists term by term.
class PostingsBuilder {
 public:
  void add(const TermKey& key, Usage usage = Usage::once());
  // For the words of a whole note; much quicker than one by one.
  void add(std::span<const TermKey> keys, Usage usage);

  // What is added next belongs to the next file.
  void end_file();

  Postings finish() &&;

 private:
  struct TermState {
    Usage in_this_file;
    FileId last_file = 0;
    std::uint32_t list_bytes = 0;  // while finishing, where the list goes on
  };

  Dictionary terms_;
  std::vector<TermState> states_;
  std::vector<TermId> in_this_file_;
  std::size_t count_in_this_file_ = 0;
  FileId file_ = 0;
  // All that was added, in chunks. For each file its number and the count of its terms; then each
  // term with its usage, in one word or, if they are large, in three.
  std::vector<std::vector<std::uint32_t>> log_;
};

}  // namespace vc::notes
