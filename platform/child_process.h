#pragma once

// Other programs, run to their end. Any thread may call these.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "platform/system_error.h"

namespace vc::platform {

struct ChildCommand {
  std::string program{};                 // as `find_program` gives it
  std::vector<std::string> arguments{};  // in UTF-8; no shell ever reads them
  std::vector<std::string> variables{};  // each NAME=VALUE, laid over our environment
  std::string_view input{};              // it need not read all of it
  std::chrono::milliseconds most_time = std::chrono::minutes(1);
  std::size_t most_output = std::size_t{1} << 20U;
  // Past this its allocations fail, where the system can see to that. In force before it is given
  // any input.
  std::optional<std::uint64_t> most_memory{};
  bool low_priority = false;
  std::function<bool()> is_cancelled{};  // asked many times a second
};

enum class ChildEnd : std::uint8_t { exited, crashed, timed_out, too_much_output, cancelled };

struct ChildOutcome {
  ChildEnd end = ChildEnd::exited;
  int exit_code = 0;     // if it exited
  std::string output{};  // as far as it got
  std::string errors{};  // the last few lines of its standard error

  bool succeeded() const { return end == ChildEnd::exited && exit_code == 0; }
};

// The absolute path of a program on PATH. The working folder, which may be a vault, is never
// searched.
std::optional<std::string> find_program(std::string_view name);

// An error means that it did not start. A child that is cut short is ended together with whatever
// it has started. It shares neither our standard streams nor any other handle.
SystemResult<ChildOutcome> run_child(const ChildCommand& command);

}  // namespace vc::platform
