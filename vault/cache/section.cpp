#include "vault/cache/section.h"

#include <zlib.h>

#include <array>
#include <chrono>
#include <cstdint>
#include <cstring>
#include <limits>
#include <tuple>

#include "base/hash.h"
#include "base/text/paths.h"
#include "platform/mapped_file.h"
#include "platform/process.h"
#include "vault/disk/root.h"

namespace vc::vault {
namespace {

constexpr std::string_view kUnfinishedSuffix = ".unfinished";

// In this machine's byte order, so that another's file does not match.
struct CacheFileHeader {
  std::array<char, 8> magic{'V', 'C', 'C', 'A', 'C', 'H', 'E', '1'};
  std::uint64_t name_and_format = 0;
  std::uint64_t size = 0;
  std::uint64_t crc = 0;

  bool operator==(const CacheFileHeader&) const = default;
};

CacheFileHeader header_for(std::string_view name, std::string_view format,
                           std::span<const std::string_view> pieces) {
  CacheFileHeader header{.name_and_format = stable_hash(format, stable_hash(name))};
  for (const std::string_view piece : pieces) {
    if (piece.empty()) continue;  // to zlib, a null pointer means "start again"
    header.size += piece.size();
    header.crc = crc32_z(header.crc, reinterpret_cast<const Bytef*>(piece.data()), piece.size());
  }
  return header;
}

CachedBytes checked_content(std::string_view name, std::string_view format, CachedBytes file) {
  CacheFileHeader header;
  if (file.bytes.size() < sizeof header) return {};
  std::memcpy(&header, file.bytes.data(), sizeof header);
  file.bytes.remove_prefix(sizeof header);
  return header == header_for(name, format, {&file.bytes, 1}) ? file : CachedBytes();
}

SystemError write_with_header(const VaultRoot& root, const std::string& path,
                              const CacheFileHeader& header,
                              std::span<const std::string_view> pieces) {
  auto [file, error] = root.create(path, {reinterpret_cast<const char*>(&header), sizeof header},
                                   OpenMode::create_private);
  std::uint64_t offset = sizeof header;
  for (const std::string_view piece : pieces) {
    if (!error) error = root.disk().write(file, offset, piece);
    offset += piece.size();
  }
  return error;
}

}  // namespace

bool CacheSection::is_purged() const {
  return exists() && !root_->holds(era_file_, era_).value;
}

CachedBytes CacheSection::read(const std::string& name, std::string_view format) const {
  constexpr std::uint64_t kWorthMapping = 64 << 10;
  if (!exists()) return {};
  auto [file, error] = root_->open(join_path(folder_, name), OpenMode::read);
  if (error) return {};
  if (root_->disk().info(file).value.size >= kWorthMapping) {
    if (const std::shared_ptr<const platform::MappedFile> mapped = platform::map_file(file)) {
      CachedBytes content = checked_content(name, format, {mapped->bytes(), mapped});
      mapped->release_pages();
      return content;
    }
  }
  const auto copy = std::make_shared<std::string>();
  if (read_whole(root_->disk(), file, *copy, std::numeric_limits<std::uint32_t>::max()).error) {
    return {};
  }
  return checked_content(name, format, {*copy, copy});
}

bool CacheSection::write(const std::string& name, std::string_view format,
                         std::span<const std::string_view> pieces) const {
  if (!exists() || is_purged()) return false;
  const std::string path = join_path(folder_, name);
  const std::string draft = join_path(folder_, platform::random_hex(8).append(kUnfinishedSuffix));
  // Nothing is synced: after a power cut, the checksum tells.
  if (write_with_header(*root_, draft, header_for(name, format, pieces), pieces) ||
      root_->rename(draft, path, RenameMode::replace)) {
    std::ignore = root_->remove(draft, FileKind::file);
    return false;
  }
  // A purge that began meanwhile may have missed this file.
  if (!is_purged()) return true;
  std::ignore = root_->remove_tree(folder_);
  return false;
}

std::vector<std::string> CacheSection::names() const {
  constexpr std::chrono::nanoseconds kLongestWrite = std::chrono::minutes(10);
  std::vector<std::string> names;
  if (!exists()) return names;
  for (std::string& name : root_->names_in(folder_)) {
    if (!name.ends_with(kUnfinishedSuffix)) {
      names.push_back(std::move(name));
    } else if (root_->info(join_path(folder_, name)).value.modified_ns <
               root_->disk().now_ns() - kLongestWrite.count()) {
      remove(name);  // its writer was killed
    }
  }
  return names;
}

void CacheSection::remove(const std::string& name) const {
  if (exists()) std::ignore = root_->remove(join_path(folder_, name), FileKind::file);
}

}  // namespace vc::vault
