#include "query/overview.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "query/frontmatter.h"
#include "query/link_targets.h"
#include "query/table.h"

namespace vc::query {
namespace {

using Tally = std::unordered_map<std::string_view, std::size_t>;

bool is_larger(const NamedCount& a, const NamedCount& b) {
  return std::tie(b.count, a.name) < std::tie(a.count, b.name);
}

std::vector<NamedCount> ranked(const Tally& tally) {
  std::vector<NamedCount> all;
  all.reserve(tally.size());
  for (const auto& [name, count] : tally) all.push_back({std::string(name), count});
  std::ranges::sort(all, is_larger);
  return all;
}

// Names that differ only in case count as the commonest of them.
std::vector<NamedCount> ranked_without_case(const Tally& tally) {
  std::vector<NamedCount> merged;
  std::unordered_map<std::string, std::size_t> positions;
  for (NamedCount& each : ranked(tally)) {
    const auto [entry, is_new] = positions.try_emplace(fold_case(each.name), merged.size());
    if (is_new) {
      merged.push_back(std::move(each));
    } else {
      merged[entry->second].count += each.count;
    }
  }
  std::ranges::sort(merged, is_larger);
  return merged;
}

// Calls `visit` with "a", "a/b" and "a/b/c" for "a/b/c", to a sane depth.
template <typename Visit>
void for_each_level(std::string_view path, Visit visit) {
  constexpr int kMostLevels = 32;
  std::size_t end = 0;
  for (int level = 0; level < kMostLevels && end < path.size(); ++level) {
    end = path.find('/', end + 1);
    visit(path.substr(0, end));
  }
}

std::string_view type_of(const Value& value) {
  if (value.is(Kind::boolean)) return "checkbox";
  if (value.is(Kind::number)) return "number";
  if (value.is(Kind::list)) return "list";
  if (value.is(Kind::object)) return "object";
  const auto date = parse_date(value.as_text());
  if (!date) return "text";
  return date->has_time ? "datetime" : "date";
}

class PropertyTally {
 public:
  void add(std::string_view key, const Value& value) {
    ++spellings_[key];
    if (value.is_null()) return;
    ++types_[type_of(value)];
    if (!value.is(Kind::list)) return add_value(value);
    for (const Value& item : value.as_list()) add_value(item);
  }

  PropertyUse use() const {
    constexpr std::size_t kShownValues = 8;
    const NamedCount name = ranked_without_case(spellings_).front();
    PropertyUse use{name.name, "text", name.count};
    if (!types_.empty()) use.type = types_.find(ranked(types_).front().name)->first;
    if (values_.size() > kFewValues) return use;
    std::vector<NamedCount> common;
    common.reserve(values_.size());
    for (const auto& [text, seen] : values_) common.push_back({text, seen.second});
    std::ranges::sort(common, is_larger);
    common.resize(std::min(common.size(), kShownValues));
    for (const NamedCount& each : common) use.values.push_back(values_.at(each.name).first);
    return use;
  }

 private:
  static constexpr std::size_t kFewValues = 20;

  void add_value(const Value& value) {
    constexpr std::size_t kLongestValue = 80;
    if (values_.size() > kFewValues || value.weight() > kLongestValue) return;
    if (std::string text = plain_text(value); !text.empty()) {
      ++values_.try_emplace(std::move(text), value, 0).first->second.second;
    }
  }

  Tally spellings_;
  Tally types_;
  std::unordered_map<std::string, std::pair<Value, std::size_t>> values_;
};

std::vector<PropertyUse> properties_of(const notes::IndexedFiles& files) {
  std::unordered_map<std::string, PropertyTally> tallies;
  for (const notes::IndexedFile* file : files) {
    for (notes::PropertyCursor at(file->facts); !at.done(); at.to_next_key()) {
      tallies[fold_case(at.text())].add(at.text(), property_value(at, *file, keep_text));
    }
  }
  std::vector<PropertyUse> uses;
  uses.reserve(tallies.size());
  for (const auto& entry : tallies) uses.push_back(entry.second.use());
  std::ranges::sort(uses, [](const PropertyUse& a, const PropertyUse& b) {
    return std::tie(b.count, a.name) < std::tie(a.count, b.name);
  });
  return uses;
}

std::string_view counted_as(const notes::IndexedFile& file) {
  if (file.type == notes::FileType::note) return "notes";
  if (file.type == notes::FileType::canvas) return "canvases";
  return file.type == notes::FileType::base ? "bases" : "attachments";
}

bool is_newer(const notes::IndexedFile* a, const notes::IndexedFile* b) {
  return std::tie(b->modified_ns, a->path) < std::tie(a->modified_ns, b->path);
}

}  // namespace

Overview overview_of(const notes::IndexView& index, std::string_view folder, std::size_t most) {
  Overview overview;
  auto& counts = overview.counts;
  for (const char* name : {"files", "notes", "canvases", "bases", "attachments", "drawings",
                           "openTasks", "doneTasks"}) {
    counts[name] = 0;
  }
  Tally folders;
  Tally tags;
  Tally hubs;
  LinkTargets links(index);
  notes::IndexedFiles shown;
  for (const notes::IndexedFile* file : index.files_under(folder)) {
    const bool is_note = file->type == notes::FileType::note;
    ++counts["files"];
    ++counts[counted_as(*file)];
    counts["drawings"] += file->is_drawing ? 1 : 0;
    counts["openTasks"] += file->open_tasks;
    counts["doneTasks"] += file->done_tasks;
    for_each_level(parent_folder(file->path), [&](std::string_view level) {
      if (level.size() > folder.size()) folders[level] += is_note ? 1 : 0;
    });
    if (file->excluded) continue;
    if (file->type == notes::FileType::base) overview.bases.push_back(file);
    if (!is_note) continue;
    shown.push_back(file);
    for (const notes::IndexedTag& tag : file->tags()) {
      for_each_level(tag.name, [&](std::string_view level) { ++tags[level]; });
    }
    if (const std::size_t sources = links.backlinks(*file).size()) hubs[file->path] = sources;
  }
  overview.folders = ranked(folders);
  overview.tags = ranked_without_case(tags);
  overview.properties = properties_of(shown);
  overview.hubs = ranked(hubs);
  overview.hubs.resize(std::min(most, hubs.size()));
  overview.recent.resize(std::min(most, shown.size()));
  std::ranges::partial_sort_copy(shown, overview.recent, is_newer);
  std::ranges::sort(overview.bases, is_newer);
  counts["folders"] = overview.folders.size();
  counts["tags"] = overview.tags.size();
  counts["properties"] = overview.properties.size();
  return overview;
}

}  // namespace vc::query
