// Where in its file an indexed link stands. The index keeps no positions, so this reads the file.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "notes/formats/file_references.h"
#include "notes/index/indexed_file.h"
#include "notes/parse/note.h"
#include "structure/rewrite/file_text.h"

namespace vc::structure {

struct LinkPlace {
  std::string text;      // the link as written
  std::size_t line = 0;  // from 1
  std::string context;   // its line, cut short on either side if long
};

class LinkPlaces {
 public:
  LinkPlaces(const vault::VaultReader& reader, const notes::IndexedFile& file);
  LinkPlaces(const LinkPlaces&) = delete;
  LinkPlaces& operator=(const LinkPlaces&) = delete;

  // By the link's position in IndexedFile::links(). Nothing if the file has changed since.
  std::optional<LinkPlace> find(std::size_t ordinal) const;

 private:
  FileText file_;
  std::vector<notes::IndexedLink> indexed_;
  notes::References links_;
  notes::Note lines_;  // borrows from file_
};

}  // namespace vc::structure
