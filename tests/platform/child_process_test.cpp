#include "platform/child_process.h"

#include <doctest/doctest.h>

namespace vc::platform {
namespace {

ChildOutcome run_named(std::string_view name, ChildCommand command) {
  command.program = find_program(name).value_or("");
  auto [outcome, error] = run_child(command);
  REQUIRE_FALSE(error);
  return outcome;
}

ChildOutcome run_script(std::string script, ChildCommand command = {}) {
  command.arguments = {"-c", std::move(script)};
  return run_named("sh", std::move(command));
}

TEST_CASE("a child gets its arguments, variables and input as they are") {
  CHECK(run_named("printf", {.arguments = {"%s|", "a b", "$HOME;*", "", "語"}}).output ==
        "a b|$HOME;*||語|");
  CHECK(run_script("printf %s \"$HOME\"", {.variables = {"HOME=a=b"}}).output == "a=b");
  const std::string large = std::string(900'000, '\0') + "end";  // more than any pipe holds
  CHECK(run_named("cat", {.input = large}).output == large);
  CHECK(run_named("true", {.input = large}).succeeded());
}

TEST_CASE("how a child ended is told") {
  const ChildOutcome failed = run_script("echo out; echo why >&2; exit 3");
  CHECK(failed.exit_code == 3);
  CHECK(failed.output == "out\n");
  CHECK(failed.errors == "why\n");
  CHECK(run_script("kill -SEGV $$").end == ChildEnd::crashed);
  CHECK(run_child({.program = "/no/such/program"}).error == failure::missing);
  CHECK_FALSE(find_program("no-such-program"));
}

TEST_CASE("a child is held to its limits") {
  using namespace std::chrono_literals;
  for (const char* script : {"sleep 600", "exec >&- 2>&-; sleep 600", "yes >&2"}) {
    CHECK(run_script(script, {.most_time = 50ms}).end == ChildEnd::timed_out);
  }
  CHECK(run_script("sleep 600", {.is_cancelled = [] { return true; }}).end == ChildEnd::cancelled);
  const ChildOutcome flood = run_script("yes", {.most_output = 4});
  CHECK(flood.end == ChildEnd::too_much_output);
  CHECK(flood.output == "y\ny\n");
  CHECK(run_script("read x; nice", {.input = "\n", .low_priority = true}).output == "19\n");
#ifdef __linux__
  CHECK(run_script("read x; ulimit -v", {.input = "\n", .most_memory = 1 << 30}).output ==
        "1048576\n");
#endif
}

}  // namespace
}  // namespace vc::platform
