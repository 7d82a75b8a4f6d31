#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/limits.h"
#include "base/result.h"
#include "policy/path_gate.h"
#include "vault/file_info.h"
#include "vault/settings.h"

namespace vc::vault {

class ExtractedTexts;

// Everything that code which only reads is handed. All of it may be called from several threads.
class VaultReader {
 public:
  VaultReader() = default;
  VaultReader(const VaultReader&) = delete;
  VaultReader& operator=(const VaultReader&) = delete;
  virtual ~VaultReader() = default;

  virtual const policy::PathGate& gate() const = 0;
  virtual const Settings& settings() const = 0;
  virtual ExtractedTexts& extracted_texts() const = 0;

  // Puts the file's bytes in `buffer`, reusing its memory. Gives `note_missing`,
  // `path_is_directory`, `limit_exceeded` or `io_error`.
  virtual Result<FileInfo> read_into(const policy::ReadPath& path, std::string& buffer,
                                     std::size_t max_bytes) const = 0;

  // Empty if nothing is there.
  virtual Result<std::optional<FileInfo>> stat(const policy::ListPath& path) const = 0;

  // The files and folders that are readable or lead to something readable, in byte order.
  // A symbolic link is listed, as such, only if it leads to a readable file.
  // Gives `note_missing` unless `folder` is one.
  virtual Result<std::vector<FolderEntry>> list(const policy::ListPath& folder) const = 0;

  Result<std::string> read(const policy::ReadPath& path,
                           std::size_t max_bytes = limits::kNoteBytes) const;

  // The paths of all readable files at any depth, in byte order, without symbolic links.
  Result<std::vector<std::string>> files_under(const policy::ListPath& folder) const;

 protected:
  // These cut what is really there down to what `stat` and `list` may show.
  std::optional<FileInfo> visible_info(const policy::ListPath& path, const FileInfo& info) const;
  std::vector<FolderEntry> visible_entries(const policy::ListPath& folder,
                                           std::vector<FolderEntry> entries) const;
};

}  // namespace vc::vault
