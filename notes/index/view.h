// One unchanging state of the index.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "notes/index/indexed_file.h"
#include "notes/links/file_names.h"

namespace vc::notes {

class Dependencies;
class Snapshot;
enum class Field : std::uint8_t;

// Each file once, in byte order of the paths, and never one outside the read scope.
using IndexedFiles = std::vector<const IndexedFile*>;

struct TagCount {
  std::string name;             // the most used spelling, without '#'
  std::size_t occurrences = 0;  // "a/b" also counts for "a"
  std::size_t notes = 0;
};

// Cheap to copy, and safe to use from many threads at once.
//
// As a set of FileNames it holds every file, those outside the read scope too, so that a link
// meant for a hidden note is never taken for a visible namesake. Show no name obtained that way
// unless find() knows it. All other functions keep to the read scope.
class IndexView final : public FileNames {
 public:
  explicit IndexView(std::shared_ptr<const Snapshot> snapshot,
                     std::shared_ptr<Dependencies> dependencies = nullptr);

  std::vector<FileName> named(std::string_view key) const override;

  IndexedFiles files() const;

  // The files in or below a folder, which is given without a final slash.
  IndexedFiles files_under(std::string_view folder) const;

  // By the exact path; null if there is none.
  const IndexedFile* find(std::string_view path) const;

  // Null if the link is unresolved or leads out of the read scope.
  const IndexedFile* resolve(std::string_view source, std::string_view link_path) const;

  // The files with a link that ends in the name of `path`, wherever that link leads now. No other
  // file's links can be disturbed by a file of this name coming or going.
  IndexedFiles linking_to_name(std::string_view path) const;

  // The other files that `file` links to, and the other files that link to `path`.
  IndexedFiles outgoing(const IndexedFile& file) const;
  IndexedFiles backlinks(std::string_view path) const;

  // Tags of the notes that are not excluded, in no promised order.
  std::vector<TagCount> tag_counts() const;

  // Case is ignored. A tag, given without '#', also finds its children.
  IndexedFiles with_tag(std::string_view tag) const;
  IndexedFiles with_property(std::string_view key) const;
  IndexedFiles with_alias(std::string_view alias) const;
  IndexedFiles with_tasks() const;
  // Those that hold a query or a script, or are one.
  IndexedFiles with_queries() const;

  // The notes, canvases and drawings whose content is not in the index.
  IndexedFiles unread() const;

  // The PDFs and images that are at one stage of being read (document_terms.h).
  IndexedFiles documents(std::string_view stage) const;

  // For search, which reads the word lists itself.
  const Snapshot& snapshot() const { return *snapshot_; }

 private:
  IndexedFiles with_term(Field field, std::string_view term) const;

  std::shared_ptr<const Snapshot> snapshot_;
  std::shared_ptr<Dependencies> dependencies_;  // null unless the view serves a transaction
};

}  // namespace vc::notes
