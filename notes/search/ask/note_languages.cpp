#include "notes/search/ask/note_languages.h"

#include <bit>

#include "base/text/strings.h"
#include "notes/index/segment_cache.h"
#include "notes/index/words/folded_text.h"

namespace vc::notes {

NoteLanguages::OfSegment NoteLanguages::tell(const Segment& segment) {
  const Postings& words = segment.postings(Field::word);
  const std::size_t size = segment.files().size();
  OfSegment told{.of_file = std::vector<LanguageId>(size, kNoLanguage)};
  // One marker may be a name or an abbreviation.
  std::vector<std::uint32_t> most(size, 1);
  std::vector<std::uint32_t> markers;
  for (std::size_t language = 0; language < languages().size(); ++language) {
    markers.clear();
    const std::string folded = fold_for_search(languages()[language].markers);
    for (const std::string_view marker : split_words(folded)) {
      const auto term = words.terms.find(TermKey(marker));
      if (!term) continue;
      markers.resize(size);
      words.for_each(*term, [&](FileId file, Usage usage) {
        // Nor does one marker tell more by being repeated, as y is in a formula.
        markers[file] += std::min(usage.count(), 3U);
        if (markers[file] <= most[file]) return;
        most[file] = markers[file];
        told.of_file[file] = static_cast<LanguageId>(language);
      });
    }
  }
  for (const LanguageId language : told.of_file) ++told.files[language];
  return told;
}

NoteLanguages::NoteLanguages(const Snapshot& snapshot) : snapshot_(snapshot) {
  static SegmentCache<OfSegment> cache;
  parts_ = cache.of(snapshot, tell);
  for (const auto& part : parts_) {
    for (LanguageId language = 0; language < kNoLanguage; ++language) {
      files_[language] += part->files[language];
    }
  }
}

LanguageId NoteLanguages::of(FileId id) const {
  std::size_t part = parts_.size() - 1;
  while (snapshot_.parts()[part].first_id > id) --part;
  return of_part(part)[id - snapshot_.parts()[part].first_id];
}

LanguageSet NoteLanguages::present() const {
  LanguageSet present = 0;
  for (LanguageId language = 0; language < kNoLanguage; ++language) {
    if (files_[language] > 0) present |= only_language(language);
  }
  return present;
}

LanguageId NoteLanguages::commonest_of(LanguageSet candidates) const {
  auto best = static_cast<LanguageId>(std::countr_zero(candidates));
  for (LanguageId language = best; language < kNoLanguage; ++language) {
    if ((candidates & only_language(language)) != 0 && files_[language] > files_[best]) {
      best = language;
    }
  }
  return best;
}

}  // namespace vc::notes
