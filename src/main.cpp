#include "platform/process.h"
#include "src/cli/commands.h"

int main(int count, char** arguments) {
  return vc::cli::run_program(vc::platform::start_process(count, arguments));
}
