#include <sys/mount.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <condition_variable>
#include <filesystem>

#include "base/text/paths.h"
#include "platform/macos/event_stream.h"
#include "platform/posix/descriptor.h"
#include "platform/posix/wait.h"
#include "platform/process.h"
#include "platform/reported_changes.h"

namespace vc::platform {
namespace {

// FSEvents tells of a change some time after it, and a search must see what was saved before it.
// So `read` makes a change of its own, outside the vault, and waits to hear of that.
class TreeEvents final : public FolderEvents {
 public:
  TreeEvents(const std::string& root, std::string marks)
      : marks_(std::move(marks)),
        changes_(root),
        stream_(listen_to_trees({root, marks_}, [this](std::string_view path, TreeEvent event) {
          hear(path, event);
        })) {}
  ~TreeEvents() override { ::rmdir(marks_.c_str()); }

  bool works() const { return stream_ && news_.works(); }

  std::optional<WatchId> watch(const std::string& absolute_path) override {
    struct statfs volume{};
    // What another machine changes makes no event.
    if (::statfs(absolute_path.c_str(), &volume) != 0 || (volume.f_flags & MNT_LOCAL) == 0)
      return std::nullopt;
    return changes_.watch(absolute_path);
  }

  void unwatch(WatchId watch) override { changes_.unwatch(watch); }

  bool read(const Visit& visit) override {
    if (!catch_up()) changes_.report_loss();
    news_.silence();
    return changes_.take(visit);
  }

  void wait(const Bell& bell, Timeout timeout) const override {
    std::array<pollfd, 2> sources = {
        {{descriptor_of(news_.handle()), POLLIN, 0}, {descriptor_of(bell.handle()), POLLIN, 0}}};
    wait_for_any(sources, timeout);
  }

 private:
  void hear(std::string_view path, TreeEvent event) {
    if (event == TreeEvent::loss) {
      changes_.report_loss();
    } else if (is_within(path, marks_)) {
      const std::scoped_lock lock(mutex_);
      last_mark_ = path;
      heard_mark_.notify_all();
      return;
    } else {
      changes_.report(path, event == TreeEvent::folder);
    }
    news_.ring();
  }

  bool catch_up() {
    constexpr std::chrono::milliseconds kLongestWait{250};
    const std::string mark = join_path(marks_, random_hex(8));
    if (::mkdir(mark.c_str(), S_IRWXU) != 0) return false;
    ::rmdir(mark.c_str());
    std::unique_lock lock(mutex_);
    return heard_mark_.wait_for(lock, kLongestWait, [&] { return last_mark_ == mark; });
  }

  std::string marks_;
  ReportedChanges changes_;
  Bell news_;
  std::mutex mutex_;
  std::condition_variable heard_mark_;
  std::string last_mark_;
  std::shared_ptr<void> stream_;  // last, since it calls on all the above
};

}  // namespace

std::unique_ptr<FolderEvents> make_native_events(const std::string& root) {
  namespace fs = std::filesystem;
  std::error_code error;
  std::string marks = fs::canonical(fs::temp_directory_path(error), error) / "vaultcarver.XXXXXX";
  if (error || ::mkdtemp(marks.data()) == nullptr) return nullptr;
  auto events = std::make_unique<TreeEvents>(root, std::move(marks));
  if (!events->works()) return nullptr;
  return events;
}

}  // namespace vc::platform
