#include "platform/child_process.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstddef>
#include <thread>

#include "base/text/strings.h"
#include "platform/process.h"
#include "platform/windows/paths.h"

namespace vc::platform {
namespace {

enum ChildStream : std::uint8_t { kChildInput, kChildOutput, kChildErrors };
using ChildStreams = std::array<Handle, 3>;

// So that the child's C runtime splits the line into these very words. A backslash is special only
// in a run that ends at a quotation mark.
std::wstring command_line_for(const ChildCommand& command) {
  std::string line = '"' + replace_all(command.program, "/", "\\") + '"';
  for (const std::string& argument : command.arguments) {
    line += " \"";
    std::size_t backslashes = 0;
    for (const char c : argument) {
      if (c == '"') line.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      line += c;
    }
    line.append(backslashes, '\\') += '"';
  }
  return widen(line);
}

std::wstring environment_block_with(const std::vector<std::string>& variables) {
  const auto name_of = [](const std::string& entry) {
    return ascii_lower(entry.substr(0, entry.find('=')));
  };
  std::vector<std::string> entries = environment();
  for (const std::string& entry : variables) {
    std::erase_if(entries,
                  [&](const std::string& ours) { return name_of(ours) == name_of(entry); });
    entries.push_back(entry);
  }
  std::ranges::sort(entries, {}, name_of);
  std::wstring block;
  for (const std::string& entry : entries) block += widen(entry) + L'\0';
  return block + L'\0';
}

SystemError open_pipes(ChildStreams& ours, ChildStreams& theirs) {
  constexpr DWORD kRoom = 1U << 20U;
  for (std::size_t stream = 0; stream < ours.size(); ++stream) {
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    if (::CreatePipe(&reading, &writing, nullptr, kRoom) == FALSE) return last_error();
    ours[stream] = adopt(stream == kChildInput ? writing : reading);
    theirs[stream] = adopt(stream == kChildInput ? reading : writing);
    ::SetHandleInformation(raw(theirs[stream]), HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }
  return {};
}

SystemError limit_job(const Handle& job, DWORD flags, std::optional<std::uint64_t> most_memory) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      flags | (most_memory ? JOB_OBJECT_LIMIT_PROCESS_MEMORY : 0);
  limits.ProcessMemoryLimit = most_memory.value_or(0);
  return outcome(::SetInformationJobObject(raw(job), JobObjectExtendedLimitInformation, &limits,
                                           sizeof limits));
}

// It runs only once it is in the job, which then holds whatever it starts.
SystemResult<Handle> spawn(const ChildCommand& command, const Handle& job, ChildStreams& ours) {
  std::wstring line = command_line_for(command);
  // Windows would hand a batch file to its shell, which has other rules for the arguments.
  if (line.find(L'\0') != std::wstring::npos ||
      !ends_with_ignoring_ascii_case(command.program, ".exe")) {
    return {.error = kInvalidArgument};
  }
  ChildStreams theirs;
  if (const SystemError error = open_pipes(ours, theirs)) return {.error = error};
  std::array inherited = {raw(theirs[kChildInput]), raw(theirs[kChildOutput]),
                          raw(theirs[kChildErrors])};

  SIZE_T size = 0;
  ::InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> room(size);
  STARTUPINFOEXW start{
      .StartupInfo = {.cb = sizeof start,
                      .dwFlags = STARTF_USESTDHANDLES,
                      .hStdInput = inherited[kChildInput],
                      .hStdOutput = inherited[kChildOutput],
                      .hStdError = inherited[kChildErrors]},
      .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room.data())};
  ::InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
  ::UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                              inherited.data(), sizeof inherited, nullptr, nullptr);
  const DWORD flags = CREATE_SUSPENDED | CREATE_NO_WINDOW | CREATE_UNICODE_ENVIRONMENT |
                      EXTENDED_STARTUPINFO_PRESENT |
                      (command.low_priority ? IDLE_PRIORITY_CLASS : 0);
  const std::wstring program = widen(replace_all(command.program, "/", "\\"));
  std::wstring variables = environment_block_with(command.variables);
  PROCESS_INFORMATION made{};
  SystemError error =
      outcome(::CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, flags,
                               variables.data(), nullptr, &start.StartupInfo, &made));
  ::DeleteProcThreadAttributeList(start.lpAttributeList);
  if (error) return {.error = error};

  Handle process = adopt(made.hProcess);
  const Handle thread = adopt(made.hThread);
  error = outcome(::AssignProcessToJobObject(raw(job), raw(process)));
  if (error) {
    ::TerminateProcess(raw(process), 1);
    return {.error = error};
  }
  ::ResumeThread(raw(thread));
  return {std::move(process)};
}

