// The language of each note, told from the index by the commonest words of each language.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "notes/index/store/snapshot.h"
#include "notes/search/ask/languages.h"

namespace vc::notes {

class NoteLanguages {
 public:
  explicit NoteLanguages(const Snapshot& snapshot);

  // By the segment's own numbers. kNoLanguage for a note that has too few words to tell.
  const std::vector<LanguageId>& of_part(std::size_t part) const { return parts_[part]->of_file; }
  LanguageId of(FileId id) const;

  LanguageSet present() const;
  // Of these, the one that most notes are in; the first if none is. There must be one.
  LanguageId commonest_of(LanguageSet candidates) const;

 private:
  using Counts = std::array<std::uint32_t, kNoLanguage + 1>;

  struct OfSegment {
    std::vector<LanguageId> of_file;
    Counts files{};
  };

  static OfSegment tell(const Segment& segment);

  const Snapshot& snapshot_;
  std::vector<std::shared_ptr<const OfSegment>> parts_;
  Counts files_{};
};

}  // namespace vc::notes
