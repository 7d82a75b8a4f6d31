#include "vault/commit/trash.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "base/text/codec.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "base/time.h"

namespace vc::vault {
namespace {

// That of the nearest folder which exists.
std::optional<std::uint64_t> device_of(const VaultRoot& root, std::string location) {
  for (;; location = parent_location(location)) {
    const auto folder = root.open(location, OpenMode::folder);
    if (folder.error == ENOENT && location != "/") continue;
    if (folder.error != 0) return std::nullopt;
    const auto found = root.disk().info(folder.value);
    return found.error == 0 ? std::optional(found.value.device) : std::nullopt;
  }
}

bool make_trash(const VaultRoot& root, const std::string& trash) {
  return root.make_folders(trash + "/files", kPrivateFolderMode) == 0 &&
         root.make_folders(trash + "/info", kPrivateFolderMode) == 0;
}

// In a folder that all may write to, someone else may have put a link or a folder there first.
bool make_trash_among_users(const VaultRoot& root, const std::string& trash) {
  if (root.make_folders(trash, kPrivateFolderMode) != 0) return false;
  const FileInfo found = root.info(trash).value;
  return found.is_folder() && found.owner == ::geteuid() && make_trash(root, trash);
}

std::string trash_info_text(const VaultRoot& root, const std::string& path) {
  const std::int64_t now = root.disk().now_ns() / FileInfo::kNanosecondsPerMillisecond;
  return fmt::format("[Trash Info]\nPath={}\nDeletionDate={}\n",
                     percent_encode(join_path(root.real_root(), path), "/"),
                     local_time(now, "%Y-%m-%dT%H:%M:%S"));
}

// Leaves room within a name's 255 bytes for a number and ".trashinfo".
std::string numbered_name(std::string_view name, bool is_folder, std::size_t number) {
  constexpr std::size_t kLongestStem = 200;
  constexpr std::size_t kLongestExtension = 24;
  const bool has_extension = !is_folder && extension(name).size() <= kLongestExtension;
  const std::string_view suffix = has_extension ? extension(name) : "";
  std::size_t stem = name.size() - suffix.size();
  if (stem > kLongestStem) {
    stem = kLongestStem;
    while (stem > 1 && is_utf8_continuation(name[stem])) --stem;
  }
  return fmt::format("{}{}{}", name.substr(0, stem), number == 0 ? "" : fmt::format(" {}", number),
                     suffix);
}

}  // namespace

std::optional<std::string> find_system_trash(const VaultRoot& root, const std::string& data_home) {
  if (!data_home.starts_with('/')) return std::nullopt;
  const std::string home = data_home + "/Trash";
  const auto device = device_of(root, root.real_root());
  const auto home_device = device_of(root, home);
  if (!device || !home_device) return std::nullopt;
  if (device == home_device) return make_trash(root, home) ? std::optional(home) : std::nullopt;
  std::string top = root.real_root();
  while (top != "/" && device_of(root, parent_location(top)) == device) top = parent_location(top);
  if (top == "/") top.clear();

  const FileInfo shared = root.info(top + "/.Trash").value;
  if (shared.is_folder() && (shared.mode & S_ISVTX) != 0) {
    std::string trash = fmt::format("{}/.Trash/{}", top, ::geteuid());
    if (make_trash_among_users(root, trash)) return trash;
  }
  const std::string trash = fmt::format("{}/.Trash-{}", top, ::geteuid());
  return make_trash_among_users(root, trash) ? std::optional(trash) : std::nullopt;
}

std::string trash_info_location(const std::string& item) {
  if (!item.starts_with('/')) return {};
  return fmt::format("{}/info/{}.trashinfo", parent_folder(parent_folder(item)), file_name(item));
}

bool TrashNames::is_free(const std::string& item) const {
  return !given_keys_.contains(policy::name_key(item)) && root_.info(item).error != 0 &&
         (!system_trash_ || root_.info(trash_info_location(item)).error != 0);
}

void TrashNames::assign(Step& step) {
  const std::string folder = system_trash_ ? *system_trash_ + "/files" : std::string(kLocalTrash);
  const std::string name(file_name(step.from));
  do {
    step.to = join_path(folder, numbered_name(name, step.is_folder, next_number_[name]++));
  } while (!is_free(step.to));
  given_keys_.insert(policy::name_key(step.to));
  if (system_trash_) step.content = trash_info_text(root_, step.from);
}

}  // namespace vc::vault
