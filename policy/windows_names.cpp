#include "policy/windows_names.h"

#include <algorithm>
#include <array>
#include <string>

#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::policy {
namespace {

// Up to eight characters that end in a tilde and a number, and up to three after a dot.
bool has_form_of_short_name(std::string_view name) {
  const std::string_view stem = name.substr(0, name.find('.'));
  const std::size_t tilde = stem.rfind('~');
  const auto characters = [](std::string_view text) {
    return std::ranges::count_if(text, [](char byte) { return !is_utf8_continuation(byte); });
  };
  return tilde != std::string_view::npos && tilde + 1 < stem.size() &&
         std::ranges::all_of(stem.substr(tilde + 1), is_digit) && characters(stem) <= 8 &&
         characters(name.substr(stem.size())) <= 4;
}

}  // namespace

bool is_windows_location(std::string_view location) {
  const std::string_view top = location.substr(0, location.find('/', 1));
  return top == "/UNC:" || (top.size() == 3 && is_ascii_letter(top[1]) && top[2] == ':');
}

bool is_windows_device(std::string_view name) {
  constexpr std::array<std::string_view, 6> kDevices = {"con", "prn",    "aux",
                                                        "nul", "conin$", "conout$"};
  constexpr std::array<std::string_view, 12> kPorts = {"1", "2", "3", "4", "5", "6",
                                                       "7", "8", "9", "¹", "²", "³"};
  std::string stem = ascii_lower(name.substr(0, name.find('.')));
  stem.erase(stem.find_last_not_of(' ') + 1);
  if (stem.starts_with("com") || stem.starts_with("lpt")) {
    return std::ranges::count(kPorts, std::string_view(stem).substr(3)) > 0;
  }
  return std::ranges::count(kDevices, stem) > 0;
}

bool may_be_misread_by_windows(std::string_view name) {
  return name.find_first_of(":*?\"<>|") != std::string_view::npos || name.ends_with('.') ||
         name.ends_with(' ') || is_windows_device(name) || has_form_of_short_name(name);
}

}  // namespace vc::policy
