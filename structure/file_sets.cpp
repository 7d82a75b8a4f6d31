#include "structure/file_sets.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "base/text/paths.h"
#include "base/text/unicode.h"

namespace vc {

void make_unique_files(IndexedFiles& files) {
  std::ranges::sort(files, {}, &IndexedFile::path);
  files.erase(std::unique(files.begin(), files.end()), files.end());
}

IndexedFiles files_at(const IndexView& view, std::string_view path) {
  const IndexedFile* file = view.find(path);
  return file != nullptr ? IndexedFiles{file} : view.files_under(path);
}

std::vector<std::string_view> paths_of(const IndexedFiles& files) {
  std::vector<std::string_view> paths;
  paths.reserve(files.size());
  for (const IndexedFile* file : files) paths.push_back(file->path);
  return paths;
}

IndexedFiles files_concerned_with(const IndexView& view,
                                  const std::vector<std::string_view>& paths) {
  IndexedFiles files;
  std::unordered_set<std::string_view> asked;
  for (const std::string_view path : paths) {
    if (const IndexedFile* itself = view.find(path)) files.push_back(itself);
    if (!asked.insert(file_name(path)).second) continue;
    const IndexedFiles linking = view.linking_to_name(path);
    files.insert(files.end(), linking.begin(), linking.end());
  }
  make_unique_files(files);
  return files;
}

std::string unread_notice(const IndexedFiles& unread) {
  constexpr std::size_t kNamed = 5;
  std::vector<std::string> names;
  for (const IndexedFile* file : unread) {
    if (names.size() < kNamed) names.push_back(quote(file->path));
  }
  if (unread.size() > kNamed) names.push_back(fmt::format("{} more", unread.size() - kNamed));
  return fmt::format("Not checked, being too large or unreadable: {}.", join(names, ", "));
}

}  // namespace vc
