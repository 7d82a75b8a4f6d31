#include "platform/process.h"

#include <pwd.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "base/text/codec.h"
#include "base/text/paths.h"

extern "C" char** environ;  // NOLINT(readability-redundant-declaration): not every libc declares it

namespace vc::platform {
namespace {

// A relative value counts as unset, as the XDG specification asks.
std::string xdg_folder(const char* variable, std::string_view under_home) {
  const char* value = std::getenv(variable);
  if (value != nullptr && value[0] == '/') return value;
  const char* home = std::getenv("HOME");
  if (home == nullptr || home[0] != '/') {
    const passwd* user = ::getpwuid(::geteuid());
    home = user != nullptr ? user->pw_dir : "/";
  }
  return join_path(home, under_home);
}

}  // namespace

std::vector<std::string> start_process(int count, char** arguments) {
  std::signal(SIGPIPE, SIG_IGN);
  // A commit syncs once for as many files as it can hold open, and shells often allow only 1,024.
  constexpr rlim_t kWantedHandles = 8192;
  if (rlimit limit{}; ::getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < kWantedHandles) {
    limit.rlim_cur = std::min(limit.rlim_max, kWantedHandles);
    ::setrlimit(RLIMIT_NOFILE, &limit);
  }
  return {arguments + 1, arguments + count};
}

std::string shown_path(const std::string& location) {
  return location;
}

std::string absolute_location(const std::string& path) {
  std::error_code ignored;
  const auto absolute = std::filesystem::absolute(path, ignored);
  const auto resolved = std::filesystem::weakly_canonical(absolute / "x", ignored);
  return (resolved.empty() ? absolute : resolved.parent_path()).string();
}

std::vector<std::string> environment() {
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) entries.emplace_back(*entry);
  return entries;
}

void set_variable(const std::string& name, const std::string& value) {
  ::setenv(name.c_str(), value.c_str(), 1);
}

std::string state_home() {
  return xdg_folder("XDG_STATE_HOME", ".local/state");
}

std::string data_home() {
  return xdg_folder("XDG_DATA_HOME", ".local/share");
}

std::string cache_home() {
  return xdg_folder("XDG_CACHE_HOME", ".cache");
}

bool belongs_to_us(const FileInfo& file) {
  return file.owner == ::geteuid();
}

std::string random_hex(std::size_t count) {
  constexpr std::size_t kLargestDraw = 256;
  std::string bytes(count, '\0');
  for (std::size_t at = 0; at < count; at += kLargestDraw) {
    if (::getentropy(bytes.data() + at, std::min(kLargestDraw, count - at)) != 0) {
      throw std::system_error(errno, std::generic_category(), "getentropy");
    }
  }
  return hex_encode(bytes);
}

}  // namespace vc::platform
