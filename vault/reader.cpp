#include "vault/reader.h"

#include <algorithm>

#include "base/text/paths.h"

namespace vc::vault {

Result<std::string> VaultReader::read(const policy::ReadPath& path, std::size_t max_bytes) const {
  std::string bytes;
  VC_CHECK(read_into(path, bytes, max_bytes));
  return bytes;
}

Result<std::vector<std::string>> VaultReader::files_under(const policy::ListPath& folder) const {
  std::vector<std::string> files;
  std::vector<policy::ListPath> ahead = {folder};
  while (!ahead.empty()) {
    const policy::ListPath current = std::move(ahead.back());
    ahead.pop_back();
    VC_TRY(const auto entries, list(current));
    for (const FolderEntry& entry : entries) {
      std::string path = join_path(current.relative(), entry.name);
      if (entry.kind == FileKind::file) {
        files.push_back(std::move(path));
      } else if (entry.kind == FileKind::folder) {
        VC_TRY(auto below, gate().known_for_list(path));
        ahead.push_back(std::move(below));
      }
    }
  }
  std::ranges::sort(files);
  return files;
}

std::optional<FileInfo> VaultReader::visible_info(const policy::ListPath& path,
                                                  const FileInfo& info) const {
  if (info.is_folder() || (info.is_file() && gate().can_read(path.relative()))) return info;
  return std::nullopt;
}

std::vector<FolderEntry> VaultReader::visible_entries(const policy::ListPath& folder,
                                                      std::vector<FolderEntry> entries) const {
  std::erase_if(entries, [&](const FolderEntry& entry) {
    const std::string path = join_path(folder.relative(), entry.name);
    if (entry.kind == FileKind::folder) return !gate().can_list(path);
    if (entry.kind == FileKind::file) return !gate().can_read(path);
    const auto target = gate().for_read(path);
    const auto found = target ? stat(*target).value_or(std::nullopt) : std::nullopt;
    return !found || !found->is_file();
  });
  return entries;
}

}  // namespace vc::vault
