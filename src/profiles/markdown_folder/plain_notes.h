// Any folder of Markdown files, seen without Obsidian's conventions.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "notes/index/store/postings.h"
#include "notes/index/view.h"
#include "vault/reader.h"

namespace vc::profiles {

// As UTF-8 without a BOM, else as GB18030, else with replacement characters.
Result<std::string> read_plain_note(const vault::VaultReader& files, const policy::ReadPath& path);

struct PlainNote {
  const notes::IndexedFile* file = nullptr;  // null for a file that is no note
  std::string title;
  std::vector<std::string> tags;  // sorted, each once
  std::size_t units = 0;          // words, and characters of Chinese, Japanese and Korean
};

bool is_newer(const PlainNote& a, const PlainNote& b);

struct PlainTotals {
  std::size_t units = 0;
  std::size_t untagged = 0;
  std::unordered_map<std::string_view, std::size_t> notes_by_tag;
};

// One unchanging state. Notes live as long as it does, and threads may share it.
class PlainNotes {
 public:
  struct Entry {
    notes::FileId id;
    const PlainNote* note;
  };

  PlainNotes(notes::IndexView index, const vault::VaultReader& files);

  // By rising id.
  std::vector<Entry> all() const;
  std::size_t size() const { return size_; }
  PlainTotals totals() const;
  // The newest `count` of them, newest first.
  std::vector<const PlainNote*> newest(std::size_t count) const;

 private:
  struct Part;

  notes::IndexView index_;
  std::vector<std::shared_ptr<const Part>> parts_;
  std::vector<const PlainNote*> gone_;  // since their part was summed up
  std::size_t size_ = 0;
};

}  // namespace vc::profiles
