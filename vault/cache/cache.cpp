#include "vault/cache/cache.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <tuple>
#include <utility>

#include "base/hash.h"
#include "base/text/numbers.h"
#include "base/text/paths.h"
#include "platform/process.h"
#include "vault/disk/root.h"

namespace vc::vault {
namespace {

// An era lasts from one purge to the next. This file names it, and each section's name starts so.
constexpr std::string_view kEraFile = "era";
constexpr std::size_t kEraDigits = 16;

constexpr std::chrono::nanoseconds kLongestDisuse = std::chrono::days(30);
constexpr std::size_t kMostCachedVaults = 64;

// Empty if there is none.
std::string era_in(const VaultRoot& root, const std::string& folder) {
  std::string era;
  const bool is_read = !root.read(join_path(folder, kEraFile), era, kEraDigits).error;
  return is_read && is_hex(era, kEraDigits) ? era : std::string();
}

std::string read_scope_name(const policy::Scopes& scopes) {
  // Where reading is restricted, what may be written may be read too.
  const bool writing_widens = !scopes.read_paths.empty() && !scopes.read_only;
  std::string spelled;
  for (std::vector<std::string> list :
       {scopes.read_paths, scopes.deny_paths, scopes.excluded_folders,
        writing_widens ? scopes.write_paths : std::vector<std::string>()}) {
    std::ranges::sort(list);
    for (const std::string& prefix : list) spelled += fmt::format("{}:{}", prefix.size(), prefix);
    spelled += ';';
  }
  return sha256_hex(spelled).substr(0, kEraDigits);
}

// Gives the time at which the vault's cache was last used.
std::int64_t remove_old_sections(const VaultRoot& root, const std::string& folder,
                                 std::int64_t oldest_ns) {
  std::int64_t used_ns = root.info(folder).value.modified_ns;
  // Listed first, so that no section is of a later era than the one read.
  const std::vector<std::string> names = root.names_in(folder);
  const std::string era = era_in(root, folder);
  for (const std::string& name : names) {
    const std::string path = join_path(folder, name);
    const FileInfo section = root.info(path).value;
    if (!section.is_folder()) continue;
    if (era.empty() || !name.starts_with(era) || section.modified_ns < oldest_ns) {
      std::ignore = root.remove_tree(path);
    } else {
      used_ns = std::max(used_ns, section.modified_ns);
    }
  }
  return used_ns;
}

}  // namespace

Cache::Cache(const VaultRoot& root, std::string folder, const policy::Scopes& scopes,
             bool is_wanted)
    : root_(root),
      folder_(std::move(folder)),
      scope_(read_scope_name(scopes)),
      is_wanted_(is_wanted && !folder_.empty()) {}

bool Cache::make_private_folder(const std::string& path) const {
  std::ignore = root_.make_folder(path, kPrivateFolderMode);
  const auto [found, error] = root_.info(path);
  return !error && found.is_folder() && platform::belongs_to_us(found) && !found.others_may_write();
}

std::string Cache::begin_era() const {
  const std::string file = join_path(folder_, kEraFile);
  const std::string era = platform::random_hex(kEraDigits / 2);
  const std::string draft = join_path(folder_, era);
  // Of two servers that start together, the second takes the first one's.
  const bool is_damaged = !root_.info(file).error && era_in(root_, folder_).empty();
  const bool is_written = !root_.create(draft, era, OpenMode::create_private).error;
  if (!is_written ||
      root_.rename(draft, file, is_damaged ? RenameMode::replace : RenameMode::no_replace)) {
    std::ignore = root_.remove(draft, FileKind::file);
  }
  return era_in(root_, folder_);
}

CacheSection Cache::section(std::string_view feature) const {
  if (!is_wanted_) return {};
  const std::string all_vaults = parent_location(folder_);
  if (root_.make_folders(parent_location(all_vaults), kPrivateFolderMode) ||
      !make_private_folder(all_vaults) || !make_private_folder(folder_)) {
    return {};
  }
  CacheSection section;
  section.era_ = era_in(root_, folder_);
  if (section.era_.empty()) section.era_ = begin_era();
  section.era_file_ = join_path(folder_, kEraFile);
  section.folder_ = join_path(folder_, fmt::format("{}-{}-{}", section.era_, scope_, feature));
  if (section.era_.empty() || !make_private_folder(section.folder_)) return {};
  section.root_ = &root_;

  // A name that comes and goes sets the folder's time.
  const std::string mark = join_path(section.folder_, "used");
  std::ignore = root_.make_folder(mark, kPrivateFolderMode);
  std::ignore = root_.remove(mark, FileKind::folder);
  return section;
}

std::string Cache::program_build() const {
  // In ELF, PE and Mach-O alike, the first page holds the sections' sizes and the linker's stamp.
  std::string first_page(4096, '\0');
  const std::string path = is_wanted_ ? platform::program_path() : "";
  if (path.empty()) return {};
  const auto [program, error] = root_.disk().open_absolute(path, OpenMode::read);
  if (error || root_.disk().read(program, 0, first_page).value == 0) return {};
  return fmt::format("{} {}", sha256_hex(first_page), root_.disk().info(program).value.size);
}

void Cache::purge() const {
  if (folder_.empty() || !root_.info(folder_).value.is_folder()) return;
  // The era ends first, so that whoever is writing now takes their file back. What cannot be
  // removed, as Windows keeps a mapped file, is never read again and goes with a later `tidy`.
  std::ignore = root_.remove(join_path(folder_, kEraFile), FileKind::file);
  for (const std::string& name : root_.names_in(folder_)) {
    if (name != kEraFile) std::ignore = root_.remove_tree(join_path(folder_, name));
  }
  std::ignore = root_.sync_folders({folder_});
}

void Cache::tidy() const {
  if (!is_wanted_) return;
  const std::string all_vaults = parent_location(folder_);
  if (!make_private_folder(all_vaults)) return;
  const std::int64_t oldest_ns = root_.disk().now_ns() - kLongestDisuse.count();
  std::vector<std::pair<std::int64_t, std::string>> by_use;
  for (const FolderEntry& entry : root_.list(all_vaults).value) {
    // The user may have chosen a folder that holds other things too.
    if (entry.kind != FileKind::folder || !is_hex(entry.name, file_name(folder_).size())) continue;
    const std::string folder = join_path(all_vaults, entry.name);
    by_use.emplace_back(remove_old_sections(root_, folder, oldest_ns), folder);
  }
  std::ranges::sort(by_use, std::greater());
  for (std::size_t rank = 0; rank < by_use.size(); ++rank) {
    const auto& [used_ns, folder] = by_use[rank];
    if (used_ns < oldest_ns || rank >= kMostCachedVaults) std::ignore = root_.remove_tree(folder);
  }
}

}  // namespace vc::vault
