#include "vault/disk/disk_reader.h"

#include "vault/disk/errors.h"

namespace vc::vault {

Result<FileInfo> DiskReader::read_into(const policy::ReadPath& path, std::string& buffer,
                                       std::size_t max_bytes) const {
  const auto found = root_.read(path.relative(), buffer, max_bytes);
  if (found.error) return read_error(found.error, path.relative(), max_bytes);
  return found.value;
}

Result<std::optional<FileInfo>> DiskReader::stat(const policy::ListPath& path) const {
  const auto found = root_.info(path.relative());
  if (found.error == failure::missing) return std::nullopt;
  VC_CHECK(io_result(found.error, "look at", path.relative()));
  return visible_info(path, found.value);
}

Result<std::vector<FolderEntry>> DiskReader::list(const policy::ListPath& folder) const {
  auto entries = root_.list(folder.relative());
  if (entries.error == failure::missing) return missing_error("folder", folder.relative());
  VC_CHECK(io_result(entries.error, "list", folder.relative()));
  return visible_entries(folder, std::move(entries.value));
}

}  // namespace vc::vault
