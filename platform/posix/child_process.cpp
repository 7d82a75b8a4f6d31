#include "platform/child_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <mutex>

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "platform/posix/child_limits.h"
#include "platform/posix/descriptor.h"
#include "platform/posix/wait.h"
#include "platform/process.h"

namespace vc::platform {
namespace {

// By their numbers in the child.
using ChildStreams = std::array<Handle, 3>;

std::vector<char*> null_ended(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& variables) {
  std::vector<std::string> entries = environment();
  // The portable packages point GTK's image library at their own modules, which fit no other copy.
  std::erase_if(entries, [](const std::string& entry) {
    return entry.ends_with("/lib/vaultcarver/loaders.cache");
  });
  for (const std::string& variable : variables) {
    const std::string name = variable.substr(0, variable.find('=') + 1);
    std::erase_if(entries, [&](const std::string& entry) { return entry.starts_with(name); });
    entries.push_back(variable);
  }
  return entries;
}

SystemError open_pipes(ChildStreams& ours, ChildStreams& theirs) {
  for (std::size_t stream = 0; stream < ours.size(); ++stream) {
    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0) return last_error();
    for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
    const std::size_t our_end = stream == STDIN_FILENO ? 1 : 0;
    ::fcntl(ends[our_end], F_SETFL, O_NONBLOCK);
    ours[stream] = adopt(ends[our_end]);
    theirs[stream] = adopt(ends[1 - our_end]);
  }
  return {};
}

// In a process group of its own, and without the signals that we ignore or block.
SystemResult<pid_t> spawn(const ChildCommand& command, ChildStreams& ours) {
  std::vector<std::string> arguments = command.arguments;
  arguments.insert(arguments.begin(), command.program);
  if (std::ranges::any_of(arguments, [](const auto& text) { return text.find('\0') != text.npos; }))
    return {.error = kInvalidArgument};
  std::vector<std::string> variables = environment_with(command.variables);

  // Or another thread's child could inherit a pipe in the moment before it is marked.
  static std::mutex one_at_a_time;
  const std::scoped_lock lock(one_at_a_time);
  ChildStreams theirs;
  if (const SystemError error = open_pipes(ours, theirs)) return {.error = error};

  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  for (std::size_t stream = 0; stream < theirs.size(); ++stream) {
    ::posix_spawn_file_actions_adddup2(&actions, descriptor_of(theirs[stream]),
                                       static_cast<int>(stream));
  }
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigemptyset(&signals);
  ::posix_spawnattr_setsigmask(&attributes, &signals);
  sigfillset(&signals);
  ::posix_spawnattr_setsigdefault(&attributes, &signals);
  ::posix_spawnattr_setflags(
      &attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  pid_t child = 0;
  const int error = ::posix_spawn(&child, command.program.c_str(), &actions, &attributes,
                                  null_ended(arguments).data(), null_ended(variables).data());
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  return {child, SystemError(std::errc{error})};
}

// Never outlives its process.
class RunningChild {
 public:
  RunningChild(const ChildCommand& command, pid_t id, ChildStreams streams)
      : command_(command), id_(id), streams_(std::move(streams)), input_(command.input) {}
  RunningChild(const RunningChild&) = delete;
  RunningChild& operator=(const RunningChild&) = delete;

  ~RunningChild() {
    if (has_ended_) return;
    ::kill(-id_, SIGKILL);
    while (::waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  ChildOutcome finish() {
    const auto deadline = std::chrono::steady_clock::now() + command_.most_time;
    while (true) {
      const bool was_busy = exchange();
      if (outcome_.output.size() > command_.most_output) {
        outcome_.output.resize(command_.most_output);
        return cut_short(ChildEnd::too_much_output);
      }
      // Not by its pipes closing: a program that it has left running may hold them.
      if (has_ended_ && !was_busy) return std::move(outcome_);
      if (!was_busy && reap()) continue;
      if (command_.is_cancelled && command_.is_cancelled()) return cut_short(ChildEnd::cancelled);
      if (std::chrono::steady_clock::now() >= deadline) return cut_short(ChildEnd::timed_out);
    }
  }

 private:
  static constexpr std::chrono::milliseconds kLongestPause{25};

  ChildOutcome cut_short(ChildEnd end) {
    outcome_.end = end;
    return std::move(outcome_);
  }

  bool reap() {
    int status = 0;
    const pid_t found = ::waitpid(id_, &status, WNOHANG);
    if (found == 0) return false;
    has_ended_ = true;
    if (found == id_ && WIFEXITED(status)) {
      outcome_.exit_code = WEXITSTATUS(status);
    } else {
      outcome_.end = ChildEnd::crashed;
    }
    return true;
  }

  // Waits a moment for its streams. False if none was ready.
  bool exchange() {
    if (input_.empty()) streams_[STDIN_FILENO] = {};
    std::array<pollfd, 3> sources = {{{descriptor_of(streams_[STDIN_FILENO]), POLLOUT, 0},
                                      {descriptor_of(streams_[STDOUT_FILENO]), POLLIN, 0},
                                      {descriptor_of(streams_[STDERR_FILENO]), POLLIN, 0}}};
    if (!wait_for_any(sources, has_ended_ ? std::chrono::milliseconds(0) : pause_)) {
      pause_ = std::min(pause_ * 2, kLongestPause);
      return false;
    }
    pause_ = std::chrono::milliseconds(1);
    if (sources[STDIN_FILENO].revents != 0) feed();
    if (sources[STDOUT_FILENO].revents != 0) collect(streams_[STDOUT_FILENO], outcome_.output);
    if (sources[STDERR_FILENO].revents != 0) collect(streams_[STDERR_FILENO], outcome_.errors);
    constexpr std::size_t kKeptErrors = 2048;
    outcome_.errors.erase(0, std::max(outcome_.errors.size(), kKeptErrors) - kKeptErrors);
    return true;
  }

  void feed() {
    const ssize_t count =
        ::write(descriptor_of(streams_[STDIN_FILENO]), input_.data(), input_.size());
    if (count >= 0) {
      input_.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno != EAGAIN && errno != EINTR) {
      input_ = {};
    }
  }

  void collect(Handle& stream, std::string& into) {
    const ssize_t count = ::read(descriptor_of(stream), buffer_.data(), buffer_.size());
    if (count > 0) {
      into.append(buffer_.data(), static_cast<std::size_t>(count));
    } else if (count == 0 || (errno != EAGAIN && errno != EINTR)) {
      stream = {};
    }
  }

  const ChildCommand& command_;
  pid_t id_;
  ChildStreams streams_;
  std::string_view input_;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{1} << 16U);
  std::chrono::milliseconds pause_{1};
  ChildOutcome outcome_;
  bool has_ended_ = false;
};

}  // namespace

std::optional<std::string> find_program(std::string_view name) {
  const char* folders = std::getenv("PATH");
  for (const std::string_view folder : split(folders != nullptr ? folders : "/usr/bin:/bin", ":")) {
    std::string path = join_path(folder, name);
    struct stat file{};
    if (folder.starts_with('/') && ::stat(path.c_str(), &file) == 0 && S_ISREG(file.st_mode) &&
        ::access(path.c_str(), X_OK) == 0) {
      return path;
    }
  }
  return std::nullopt;
}

SystemResult<ChildOutcome> run_child(const ChildCommand& command) {
  constexpr int kLowestPriority = 19;
  std::signal(SIGPIPE, SIG_IGN);  // it may stop reading
  ChildStreams streams;
  const auto [id, error] = spawn(command, streams);
  if (error) return {.error = error};
  RunningChild child(command, id, std::move(streams));
  limit_child(id, command);
  if (command.low_priority) ::setpriority(PRIO_PROCESS, static_cast<id_t>(id), kLowestPriority);
  return {child.finish()};
}

}  // namespace vc::platform
