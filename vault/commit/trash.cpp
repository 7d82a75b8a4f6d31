#include "vault/commit/trash.h"

#include <fmt/format.h>

#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "platform/process.h"

namespace vc::vault {
namespace {

bool make_trash(const VaultRoot& root, const platform::SystemTrash& trash) {
  // In a folder that all may write to, someone else may have put a link or a folder there first.
  if (!trash.volume.empty()) {
    if (root.make_folders(trash.folder, kPrivateFolderMode)) return false;
    const FileInfo found = root.info(trash.folder).value;
    if (!found.is_folder() || !platform::belongs_to_us(found)) return false;
  }
  return !root.make_folders(trash.items, kPrivateFolderMode) &&
         !root.make_folders(trash.notes, kPrivateFolderMode);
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

std::optional<platform::SystemTrash> find_system_trash(const VaultRoot& root,
                                                       const std::string& data_home) {
  for (const auto& trash : platform::system_trashes(root.disk(), root.real_root(), data_home)) {
    if (make_trash(root, trash)) return trash;
  }
  return std::nullopt;
}

std::string trash_info_location(const std::string& item) {
  return item.starts_with('/') ? platform::trash_note_path(item) : "";
}

bool TrashNames::is_free(const std::string& item) const {
  return !given_keys_.contains(policy::name_key(item)) && root_.info(item).error &&
         (!system_trash_ || root_.info(trash_info_location(item)).error);
}

void TrashNames::assign(Step& step) {
  const std::string folder = system_trash_ ? system_trash_->items : std::string(kLocalTrash);
  const std::string name(file_name(step.from));
  do {
    const std::string item = numbered_name(name, step.is_folder, next_number_[name]++);
    const bool is_renamed = system_trash_ && system_trash_->item_name != nullptr;
    step.to = join_path(folder, is_renamed ? system_trash_->item_name(item) : item);
  } while (!is_free(step.to));
  given_keys_.insert(policy::name_key(step.to));
  if (!system_trash_) return;
  step.content =
      platform::trash_note_text(*system_trash_, join_path(root_.real_root(), step.from),
                                root_.disk().now_ns() / FileInfo::kNanosecondsPerMillisecond);
}

}  // namespace vc::vault
