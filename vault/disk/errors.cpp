#include "vault/disk/errors.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "base/text/unicode.h"
#include "platform/process.h"
#include "vault/disk/root.h"

namespace vc::vault {
namespace {

std::string io_remedy(SystemError error) {
  if (error == failure::no_space) return "Free some disk space and try again.";
  if (error == failure::denied || error == failure::not_permitted || error == failure::read_only) {
    return "Check the permissions of the file and its folder, and that the disk is writable.";
  }
  if (error == SystemError(std::errc::device_or_resource_busy)) {
    return "Another program, such as a sync client or a virus scanner, has it open. Try again once "
           "that has finished, or close it.";
  }
  if (error == failure::other_device) return "Both places must be on one file system.";
  return "Check the disk and try again.";
}

}  // namespace

Error io_error(SystemError error, std::string_view action, std::string_view path) {
  const std::string shown = platform::shown_path(std::string(path));
  Error result(Errc::io_error,
               fmt::format("Could not {} {}: {}.", action, quote(shown), error.message()),
               io_remedy(error));
  if (path.starts_with('/')) return result;
  return std::move(result).with("path", std::string(path));
}

Result<void> io_result(SystemError error, std::string_view action, std::string_view path) {
  if (!error) return {};
  return io_error(error, action, path);
}

Error read_error(SystemError error, std::string_view path, std::size_t max_bytes) {
  if (error == failure::missing) return missing_error("file", path);
  if (error == failure::is_folder) return folder_error(path);
  if (error != failure::too_large) return io_error(error, "read", path);
  const std::string limit = max_bytes % limits::kMiB == 0
                                ? fmt::format("{} MiB", max_bytes / limits::kMiB)
                                : fmt::format("{} bytes", max_bytes);
  return limit_error(fmt::format("The file {}", quote(path)), limit,
                     "Split it with another program. It can still be moved or deleted.")
      .with("path", std::string(path));
}

Error missing_error(std::string_view noun, std::string_view path) {
  return Error(Errc::note_missing, fmt::format("There is no {} at {}.", noun, quote(path)),
               "Check the spelling and the extension, or list the folder to find the exact path.")
      .with("path", std::string(path));
}

Error folder_error(std::string_view path) {
  return Error(Errc::path_is_directory, fmt::format("{} is a folder, not a file.", quote(path)),
               "Give the path of a file, with its extension.")
      .with("path", std::string(path));
}

Error stale_error(std::string_view path) {
  Error error(
      Errc::conflict,
      fmt::format("Another program kept changing {} during the call, so nothing was written.",
                  path.empty() ? "the vault" : quote(path)),
      "Try again once it has finished.");
  if (path.empty()) return error;
  return std::move(error).with("path", std::string(path));
}

}  // namespace vc::vault
