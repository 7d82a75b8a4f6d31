#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vc::mcp {

// Who sent a request. By default the owner of the process, who may do anything.
struct Principal {
  std::string name{};
  std::optional<std::vector<std::string>> scopes{};  // absent if scopes are not checked

  // A scope is `<subject>:<level>`. The levels are read, write and admin, each including those
  // before it, and the subject `vault` includes every other.
  bool holds(std::string_view scope) const;
};

}  // namespace vc::mcp
