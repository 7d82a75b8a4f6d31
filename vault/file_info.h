#pragma once

#include <cstdint>
#include <string>

namespace vc {

// `link` and `special` (a pipe, socket or device) never leave the vault layer.
enum class FileKind : std::uint8_t { file, folder, link, special };

struct FileInfo {
  static constexpr std::int64_t kNanosecondsPerMillisecond = 1'000'000;

  FileKind kind = FileKind::file;
  std::uint64_t size = 0;
  std::int64_t created_ns = 0;  // since the epoch; `modified_ns` where the system keeps none
  std::int64_t modified_ns = 0;
  std::int64_t changed_ns = 0;  // of bytes or metadata; no program can set it back
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  std::uint32_t mode = 0;  // permission bits
  std::uint32_t owner = 0;
  std::uint32_t group = 0;

  [[nodiscard]] bool is_file() const { return kind == FileKind::file; }
  [[nodiscard]] bool is_folder() const { return kind == FileKind::folder; }
  [[nodiscard]] std::int64_t created_ms() const { return created_ns / kNanosecondsPerMillisecond; }
  [[nodiscard]] std::int64_t modified_ms() const {
    return modified_ns / kNanosecondsPerMillisecond;
  }
};

struct FolderEntry {
  std::string name;
  FileKind kind = FileKind::file;

  bool operator==(const FolderEntry&) const = default;
};

}  // namespace vc
