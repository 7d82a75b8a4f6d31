#include "vault/survey.h"

#include "base/text/paths.h"

namespace vc::vault {

std::vector<policy::VaultEntry> list_everything(const VaultRoot& root) {
  std::vector<policy::VaultEntry> entries = {{"", true}};
  for (std::size_t next = 0; next < entries.size(); ++next) {
    if (!entries[next].is_folder) continue;
    const std::string folder = entries[next].path;
    const auto listed = root.list(folder);
    for (const FolderEntry& entry : listed.value) {
      if (entry.name.starts_with('.')) continue;
      entries.push_back({join_path(folder, entry.name), entry.kind == FileKind::folder});
    }
  }
  entries.erase(entries.begin());
  return entries;
}

}  // namespace vc::vault
