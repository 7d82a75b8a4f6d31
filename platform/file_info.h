#pragma once

#include <cstdint>
#include <string>

namespace vc::platform {

// A `special` file (a pipe, socket or device) is never shown outside the vault layer.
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
  std::uint32_t links = 1;  // how many names it has
  std::uint32_t mode = 0;   // permission bits, as POSIX numbers them
  std::uint32_t owner = 0;
  std::uint32_t group = 0;

  bool is_file() const { return kind == FileKind::file; }
  bool is_folder() const { return kind == FileKind::folder; }
  bool is_read_only() const { return (mode & 0222U) == 0; }
  bool owner_may_write() const { return (mode & 0200U) != 0; }
  bool others_may_write() const { return (mode & 0022U) != 0; }
  bool anyone_may_read() const { return (mode & 0004U) != 0; }
  std::int64_t created_ms() const { return created_ns / kNanosecondsPerMillisecond; }
  std::int64_t modified_ms() const { return modified_ns / kNanosecondsPerMillisecond; }
};

// Whether two looks at a file show no sign of a change between them.
inline bool same_version(const FileInfo& a, const FileInfo& b) {
  return a.kind == b.kind && a.inode == b.inode && a.size == b.size &&
         a.modified_ns == b.modified_ns && a.changed_ns == b.changed_ns;
}

// File times tick coarsely, so a second save soon after a look may leave them as they were.
inline bool may_change_unseen(const FileInfo& file, std::int64_t looked_at_ns) {
  constexpr std::int64_t kFineTick = 30'000'000;
  constexpr std::int64_t kCoarseTick = 2'100'000'000;  // FAT, and others with round times
  const std::int64_t tick = file.changed_ns % 10'000'000 == 0 ? kCoarseTick : kFineTick;
  return file.changed_ns > looked_at_ns - tick;
}

struct FolderEntry {
  std::string name;
  FileKind kind = FileKind::file;

  bool operator==(const FolderEntry&) const = default;
};

}  // namespace vc::platform