// Writes on a thread of its own, since a pipe cannot be asked whether it has room.
class InputFeeder {
 public:
  InputFeeder(Handle pipe, std::string_view input)
      : thread_([this, own = std::move(pipe), input]() mutable {
          id_ = ::GetCurrentThreadId();
          write_to_pipe(raw(own), input);
          own = {};
          is_done_ = true;
        }) {}
  InputFeeder(const InputFeeder&) = delete;
  InputFeeder& operator=(const InputFeeder&) = delete;

  // A program that the child has left running may hold the pipe and never read.
  ~InputFeeder() {
    for (; !is_done_; ::Sleep(1)) {
      ::CancelSynchronousIo(raw(adopt(::OpenThread(THREAD_TERMINATE, FALSE, id_))));
    }
  }

 private:
  std::atomic<DWORD> id_ = 0;
  std::atomic<bool> is_done_ = false;
  std::jthread thread_;
};

// Takes what is there, without waiting. False if that is nothing.
bool collect_from(const Handle& pipe, std::string& into) {
  DWORD count = 0;
  if (::PeekNamedPipe(raw(pipe), nullptr, 0, nullptr, &count, nullptr) == FALSE || count == 0)
    return false;
  const std::size_t earlier = into.size();
  into.resize(earlier + count);
  ::ReadFile(raw(pipe), into.data() + earlier, count, &count, nullptr);
  into.resize(earlier + count);
  return count > 0;
}

ChildEnd follow_child(const ChildCommand& command, const Handle& process,
                      const ChildStreams& streams, ChildOutcome& result) {
  constexpr std::size_t kKeptErrors = 2048;
  constexpr DWORD kLongestPauseMs = 25;
  const auto deadline = std::chrono::steady_clock::now() + command.most_time;
  for (DWORD pause = 0;;) {
    const bool has_ended = ::WaitForSingleObject(raw(process), pause) == WAIT_OBJECT_0;
    const bool had_output = collect_from(streams[kChildOutput], result.output);
    const bool was_busy = collect_from(streams[kChildErrors], result.errors) || had_output;
    result.errors.erase(0, std::max(result.errors.size(), kKeptErrors) - kKeptErrors);
    if (result.output.size() > command.most_output) {
      result.output.resize(command.most_output);
      return ChildEnd::too_much_output;
    }
    if (has_ended && !was_busy) break;
    if (command.is_cancelled && command.is_cancelled()) return ChildEnd::cancelled;
    if (std::chrono::steady_clock::now() >= deadline) return ChildEnd::timed_out;
    pause = was_busy ? 0 : std::min((2 * pause) + 1, kLongestPauseMs);
  }
  DWORD code = 0;
  ::GetExitCodeProcess(raw(process), &code);
  if (code >> 28U == 0xC) return ChildEnd::crashed;  // the codes of exceptions
  result.exit_code = static_cast<int>(code);
  return ChildEnd::exited;
}

}  // namespace

std::optional<std::string> find_program(std::string_view name) {
  const std::string folders = replace_all(replace_all(variable(L"PATH"), "\"", ""), "\\", "/");
  for (const std::string_view folder : split(folders, ";")) {
    if (!folder.starts_with("//") && (folder.size() < 3 || folder.substr(1, 2) != ":/")) continue;
    const std::wstring path = verbatim_path(std::string(folder) + "/" + std::string(name) + ".exe");
    const DWORD found = ::GetFileAttributesW(path.c_str());
    if (found != INVALID_FILE_ATTRIBUTES && (found & FILE_ATTRIBUTE_DIRECTORY) == 0) {
      return shown_path(location_of(path));
    }
  }
  return std::nullopt;
}

SystemResult<ChildOutcome> run_child(const ChildCommand& command) {
  // So it also ends if we are killed.
  constexpr DWORD kEndsWithUs =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  const Handle job = adopt(::CreateJobObjectW(nullptr, nullptr));
  if (const SystemError error = limit_job(job, kEndsWithUs, command.most_memory))
    return {.error = error};
  ChildStreams streams;
  const auto [process, error] = spawn(command, job, streams);
  if (error) return {.error = error};

  const InputFeeder feeder(std::move(streams[kChildInput]), command.input);
  ChildOutcome result;
  result.end = follow_child(command, process, streams, result);
  if (result.end == ChildEnd::exited) {
    std::ignore = limit_job(job, 0, std::nullopt);  // what it has left running, it meant to
  } else {
    ::TerminateJobObject(raw(job), 1);
    ::WaitForSingleObject(raw(process), INFINITE);
  }
  return {std::move(result)};
}

}  // namespace vc::platform
