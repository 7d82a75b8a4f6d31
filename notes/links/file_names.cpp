#include "notes/links/file_names.h"

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/links/resolver.h"

namespace vc::notes {

std::string link_name_key(std::string_view path) {
  while (path.ends_with('/')) path.remove_suffix(1);
  std::string key = policy::name_key(file_name(path));
  // All of them go, because [[a.md]] reaches "a.md.md" where there is no "a.md".
  while (key.ends_with(kImpliedExtension)) key.resize(key.size() - kImpliedExtension.size());
  return key;
}

FileNameList::FileNameList(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) add(path);
}

void FileNameList::add(std::string_view path) {
  const auto [entry, is_new] = keys_.emplace(path, policy::name_key(path));
  if (!is_new) return;
  by_name_[std::string(file_name(entry->second))].push_back({entry->first, entry->second});
}

std::vector<FileName> FileNameList::named(std::string_view key) const {
  const auto found = by_name_.find(std::string(key));
  return found == by_name_.end() ? std::vector<FileName>() : found->second;
}

std::vector<FileName> ChangedFileNames::named(std::string_view key) const {
  std::vector<FileName> files = added_.named(key);
  for (const FileName& file : base_.named(key)) {
    if (!removed_.contains(file.path) && !added_.contains(file.path)) files.push_back(file);
  }
  return files;
}

}  // namespace vc::notes
