#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "platform/bell.h"

namespace vc::platform {

// The system's change notifications, folder by folder. Only `wait` may be used by several
// threads at once.
class FolderEvents {
 public:
  enum class WatchId : std::int32_t {};
  using Visit = std::function<void(WatchId watch, std::string_view name, bool is_folder)>;

  FolderEvents() = default;
  FolderEvents(const FolderEvents&) = delete;
  FolderEvents& operator=(const FolderEvents&) = delete;
  virtual ~FolderEvents() = default;

  // Nothing once out of watches, or for a folder whose events cannot be trusted. A folder that is
  // watched already gives the same id.
  virtual std::optional<WatchId> watch(const std::string& absolute_path) = 0;
  virtual void unwatch(WatchId watch) = 0;

  // Visits every name to which something has happened, without waiting. False if some were lost,
  // or if a file system was mounted or unmounted beneath the root.
  virtual bool read(const Visit& visit) = 0;

  // Sleeps until there may be something to read, or the bell rings.
  virtual void wait(const Bell& bell, Timeout timeout) const = 0;
};

// For `root` and the folders beneath it. Null where the system has none to give.
std::unique_ptr<FolderEvents> make_native_events(const std::string& root);

}  // namespace vc::platform
