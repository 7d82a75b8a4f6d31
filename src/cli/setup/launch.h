#pragma once

#include <string>
#include <vector>

#include "src/cli/commands.h"

namespace vc::cli {

// How a client is to start the server.
struct Launch {
  std::string program;
  std::vector<std::string> arguments;
  NamedValues variables;  // secrets too, since other users can see arguments
  bool holds_secret = false;
};

// With every setting in force, whether it came as a flag or a variable: the client has neither.
// Fails if such a server would not start.
Result<Launch> launch_for(const Invocation& invocation);

}  // namespace vc::cli
