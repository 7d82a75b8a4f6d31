#include "query/link_targets.h"

#include "base/text/paths.h"
#include "notes/links/resolver.h"

namespace vc::query {

LinkTargets::Target LinkTargets::look_up(std::string_view from, std::string_view path,
                                         std::string_view key) {
  // A query can make up names without end.
  constexpr std::size_t kMostRemembered = 500'000;
  constexpr std::size_t kLongestRemembered = 300;
  if (const auto known = targets_.find(key); known != targets_.end()) return known->second;
  const auto found = notes::resolve_link(index_, from, path);
  const Target target{found ? index_.find(found->path) : nullptr,
                      notes::is_relative_link(path) || (found && found->ambiguous)};
  if (keys_.size() < kMostRemembered && key.size() <= kLongestRemembered) {
    targets_.emplace(keys_.emplace_back(key), target);
  }
  return target;
}

const notes::IndexedFile* LinkTargets::resolve(std::string_view from, std::string_view path) {
  if (path.empty()) return index_.find(from);
  const Target anywhere = look_up(from, path, path);
  if (!anywhere.depends_on_folder) return anywhere.file;
  return look_up(from, path, (std::string(parent_folder(from)) += '\0').append(path)).file;
}

const notes::IndexedFiles& LinkTargets::backlinks(const notes::IndexedFile& file) {
  constexpr std::size_t kMostAskedSingly = 128;
  if (!has_all_backlinks_ && backlinks_.size() == kMostAskedSingly) follow_all_links();
  const auto [entry, is_new] = backlinks_.try_emplace(&file);
  if (is_new && !has_all_backlinks_) entry->second = index_.backlinks(file.path);
  return entry->second;
}

void LinkTargets::follow_all_links() {
  has_all_backlinks_ = true;
  for (auto& entry : backlinks_) entry.second.clear();
  for (const notes::IndexedFile* source : index_.files()) {
    for (const notes::IndexedLink& link : source->links()) {
      const notes::IndexedFile* target = resolve(source->path, link.path);
      if (target == nullptr || target == source) continue;
      notes::IndexedFiles& sources = backlinks_[target];
      if (sources.empty() || sources.back() != source) sources.push_back(source);
    }
  }
}

}  // namespace vc::query
