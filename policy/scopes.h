#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace vc::policy {

// What the operator allows. A prefix matches whole segments, recursively, ignoring case, Unicode
// form and a trailing slash. An empty read or write list means the whole vault.
struct Scopes {
  std::vector<std::string> read_paths{};
  std::vector<std::string> write_paths{};
  std::vector<std::string> deny_paths{};
  bool read_only = false;
  std::vector<std::string> excluded_folders{};  // single names, denied at any depth
  bool exclusions_are_typed = false;            // else they are a profile's, and need not exist
};

// Splits a comma-separated list of prefixes. Refuses an absolute prefix, one with `.` or `..`,
// and a list of only commas.
Result<std::vector<std::string>> parse_prefixes(std::string_view list);

}  // namespace vc::policy
