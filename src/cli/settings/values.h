#pragma once

// Readers for a setting's text. Each stores the value, or says what it should have been.

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/result.h"
#include "base/text/strings.h"

namespace vc::cli {

Error bad_value(std::string_view expected);

Result<void> read_value(std::string_view text, bool& value);
Result<void> read_value(std::string_view text, std::string& value);
// Comma-separated.
Result<void> read_value(std::string_view text, std::vector<std::string>& value);

// Without the line break that a secret read from a file brings along.
Result<void> read_token(std::string_view text, std::string& token);
Result<void> read_folder_names(std::string_view text, std::vector<std::string>& names);
Result<void> read_prefixes(std::string_view text, std::vector<std::string>& prefixes);
Result<void> read_vault_folder(std::string_view text, std::string& folder);
Result<void> read_settings_folder(std::string_view text, std::string& folder);
Result<void> read_url(std::string_view text, std::string& url);
Result<std::int64_t> read_integer(std::string_view text, std::int64_t low, std::int64_t high);

// Ignores case.
template <typename Enum>
Result<void> read_choice(std::string_view text, Enum& value,
                         std::initializer_list<std::pair<std::string_view, Enum>> choices) {
  std::vector<std::string_view> names;
  for (const auto& [name, meaning] : choices) {
    if (equals_ignoring_ascii_case(name, trim(text))) {
      value = meaning;
      return {};
    }
    names.push_back(name);
  }
  return bad_value("one of " + join(names, ", "));
}

}  // namespace vc::cli
