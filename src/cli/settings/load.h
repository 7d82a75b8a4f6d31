#pragma once

#include <string>
#include <vector>

#include "src/cli/settings/environment.h"
#include "src/cli/settings/settings.h"
#include "src/config/config.h"

namespace vc::cli {

struct GivenValue {
  std::string source;  // the flag or variable
  std::string_view value;
};

// The strongest source that gives the setting a value.
std::optional<GivenValue> find_given(const Setting& setting, const NamedValues& flags,
                                     const NamedValues& variables, config::Profile profile);

// The profile's defaults, then the variables, then the flags (named without their dashes).
// A value that is empty or an unexpanded ${...} counts as unset, except that a denial keeps the
// latter. No error repeats a value.
Result<config::Config> load_config(const NamedValues& flags, const NamedValues& variables);

// Refuses a listener that would be open by accident, or whose authentication is incomplete.
Result<void> check_listener(const config::Config& config);

// Empty, or a `${...}` that a client left unexpanded.
bool is_unset(std::string_view value);

// Replaces a leading `~`: a client's configuration file passes through no shell.
void expand_home(std::string& path, const NamedValues& variables);

}  // namespace vc::cli
