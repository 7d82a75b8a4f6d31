#include "platform/windows/paths.h"

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "platform/disk.h"
#include "platform/process.h"

namespace vc::platform {
namespace {

constexpr std::string_view kShares = "/UNC:/";

bool is_on_drive(std::string_view location) {
  return location.size() >= 3 && location[0] == '/' && is_ascii_letter(location[1]) &&
         location[2] == ':';
}

}  // namespace

std::string shown_path(const std::string& location) {
  if (location.starts_with(kShares)) return "//" + location.substr(kShares.size());
  if (!is_on_drive(location)) return location;
  return location.substr(1) + (location.size() == 3 ? "/" : "");
}

std::string location_of(std::wstring_view path) {
  std::string text = narrow(path);
  std::ranges::replace(text, '\\', '/');
  while (text.ends_with('/')) text.pop_back();
  if (text.starts_with("//?/") || text.starts_with("/?\?/") || text.starts_with("//./")) {
    text.erase(0, 4);
    if (text.starts_with("UNC/")) text.replace(0, 3, "/");
  }
  if (text.starts_with("//")) return std::string(kShares) + text.substr(2);
  if (text.size() >= 2 && text[1] == ':' && text[0] >= 'a') text[0] -= 'a' - 'A';
  return "/" + text;
}

std::string location_of(const Handle& file) {
  const std::wstring path = fetch_text([&](wchar_t* text, DWORD size) {
    return ::GetFinalPathNameByHandleW(raw(file), text, size, FILE_NAME_NORMALIZED);
  });
  return path.empty() ? "" : location_of(path);
}

std::wstring verbatim_path(const std::string& path) {
  std::string location = path;
  if (!is_on_drive(path) && !path.starts_with(kShares)) {
    const std::wstring full = fetch_text([given = widen(path)](wchar_t* text, DWORD size) {
      return ::GetFullPathNameW(given.c_str(), size, text, nullptr);
    });
    if (full.empty()) return {};
    location = location_of(full);
  }
  if (location.starts_with(kShares)) location.replace(0, kShares.size(), "/UNC/");
  if (location.size() == 3) location += '/';  // or it would be the volume, and not its top folder
  std::ranges::replace(location, '/', '\\');
  return L"\\\\?" + widen(location);
}

std::string absolute_location(const std::string& path) {
  std::string whole = location_of(verbatim_path(path));
  const auto disk = make_native_disk();
  for (std::string_view start = whole; !start.empty(); start = parent_folder(start)) {
    const auto real = disk->real_path(std::string(start));
    if (!real.error) return real.value + whole.substr(start.size());
  }
  return whole;
}

}  // namespace vc::platform
