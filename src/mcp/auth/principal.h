#pragma once

#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vc::mcp {

inline constexpr double kNever = std::numeric_limits<double>::infinity();

double seconds_since_epoch();

// Who sent a request. By default the owner of the process, who may do anything.
struct Principal {
  std::string name{};
  std::optional<std::vector<std::string>> scopes{};  // absent if scopes are not checked
  double expires = kNever;

  bool has_expired() const { return seconds_since_epoch() >= expires; }

  // A scope is `<subject>:<level>`. The levels are read, write and admin, each including those
  // before it, and the subject `vault` includes every other.
  bool holds(std::string_view scope) const;
  // What to ask the issuer for, to have these. One that grants only `vault` scopes may know no
  // others.
  std::string scopes_to_ask_for(std::string_view needed) const;
};

}  // namespace vc::mcp
