#pragma once

// Input and output for a person at a shell. The files here are ones that they named on the command
// line, never ones that an agent asked for.

#include <string>
#include <string_view>

#include "base/progress.h"
#include "base/result.h"

namespace vc::cli {

bool output_is_terminal();

// Whether something printed was lost, other than to a reader that had seen enough.
bool output_failed();
void print_out(std::string_view text);
// In colour on a terminal.
void print_diff(std::string_view diff);
void print_error(const Error& error);

// With control characters replaced, so that a file's name or text cannot drive the terminal.
std::string printable(std::string_view text);

// These use the controlling terminal, so they work while standard input is a pipe.
bool can_ask_person();
bool ask_person(std::string_view question);

// Draws a bar on standard error if that is a terminal, and clears it at the end.
class ProgressBar {
 public:
  ProgressBar();
  ~ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  Progress& progress() { return progress_; }

 private:
  void draw(double position, double total, std::string_view stage);

  bool drawn_ = false;
  Progress progress_;
};

// "-" is standard input or output.
Result<std::string> read_named_file(const std::string& path);
Result<void> write_named_file(const std::string& path, std::string_view bytes);

}  // namespace vc::cli
