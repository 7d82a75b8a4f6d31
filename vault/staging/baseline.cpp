#include "vault/staging/baseline.h"

#include <algorithm>
#include <atomic>

#include "base/parallel.h"
#include "base/text/paths.h"

namespace vc::vault {

const std::string* Baseline::bytes_ahead(const std::string& location) const {
  if (ahead_ == nullptr) return nullptr;
  const auto found = ahead_->edited.find(location);
  return found == ahead_->edited.end() ? nullptr : &found->second;
}

bool Baseline::is_affected_by(const WritesAhead& writes) const {
  return std::ranges::any_of(writes.edited,
                             [&](const auto& file) { return has_seen(file.first); }) ||
         std::ranges::any_of(writes.created, [&](const std::string& path) {
           return has_seen(path) || folders_.contains(parent_location(path));
         });
}

SystemResult<std::optional<FileInfo>> Baseline::info(const std::string& location) {
  {
    const std::lock_guard lock(mutex_);
    if (const auto seen = files_.find(location); seen != files_.end()) return {seen->second.info};
  }
  File file{.seen_ns = root_.disk().now_ns()};
  const auto found = root_.info(location);
  if (found.error && found.error != failure::missing) return {.error = found.error};
  if (!found.error) file.info = found.value;
  if (const std::string* bytes = bytes_ahead(location); bytes != nullptr && file.info) {
    file.bytes = *bytes;
    file.info->size = bytes->size();
    file.info->modified_ns = file.info->changed_ns = file.seen_ns;
  }
  const std::lock_guard lock(mutex_);
  return {files_.try_emplace(location, std::move(file)).first->second.info};
}

SystemResult<const Baseline::File*> Baseline::read(const std::string& location,
                                                   std::size_t max_bytes) {
  const auto answer = [&](const File& file) -> SystemResult<const File*> {
    if (!file.bytes) return {.error = failure::missing};
    return {.value = &file,
            .error = file.bytes->size() > max_bytes ? failure::too_large : failure::none};
  };
  if (bytes_ahead(location) != nullptr) {
    if (const SystemError error = info(location).error) return {.error = error};
  }
  {
    const std::lock_guard lock(mutex_);
    const auto seen = files_.find(location);
    if (seen != files_.end() && (seen->second.bytes || !seen->second.info)) {
      return answer(seen->second);
    }
  }
  const std::int64_t now = root_.disk().now_ns();
  std::string bytes;
  const auto found = root_.read(location, bytes, max_bytes);
  if (found.error) {
    info(location);
    return {.error = found.error};
  }
  // An earlier look keeps its `info`, so that a change between the two shows as stale.
  const std::lock_guard lock(mutex_);
  File& file = files_.try_emplace(location, File{found.value, {}, now}).first->second;
  if (file.info && !file.bytes) file.bytes = std::move(bytes);
  return answer(file);
}

SystemResult<const std::vector<FolderEntry>*> Baseline::list(const std::string& location) {
  const std::lock_guard lock(mutex_);
  auto seen = folders_.find(location);
  if (seen == folders_.end()) {
    auto entries = root_.list(location);
    if (entries.error) return {.error = entries.error};
    if (ahead_ != nullptr) {
      for (const std::string& path : ahead_->created) {
        if (parent_folder(path) == location)
          entries.value.push_back({std::string(file_name(path))});
      }
    }
    seen = folders_.emplace(location, Folder{std::move(entries.value)}).first;
  }
  return {&seen->second.entries};
}

SystemResult<std::vector<std::string>> Baseline::names_like(const std::string& folder,
                                                            std::string_view name) {
  if (const SystemError error = list(folder).error) return {.error = error};
  const std::lock_guard lock(mutex_);
  Folder& seen = folders_.at(folder);
  if (seen.names_by_key.empty()) {
    for (const FolderEntry& entry : seen.entries) {
      seen.names_by_key.emplace(policy::name_key(entry.name), entry.name);
    }
  }
  std::vector<std::string> names;
  for (auto [match, end] = seen.names_by_key.equal_range(policy::name_key(name)); match != end;
       ++match) {
    names.push_back(match->second);
  }
  return {std::move(names)};
}

bool Baseline::is_current(const std::string& location, const File& seen) const {
  const auto now = root_.info(location);
  if (!seen.info) return now.error == failure::missing;
  if (now.error) return false;
  if (seen.info->is_folder()) return now.value.is_folder();
  if (!same_version(*seen.info, now.value)) return false;
  return !seen.bytes || !may_change_unseen(*seen.info, seen.seen_ns) ||
         root_.holds(location, *seen.bytes).value;
}

// Dot-files come and go with every editor's save, and no plan depends on them.
bool Baseline::is_current(const std::string& location, const Folder& seen) const {
  const auto now = root_.list(location);
  const auto shown = [](std::vector<FolderEntry> entries) {
    std::erase_if(entries,
                  [](const FolderEntry& entry) { return policy::is_hidden_path(entry.name); });
    return entries;
  };
  return !now.error && shown(now.value) == shown(seen.entries);
}

std::optional<std::string> Baseline::find_stale() const {
  for (const auto& [location, folder] : folders_) {
    if (!is_current(location, folder)) return location;
  }
  std::vector<const decltype(files_)::value_type*> files;
  files.reserve(files_.size());
  for (const auto& file : files_) files.push_back(&file);

  constexpr std::size_t kGrain = 256;
  std::atomic<const std::string*> stale = nullptr;
  parallel_for(files.size(), kGrain, [&](std::size_t index, std::size_t /*worker*/) {
    const auto& [location, file] = *files[index];
    if (stale == nullptr && !is_current(location, file)) stale = &location;
  });
  return stale == nullptr ? std::nullopt : std::optional(*stale.load());
}

}  // namespace vc::vault
