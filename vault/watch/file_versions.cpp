#include "vault/watch/file_versions.h"

#include <array>
#include <bit>

#include "base/hash.h"
#include "base/text/paths.h"
#include "vault/disk/root.h"

namespace vc::vault {

std::uint64_t version_hash(const FileInfo& info) {
  const std::array<std::uint64_t, 4> fields = {info.inode, info.size,
                                               static_cast<std::uint64_t>(info.modified_ns),
                                               static_cast<std::uint64_t>(info.changed_ns)};
  const auto bytes = std::bit_cast<std::array<char, sizeof(fields)>>(fields);
  return stable_hash({bytes.data(), bytes.size()}) | 1;
}

std::uint64_t FileVersions::of(const std::string& path) {
  if (!folder_ || parent_folder(path) != folder_path_) {
    folder_path_ = parent_folder(path);
    folder_ = root_->place(path).value.folder;
    if (!folder_) return 0;
  }
  const auto [info, error] = root_->disk().info_at({folder_, std::string(file_name(path))});
  return error || !info.is_file() ? 0 : version_hash(info);
}

}  // namespace vc::vault
