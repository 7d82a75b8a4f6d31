#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "src/config/config.h"

namespace vc::cli {

// The variable that another server reads for a setting. It counts in that server's profile.
struct ProfileVariable {
  config::Profile profile;
  std::string_view name;
};

// A setting is declared once. Parsing, --help and the reference page all come from this.
struct Setting {
  std::string_view section;
  std::string_view flag;        // without the dashes
  std::string_view value_name;  // empty for a switch, which may stand alone
  std::string_view variable;    // may be empty
  std::string_view help;
  // An error's message says what the value should be.
  std::function<Result<void>(config::Config&, std::string_view value)> apply;
  std::vector<ProfileVariable> profile_variables;
};

// In the order in which they are applied.
std::span<const Setting> all_settings();
const Setting* find_setting(std::string_view flag);

}  // namespace vc::cli
