#include "notes/index/view.h"

#include <algorithm>
#include <unordered_map>

#include "base/text/unicode.h"
#include "notes/index/dependencies.h"
#include "notes/index/store/snapshot.h"
#include "notes/links/resolver.h"

namespace vc::notes {
namespace {

IndexedFiles without_hidden(IndexedFiles files) {
  std::erase_if(files, [](const IndexedFile* file) { return file->hidden; });
  return files;
}

// For each term of a field, its use in the notes that are not excluded.
std::unordered_map<std::string_view, TagCount> count_tag_terms(const Snapshot& snapshot,
                                                               Field field) {
  std::unordered_map<std::string_view, TagCount> counts;
  for (const SnapshotPart& part : snapshot.parts()) {
    const Dictionary& terms = part.segment->postings(field).terms;
    for (TermId term = 0; term < terms.size(); ++term) {
      TagCount& count = counts[terms.term(term)];
      part.for_each(field, term, [&](FileId file, Usage usage) {
        if (part.segment->note_length(file) == 0) return;
        count.occurrences += usage.count();
        ++count.notes;
      });
    }
  }
  std::erase_if(counts, [](const auto& entry) { return entry.second.notes == 0; });
  return counts;
}

}  // namespace

IndexView::IndexView(std::shared_ptr<const Snapshot> snapshot,
                     std::shared_ptr<Dependencies> dependencies)
    : snapshot_(std::move(snapshot)), dependencies_(std::move(dependencies)) {}

std::vector<FileName> IndexView::named(std::string_view key) const {
  if (dependencies_) dependencies_->on_term(Field::file_name, key);
  std::vector<FileName> names;
  snapshot_->for_each(Field::file_name, key, [&](FileId, const IndexedFile& file, Usage) {
    names.push_back({file.path, file.key});
  });
  return names;
}

IndexedFiles IndexView::files() const {
  return files_under({});
}

IndexedFiles IndexView::files_under(std::string_view folder) const {
  const std::string prefix = folder.empty() ? "" : std::string(folder) + "/";
  if (dependencies_) dependencies_->on_paths_starting_with(prefix);
  return without_hidden(snapshot_->starting_with(prefix));
}

const IndexedFile* IndexView::find(std::string_view path) const {
  if (dependencies_) dependencies_->on_file(path);
  const IndexedFile* file = snapshot_->find(path);
  return file != nullptr && !file->hidden ? file : nullptr;
}

const IndexedFile* IndexView::resolve(std::string_view source, std::string_view link_path) const {
  const auto resolution = resolve_link(*this, source, link_path);
  return resolution ? find(resolution->path) : nullptr;
}

IndexedFiles IndexView::with_term(Field field, std::string_view term) const {
  if (dependencies_) dependencies_->on_term(field, term);
  return snapshot_->with_term(field, term);
}

IndexedFiles IndexView::linking_to_name(std::string_view path) const {
  return with_term(Field::link_name, link_name_key(path));
}

IndexedFiles IndexView::outgoing(const IndexedFile& file) const {
  IndexedFiles targets;
  for (const IndexedLink& link : file.links()) {
    const IndexedFile* target = resolve(file.path, link.path);
    if (target != nullptr && target->path != file.path) targets.push_back(target);
  }
  std::ranges::sort(targets, {}, &IndexedFile::path);
  targets.erase(std::unique(targets.begin(), targets.end()), targets.end());
  return targets;
}

IndexedFiles IndexView::backlinks(std::string_view path) const {
  if (find(path) == nullptr) return {};
  const std::string name = link_name_key(path);
  IndexedFiles sources = with_term(Field::link_name, name);
  std::erase_if(sources, [&](const IndexedFile* source) {
    return source->path == path || std::ranges::none_of(source->links(), [&](const auto& link) {
             if (link_name_key(link.path) != name) return false;
             const auto resolution = resolve_link(*this, source->path, link.path);
             return resolution && resolution->path == path;
           });
  });
  return sources;
}

std::vector<TagCount> IndexView::tag_counts() const {
  if (dependencies_) dependencies_->on_everything();
  // The spellings of each tag other than its folded form, with their occurrences.
  std::unordered_map<std::string, std::vector<std::pair<std::size_t, std::string_view>>> spellings;
  for (const auto& [spelling, count] : count_tag_terms(*snapshot_, Field::tag_spelling)) {
    spellings[fold_case(spelling)].emplace_back(count.occurrences, spelling);
  }
  std::vector<TagCount> tags;
  for (auto& [folded, count] : count_tag_terms(*snapshot_, Field::tag)) {
    count.name = folded;
    if (const auto others = spellings.find(count.name); others != spellings.end()) {
      std::size_t as_folded = count.occurrences;
      for (const auto& other : others->second) as_folded -= other.first;
      count.name = std::max(std::ranges::max(others->second), {as_folded, folded}).second;
    }
    tags.push_back(std::move(count));
  }
  return tags;
}

IndexedFiles IndexView::with_tag(std::string_view tag) const {
  return with_term(Field::tag, fold_case(tag));
}

IndexedFiles IndexView::with_property(std::string_view key) const {
  return with_term(Field::property, fold_case(key));
}

IndexedFiles IndexView::with_alias(std::string_view alias) const {
  return with_term(Field::alias, fold_case(alias));
}

IndexedFiles IndexView::unread() const {
  return with_term(Field::unread, {});
}

IndexedFiles IndexView::documents(std::string_view stage) const {
  return with_term(Field::document, stage);
}

IndexedFiles IndexView::with_queries() const {
  return with_term(Field::queries, {});
}

IndexedFiles IndexView::with_tasks() const {
  IndexedFiles notes = files();
  std::erase_if(notes,
                [](const IndexedFile* file) { return file->open_tasks + file->done_tasks == 0; });
  return notes;
}

}  // namespace vc::notes
