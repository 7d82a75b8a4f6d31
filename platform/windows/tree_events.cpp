#include <array>
#include <cstddef>
#include <unordered_map>
#include <vector>

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "platform/folder_events.h"
#include "platform/process.h"
#include "platform/reported_changes.h"
#include "platform/windows/names.h"
#include "platform/windows/paths.h"

namespace vc::platform {
namespace {

// One request covers the whole tree, and a watch is only a folder's path in it: a handle on each
// folder would keep people from renaming those above.
class TreeEvents final : public FolderEvents {
 public:
  TreeEvents(Handle folder, std::string root) : folder_(std::move(folder)), root_(std::move(root)) {
    ask();
  }

  ~TreeEvents() override {
    if (!is_asking_) return;
    ::CancelIoEx(raw(folder_), &request_);
    std::ignore = take_answer(INFINITE);  // until then the system may write to the buffer
  }

  bool works() const { return is_asking_; }

  std::optional<WatchId> watch(const std::string& absolute_path) override {
    if (!is_asking_) return std::nullopt;
    return changes_.watch(absolute_path);
  }

  void unwatch(WatchId watch) override { changes_.unwatch(watch); }

  bool read(const Visit& visit) override {
    bool was_quiet = true;
    while (is_asking_) {
      const std::optional<DWORD> size = take_answer(0);
      if (!size) break;
      was_quiet = false;
      *size == 0 ? changes_.report_loss() : report_answer();
      ask();  // answered at once if more has happened meanwhile
    }
    if (was_quiet) departed_.clear();
    return changes_.take(visit) && is_asking_;
  }

  void wait(const Bell& bell, Timeout timeout) const override {
    const std::array sources = {raw(answered_.handle()), raw(bell.handle())};
    ::WaitForMultipleObjects(bell.works() ? 2 : 1, sources.data(), FALSE, milliseconds_of(timeout));
  }

 private:
  void ask() {
    constexpr DWORD kChanges = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME |
                               FILE_NOTIFY_CHANGE_ATTRIBUTES | FILE_NOTIFY_CHANGE_SIZE |
                               FILE_NOTIFY_CHANGE_LAST_WRITE | FILE_NOTIFY_CHANGE_CREATION;
    answered_.silence();
    request_ = {};
    request_.hEvent = raw(answered_.handle());
    is_asking_ = port_.is_open() && answered_.works() &&
                 ::ReadDirectoryChangesW(raw(folder_), buffer_.data(),
                                         static_cast<DWORD>(buffer_.size() * sizeof(DWORD)), TRUE,
                                         kChanges, nullptr, &request_, nullptr) != FALSE;
  }

  // Its size, which is zero if changes were lost; or nothing, if there is no answer yet.
  std::optional<DWORD> take_answer(DWORD wait_ms) {
    DWORD size = 0;
    ULONG_PTR key = 0;
    OVERLAPPED* request = nullptr;
    const BOOL succeeded = ::GetQueuedCompletionStatus(raw(port_), &size, &key, &request, wait_ms);
    if (request == nullptr) return std::nullopt;
    return succeeded != FALSE ? size : 0;
  }

  void report_answer() {
    const auto* next = reinterpret_cast<const std::byte*>(buffer_.data());
    for (DWORD step = 1; step != 0; next += step) {
      const auto& event = *reinterpret_cast<const FILE_NOTIFY_INFORMATION*>(next);
      step = event.NextEntryOffset;
      const std::string path =
          replace_all(narrow({event.FileName, event.FileNameLength / sizeof(wchar_t)}), "\\", "/");
      if (!report_event(path, event.Action)) changes_.report_loss();
    }
  }

  // False if only a listing can tell what has happened.
  bool report_event(const std::string& path, DWORD action) {
    if (path.starts_with('.') || contains(path, "/.")) return true;
    if (may_hold_short_name(path)) return false;
    // Windows does not tell whether a name that came or went is a folder's.
    changes_.report(join_path(root_, path), action != FILE_ACTION_MODIFIED);
    // After a change of case the old name still finds the file, and would seem to be a second one.
    if (action == FILE_ACTION_REMOVED || action == FILE_ACTION_RENAMED_OLD_NAME) {
      departed_[fold_case(path)] = path;
      return true;
    }
    const auto earlier = departed_.find(fold_case(path));
    return earlier == departed_.end() || earlier->second == path;
  }

  // An event may name a file as the program that opened it did.
  static bool may_hold_short_name(std::string_view path) {
    for (std::size_t tilde = path.find('~'); tilde < path.size() - 1;
         tilde = path.find('~', tilde + 1)) {
      if (is_digit(path[tilde + 1])) return true;
    }
    return false;
  }

  Handle folder_;
  std::string root_;
  // Without a port, a request would be cancelled when the thread that made it ends.
  Handle port_ = adopt(::CreateIoCompletionPort(raw(folder_), nullptr, 0, MAXLONG));
  Bell answered_;
  OVERLAPPED request_{};
  std::vector<DWORD> buffer_ = std::vector<DWORD>(std::size_t{1} << 16U);
  bool is_asking_ = false;
  ReportedChanges changes_{root_};
  std::unordered_map<std::string, std::string> departed_;  // by their folded case
};

}  // namespace

std::unique_ptr<FolderEvents> make_native_events(const std::string& root) {
  // A mapped drive's real path is its share's, and shares lose events without a word.
  if (shown_path(root).starts_with("//")) return nullptr;
  Handle folder = adopt(::CreateFileW(verbatim_path(root).c_str(), FILE_LIST_DIRECTORY, kShareAll,
                                      nullptr, OPEN_EXISTING,
                                      FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OVERLAPPED, nullptr));
  if (!folder.is_open()) return nullptr;
  auto events = std::make_unique<TreeEvents>(std::move(folder), root);
  return events->works() ? std::move(events) : nullptr;
}

}  // namespace vc::platform
