#include "src/profiles/markdown_folder/plain_notes.h"

#include <algorithm>
#include <optional>

#include "base/parallel.h"
#include "base/text/decode.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/edit/tags.h"
#include "notes/formats/formats.h"
#include "notes/index/segment_cache.h"
#include "notes/index/words/words.h"
#include "notes/parse/characters.h"
#include "notes/parse/line_syntax.h"
#include "notes/parse/note.h"
#include "notes/yaml/properties.h"

namespace vc::profiles {
namespace {

std::string title_from(std::string_view first_line, std::string_view first_heading,
                       std::string_view path) {
  constexpr std::size_t kLongest = 80;
  const std::string_view title = notes::line_syntax::hash_heading(first_line)
                                     ? first_heading
                                     : first_characters(first_line, kLongest);
  return to_valid_utf8(title.empty() ? base_name(path) : title);
}

PlainNote describe_indexed(const notes::IndexedFile& file) {
  const std::vector<notes::HeadingName> headings = file.headings();
  PlainNote note{
      .file = &file,
      .title = title_from(file.first_line(), headings.empty() ? "" : headings[0].text, file.path),
      .units = file.word_units};
  for (const notes::IndexedTag& tag : file.tags()) note.tags.emplace_back(tag.name);
  return note;
}

// The index does not favour GB18030, so its facts about a short note may be no use.
PlainNote describe_by_reading(const notes::IndexedFile& file, const vault::VaultReader& files) {
  const auto path = files.gate().known_for_read(file.path);
  const std::string text = path ? read_plain_note(files, *path).value_or("") : "";
  const notes::Note note = notes::Note::scan(text);
  const std::string_view body = trim_start(note.text(note.body()));
  return {.file = &file,
          .title = title_from(trim_end(body.substr(0, notes::chars::line_end(body, 0))),
                              note.headings().empty() ? "" : note.text(note.headings()[0].text),
                              file.path),
          .tags = notes::tags_of_note(note, notes::Properties::read_or_empty(note)).all,
          .units = notes::count_word_units(text)};
}

std::vector<PlainNote> describe_segment(const notes::Segment& segment,
                                        const vault::VaultReader& files) {
  constexpr std::size_t kGrain = 512;
  std::vector<PlainNote> notes(segment.files().size());
  parallel_for(notes.size(), kGrain, [&](std::size_t number, std::size_t) {
    const notes::IndexedFile& file = segment.files()[number];
    if (file.hidden || file.unread != notes::Unread::no || !notes::is_note_path(file.path)) return;
    PlainNote& note = notes[number];
    note = file.is_utf8 ? describe_indexed(file) : describe_by_reading(file, files);
    std::ranges::sort(note.tags);
    note.tags.erase(std::unique(note.tags.begin(), note.tags.end()), note.tags.end());
  });
  return notes;
}

}  // namespace

Result<std::string> read_plain_note(const vault::VaultReader& files, const policy::ReadPath& path) {
  VC_TRY(const std::string bytes, files.read(path));
  std::optional<DecodedText> decoded = decode_text(bytes, "GB18030");
  return decoded ? std::move(decoded->text) : std::string(without_bom(bytes));
}

bool is_newer(const PlainNote& a, const PlainNote& b) {
  if (a.file->modified_ns != b.file->modified_ns) return a.file->modified_ns > b.file->modified_ns;
  return a.file->path < b.file->path;
}

struct PlainNotes::Part {
  explicit Part(std::vector<PlainNote> described) : notes(std::move(described)) {
    for (notes::FileId file = 0; file < notes.size(); ++file) {
      const PlainNote& note = notes[file];
      if (note.file == nullptr) continue;
      newest_first.push_back(file);
      totals.units += note.units;
      totals.untagged += note.tags.empty() ? 1 : 0;
      for (const std::string& tag : note.tags) ++totals.notes_by_tag[tag];
    }
    std::ranges::sort(newest_first, [&](notes::FileId a, notes::FileId b) {
      return is_newer(notes[a], notes[b]);
    });
  }

  std::vector<PlainNote> notes;  // by the segment's file numbers
  std::vector<notes::FileId> newest_first;
  PlainTotals totals;
};

PlainNotes::PlainNotes(notes::IndexView index, const vault::VaultReader& files)
    : index_(std::move(index)) {
  static notes::SegmentCache<Part> cache;
  parts_ = cache.of(index_.snapshot(), [&](const notes::Segment& segment) {
    return Part(describe_segment(segment, files));
  });
  for (std::size_t number = 0; number < parts_.size(); ++number) {
    const notes::SnapshotPart& source = index_.snapshot().parts()[number];
    const std::vector<PlainNote>& notes = parts_[number]->notes;
    size_ += parts_[number]->newest_first.size();
    for (notes::FileId file = 0; source.gone && file < notes.size(); ++file) {
      if (!source.is_live(file) && notes[file].file != nullptr) gone_.push_back(&notes[file]);
    }
  }
  size_ -= gone_.size();
}

std::vector<PlainNotes::Entry> PlainNotes::all() const {
  std::vector<Entry> entries;
  entries.reserve(size_);
  for (std::size_t number = 0; number < parts_.size(); ++number) {
    const notes::SnapshotPart& source = index_.snapshot().parts()[number];
    const std::vector<PlainNote>& notes = parts_[number]->notes;
    for (notes::FileId file = 0; file < notes.size(); ++file) {
      if (notes[file].file != nullptr && source.is_live(file))
        entries.push_back({source.first_id + file, &notes[file]});
    }
  }
  return entries;
}

PlainTotals PlainNotes::totals() const {
  PlainTotals sum;
  for (const auto& part : parts_) {
    sum.units += part->totals.units;
    sum.untagged += part->totals.untagged;
    for (const auto& [tag, notes] : part->totals.notes_by_tag) sum.notes_by_tag[tag] += notes;
  }
  for (const PlainNote* note : gone_) {
    sum.units -= note->units;
    sum.untagged -= note->tags.empty() ? 1 : 0;
    for (const std::string& tag : note->tags) {
      if (--sum.notes_by_tag[tag] == 0) sum.notes_by_tag.erase(tag);
    }
  }
  return sum;
}

std::vector<const PlainNote*> PlainNotes::newest(std::size_t count) const {
  std::vector<const PlainNote*> notes;
  for (std::size_t number = 0; number < parts_.size(); ++number) {
    const notes::SnapshotPart& source = index_.snapshot().parts()[number];
    std::size_t taken = 0;
    for (const notes::FileId file : parts_[number]->newest_first) {
      if (!source.is_live(file)) continue;
      if (taken++ == count) break;
      notes.push_back(&parts_[number]->notes[file]);
    }
  }
  std::ranges::sort(notes, [](const PlainNote* a, const PlainNote* b) { return is_newer(*a, *b); });
  notes.resize(std::min(count, notes.size()));
  return notes;
}

}  // namespace vc::profiles
