#include "src/cli/terminal.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

#include "base/limits.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "platform/streams.h"
#include "src/tools/core/remedies.h"

namespace vc::cli {
namespace {

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

Stream open_stream(const std::string& path, const char* mode) {
  if (path == "-") return {*mode == 'r' ? stdin : stdout, [](std::FILE*) { return 0; }};
  return {std::fopen(path.c_str(), mode), [](std::FILE* file) { return std::fclose(file); }};
}

bool put_text(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
         std::fflush(stream) == 0;
}

Error named_file_error(std::string_view verb, const std::string& path) {
  return {
      Errc::io_error,
      fmt::format("Cannot {} {}: {}.", verb, quote(path), std::generic_category().message(errno)),
      "Check the path and its permissions."};
}

std::string_view colour_of_diff_line(std::string_view line) {
  if (line.starts_with("+++") || line.starts_with("---")) return "1";
  if (line.starts_with('+')) return "32";
  if (line.starts_with('-')) return "31";
  return line.starts_with("@@") ? "36" : "0";
}

}  // namespace

bool output_is_terminal() {
  return platform::is_terminal(stdout);
}

bool output_failed() {
  return std::ferror(stdout) != 0;
}

void print_out(std::string_view text) {
  if (!put_text(stdout, text) && errno == EPIPE) std::clearerr(stdout);
}

void print_diff(std::string_view diff) {
  if (!output_is_terminal()) return print_out(diff);
  const bool in_colour = std::getenv("NO_COLOR") == nullptr;
  for (const std::string_view line : split_lines(diff)) {
    const std::string text = printable(trim_end(line));
    print_out(in_colour ? fmt::format("\033[{}m{}\033[0m\n", colour_of_diff_line(line), text)
                        : text + "\n");
  }
}

void print_error(const Error& error) {
  put_text(stderr, printable(fmt::format("vaultcarver: {}\n{}\n", error.message,
                                         tools::worded(error).hint)));
}

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t at = 0; at < text.size();) {
    const auto [code_point, size] = decode_utf8(text, at);
    const bool is_control = code_point < 0x20 || (code_point >= 0x7F && code_point < 0xA0);
    append_utf8(shown, is_control && code_point != '\n' && code_point != '\t'
                           ? kReplacementCharacter
                           : code_point);
    at += size;
  }
  return shown;
}

bool can_ask_person() {
  return open_stream(platform::kKeyboardPath, "r") != nullptr;
}

bool ask_person(std::string_view question) {
  const Stream screen = open_stream(platform::kScreenPath, "w");
  const Stream keyboard = open_stream(platform::kKeyboardPath, "r");
  std::array<char, 64> typed{};
  if (!screen || !keyboard || !put_text(screen.get(), printable(question) + " [y/N] ") ||
      std::fgets(typed.data(), typed.size(), keyboard.get()) == nullptr) {
    return false;
  }
  const std::string answer = ascii_lower(trim(typed.data()));
  return answer == "y" || answer == "yes";
}

ProgressBar::ProgressBar()
    : progress_([this](double position, double total, std::string_view stage) {
        draw(position, total, stage);
      }) {}

ProgressBar::~ProgressBar() {
  if (drawn_) put_text(stderr, "\r\033[K");
}

void ProgressBar::draw(double position, double total, std::string_view stage) {
  constexpr int kWidth = 30;
  if (!platform::is_terminal(stderr)) return;
  const auto filled = static_cast<std::size_t>(kWidth * position / std::max(total, position));
  put_text(stderr, fmt::format("\r[{:<{}}] {}\033[K", std::string(filled, '#'), kWidth, stage));
  drawn_ = true;
}

Result<std::string> read_named_file(const std::string& path) {
  const Stream file = open_stream(path, "rb");
  if (!file) return named_file_error("read", path);
  std::string bytes;
  std::array<char, 65536> block{};
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), file.get())) {
    bytes.append(block.data(), size);
    if (bytes.size() > limits::kRequestBytes)
      return limit_error("The input", "32 MiB", "Send less at once.");
  }
  if (std::ferror(file.get()) != 0) return named_file_error("read", path);
  return bytes;
}

Result<void> write_named_file(const std::string& path, std::string_view bytes) {
  const Stream file = open_stream(path, "wb");
  if (!file || !put_text(file.get(), bytes)) return named_file_error("write", path);
  return {};
}

}  // namespace vc::cli
