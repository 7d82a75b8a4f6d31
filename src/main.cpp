#include <csignal>
#include <string>
#include <vector>

#include "src/cli/commands.h"

int main(int count, char** arguments) {
  std::signal(SIGPIPE, SIG_IGN);  // a client that has gone away is an error to handle, not a death
  return vc::cli::run_program({arguments + 1, arguments + count});
}
