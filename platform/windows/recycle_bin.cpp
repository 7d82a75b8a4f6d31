// A volume's Recycle Bin has a folder for each user. A thing in it is named $R and six characters,
// and the file of the same name with $I says where it came from. Explorer lists and restores those.

#include <fmt/core.h>

#include <algorithm>

#include "base/text/paths.h"
#include "platform/process.h"
#include "platform/trash.h"
#include "platform/windows/file_time.h"
#include "platform/windows/paths.h"
#include "platform/windows/user.h"

namespace vc::platform {
namespace {

std::string recycled_name(std::string_view name) {
  std::string mark = random_hex(3);
  std::ranges::transform(mark, mark.begin(), [](char c) { return c >= 'a' ? c - 'a' + 'A' : c; });
  return fmt::format("$R{}{}", mark, extension(name));
}

// Of a file, or of all in a folder. Explorer shows it, and goes by it when the bin is full.
std::uint64_t size_of_tree(Disk& disk, const std::string& top) {
  std::uint64_t size = 0;
  for (std::vector<std::string> ahead = {top}; !ahead.empty();) {
    const std::string path = std::move(ahead.back());
    ahead.pop_back();
    const auto [file, error] = disk.open_absolute(path, OpenMode::read);
    if (error) continue;
    if (const FileInfo found = disk.info(file).value; found.is_file()) {
      size += found.size;
      continue;
    }
    for (const FolderEntry& entry : disk.list(file).value) {
      if (entry.kind != FileKind::link) ahead.push_back(join_path(path, entry.name));
    }
  }
  return size;
}

template <class Number>
void append_number(std::string& bytes, Number number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

}  // namespace

std::vector<SystemTrash> system_trashes(Disk& disk, const std::string& folder,
                                        const std::string& /*data_home*/) {
  const std::wstring path = verbatim_path(folder);
  std::wstring top(path.size() + 2, L'\0');
  if (::GetVolumePathNameW(path.c_str(), top.data(), static_cast<DWORD>(top.size())) == FALSE ||
      ::GetDriveTypeW(top.c_str()) == DRIVE_REMOTE) {
    return {};
  }
  // Memory sticks have none, and one that we made there would never be shown.
  const std::string volume = location_of(top.c_str());
  const std::string bins = volume + "/$Recycle.Bin";
  if (disk.real_path(bins).error) return {};
  const std::string bin = join_path(bins, user_identifier());
  return {
      {.folder = bin, .items = bin, .notes = bin, .volume = volume, .item_name = recycled_name}};
}

std::string trash_note_path(const std::string& item) {
  const std::string_view name = file_name(item);
  return fmt::format("{}/$I{}", parent_folder(item),
                     name.substr(std::min<std::size_t>(2, name.size())));
}

std::string trash_note_text(const SystemTrash& /*trash*/, const std::string& origin,
                            std::int64_t deleted_ms) {
  constexpr std::uint64_t kFormat = 2;  // since Windows 10
  std::wstring path = widen(shown_path(origin)) + L'\0';
  std::ranges::replace(path, L'/', L'\\');
  std::string bytes;
  append_number(bytes, kFormat);
  append_number(bytes, size_of_tree(*make_native_disk(), origin));
  append_number(bytes, ticks_from(deleted_ms));
  append_number(bytes, static_cast<std::uint32_t>(path.size()));
  for (const wchar_t unit : path) append_number(bytes, unit);
  return bytes;
}

}  // namespace vc::platform
