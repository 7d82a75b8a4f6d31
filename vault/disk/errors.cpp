#include "vault/disk/errors.h"

#include <fmt/format.h>

#include <cerrno>
#include <system_error>

#include "base/limits.h"
#include "base/text/unicode.h"

namespace vc::vault {
namespace {

std::string io_remedy(Errno error) {
  switch (error) {
    case ENOSPC:
    case EDQUOT:
      return "Free some disk space and try again.";
    case EACCES:
    case EPERM:
    case EROFS:
      return "Check the permissions of the file and its folder, and that the disk is writable.";
    case EXDEV:
      return "Both places must be on one file system.";
    default:
      return "Check the disk and try again.";
  }
}

}  // namespace

Error io_error(Errno error, std::string_view action, std::string_view path) {
  Error result(Errc::io_error,
               fmt::format("Could not {} {}: {}.", action, quote(path),
                           std::generic_category().message(error)),
               io_remedy(error));
  if (path.starts_with('/')) return result;
  return std::move(result).with("path", std::string(path));
}

Result<void> io_result(Errno error, std::string_view action, std::string_view path) {
  if (error == 0) return {};
  return io_error(error, action, path);
}

Error read_error(Errno error, std::string_view path, std::size_t max_bytes) {
  if (error == ENOENT) return missing_error("file", path);
  if (error == EISDIR) return folder_error(path);
  if (error != EFBIG) return io_error(error, "read", path);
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
