#include "structure/file_sets.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "base/text/paths.h"
#include "base/text/unicode.h"

namespace vc::structure {

void make_unique_files(notes::IndexedFiles& files) {
  std::ranges::sort(files, {}, &notes::IndexedFile::path);
  files.erase(std::unique(files.begin(), files.end()), files.end());
}

notes::IndexedFiles files_at(const notes::IndexView& view, std::string_view path) {
  const notes::IndexedFile* file = view.find(path);
  return file != nullptr ? notes::IndexedFiles{file} : view.files_under(path);
}

std::vector<std::string_view> paths_of(const notes::IndexedFiles& files) {
  std::vector<std::string_view> paths;
  paths.reserve(files.size());
  for (const notes::IndexedFile* file : files) paths.push_back(file->path);
  return paths;
}

notes::IndexedFiles files_concerned_with(const notes::IndexView& view,
                                         const std::vector<std::string_view>& paths) {
  notes::IndexedFiles files;
  std::unordered_set<std::string_view> asked;
  for (const std::string_view path : paths) {
    if (const notes::IndexedFile* itself = view.find(path)) files.push_back(itself);
    if (!asked.insert(file_name(path)).second) continue;
    const notes::IndexedFiles linking = view.linking_to_name(path);
    files.insert(files.end(), linking.begin(), linking.end());
  }
  make_unique_files(files);
  return files;
}

std::string unread_notice(const notes::IndexedFiles& unread) {
  constexpr std::size_t kNamed = 5;
  std::vector<std::string> names;
  for (const notes::IndexedFile* file : unread) {
    if (names.size() < kNamed) names.push_back(quote(file->path));
  }
  if (unread.size() > kNamed) names.push_back(fmt::format("{} more", unread.size() - kNamed));
  return fmt::format("Not checked, being too large or unreadable: {}.", join(names, ", "));
}

}  // namespace vc::structure
