// Where every link of a vault leads, worked out slowly and without the product's resolver or index.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>

namespace vc::testing {

using Inodes = std::map<std::string, std::uint64_t>;

// Every file and folder below `root`.
Inodes inodes_under(const std::string& root);

struct LinkTarget {
  std::uint64_t file = 0;  // its inode, which no move or edit changes
  int anchor = -1;         // the number of the heading or block within it, if there is one
  std::string description;
};

// By the linking file's inode and the link's number in it. Unresolved links are absent.
using LinkTargets = std::map<std::pair<std::uint64_t, std::size_t>, LinkTarget>;

LinkTargets link_targets(const std::string& root);

// Describes the links of `before` that lead elsewhere now; empty if there are none.
std::string diverted_links(const LinkTargets& before, const LinkTargets& now);

}  // namespace vc::testing
