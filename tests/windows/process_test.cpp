// The program is its own child: see `main`.

#include <cstdio>
#include <cstdlib>
#include <random>
#include <thread>

#include "platform/child_process.h"
#include "platform/memory.h"
#include "tests/windows/scratch.h"

namespace vc::testing {
namespace {

platform::ChildOutcome run_self(platform::ChildCommand command) {
  command.program = platform::program_path();
  command.arguments.insert(command.arguments.begin(), "child");
  const auto [outcome, error] = platform::run_child(command);
  REQUIRE_FALSE(error);
  return outcome;
}

int act_as_child(const std::vector<std::string>& words) {
  const std::string& job = words.at(1);
  if (job == "words") {
    for (const std::string& word : words) std::printf("<%s>", word.c_str());
    std::printf("%s", std::getenv("GREETING"));
  }
  for (int byte = 0; job == "copy" && (byte = std::getchar()) != EOF;) std::putchar(byte);
  while (job == "flood") std::puts("more");
  if (job == "sleep") ::Sleep(INFINITE);
  if (job == "crash") ::TerminateProcess(::GetCurrentProcess(), EXCEPTION_ACCESS_VIOLATION);
  if (job == "allocate") {
    return ::VirtualAlloc(nullptr, 1U << 30U, MEM_COMMIT, PAGE_READWRITE) == nullptr ? 1 : 0;
  }
  std::fputs("done", stderr);
  return 7;
}

TEST_CASE("a child gets its words and variables as they are") {
  const auto outcome =
      run_self({.arguments = {"words", "", "a b", "\"q\"", "end\\", "\\\"", "%PATH%&", "日本"},
                .variables = {"GREETING=Grüß 😀"}});
  CHECK(outcome.output == "<child><words><><a b><\"q\"><end\\><\\\"><%PATH%&><日本>Grüß 😀");
  CHECK(outcome.errors == "done");
  CHECK(outcome.exit_code == 7);
}

TEST_CASE("every byte passes through a child, past the room in a pipe") {
  std::string bytes(3U << 20U, '\0');
  for (std::size_t at = 0; at < bytes.size(); ++at) bytes[at] = static_cast<char>(at);
  CHECK((run_self({.arguments = {"copy"}, .input = bytes, .most_output = bytes.size()}).output ==
         bytes));
  CHECK(run_self({.arguments = {"ignore"}, .input = bytes}).exit_code == 7);
}

TEST_CASE("a child is cut short") {
  using platform::ChildEnd;
  CHECK(run_self({.arguments = {"flood"}, .most_output = 100}).end == ChildEnd::too_much_output);
  CHECK(run_self({.arguments = {"sleep"}, .most_time = std::chrono::milliseconds(200)}).end ==
        ChildEnd::timed_out);
  CHECK(run_self({.arguments = {"sleep"}, .is_cancelled = [] { return true; }}).end ==
        ChildEnd::cancelled);
  CHECK(run_self({.arguments = {"crash"}}).end == ChildEnd::crashed);
}

TEST_CASE("a child's memory is limited" * doctest::skip(is_wine())) {
  CHECK(run_self({.arguments = {"allocate"}}).exit_code == 0);
  CHECK(run_self({.arguments = {"allocate"}, .most_memory = 256U << 20U}).exit_code == 1);
}

TEST_CASE("only a real program is found and run, and never one in the working folder") {
  const Scratch scratch;
  scratch.write("tool.exe", "");
  scratch.write("script.bat", "");
  const std::string folder = platform::shown_path(scratch.location);
  const std::string path = platform::variable(L"PATH");
  const auto working = std::filesystem::current_path();
  std::filesystem::current_path(folder);
  platform::set_variable("PATH", ".;;");
  CHECK_FALSE(platform::find_program("tool"));
  platform::set_variable("PATH", ".;\"" + folder + "\"");
  CHECK(platform::find_program("tool") == folder + "/tool.exe");
  CHECK_FALSE(platform::find_program("script"));
  CHECK(platform::run_child({.program = folder + "/script.bat"}).error ==
        platform::kInvalidArgument);
  platform::set_variable("PATH", path);
  std::filesystem::current_path(working);
}

TEST_CASE("find_linear finds what find does") {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    std::string text(300, 'a');
    for (char& c : text) c = random() % 20 == 0 ? 'b' : 'a';
    std::string part = text.substr(random() % 250, 25 + (random() % 25));
    if (round % 2 == 0) part[random() % part.size()] = 'b';
    const std::size_t from = random() % 320;
    REQUIRE(platform::find_linear(text, part, from) == text.find(part, from));
  }
}

TEST_CASE("a thread's objects are whole when they are destroyed") {
  struct Witness {
    std::string text = std::string(8, 'x');
    std::string* seen = nullptr;
    ~Witness() { *seen = text; }
  };
  std::string seen;
  std::jthread([&] {
    thread_local Witness witness;
    witness.seen = &seen;
  }).join();
  CHECK(seen == "xxxxxxxx");
}

}  // namespace
}  // namespace vc::testing

int main(int count, char** arguments) {
  const std::vector<std::string> words = vc::platform::start_process(count, arguments);
  if (!words.empty() && words[0] == "child") return vc::testing::act_as_child(words);
  return doctest::Context(count, arguments).run();
}
