#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

namespace vc::vault {

// `automatic` uses the system's change events, and a `stat` sweep where there are none or they
// cannot be trusted (network and FUSE mounts, a Windows drive under WSL).
enum class WatchMode : std::uint8_t { automatic, sweep };

enum class FileEvent : std::uint8_t { added, modified, removed };

struct FileChange {
  std::string path;
  FileEvent event = FileEvent::modified;

  bool operator==(const FileChange&) const = default;
};

class Watcher;

// One consumer's view of what changes in the vault, by anyone's hand, ours included. It speaks only
// of regular files, never of folders, dot-files or symbolic links: a renamed folder arrives as its
// files. It covers names outside the read scope too, so filter with the gate before showing any.
//
// Safe to use from any thread, also during a commit. Must not outlive its `Vault`.
class ChangeFeed {
 public:
  explicit ChangeFeed(Watcher& watcher);
  ChangeFeed(const ChangeFeed&) = delete;
  ChangeFeed& operator=(const ChangeFeed&) = delete;
  ~ChangeFeed();

  // Every file there is now, folder by folder. Later drains are relative to this answer.
  std::vector<std::string> all_files();

  // Each file that changed since the last call, once, in no order. It includes every save that
  // ended before this call began; `modified` may be a false alarm. One system call when quiet.
  std::vector<FileChange> drain();

  // Sleeps until there is something to drain and returns it, or returns nothing once stopped.
  // One thread at a time.
  std::vector<FileChange> wait(const std::stop_token& stop);

  struct Inbox;

 private:
  Watcher* watcher_;
  std::unique_ptr<Inbox> inbox_;
};

}  // namespace vc::vault
