// A folder's tree, depth first, each folder in code-point order.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/regex.h"
#include "base/result.h"
#include "policy/path_gate.h"

namespace vc::vault {
class VaultReader;
}  // namespace vc::vault

namespace vc::notes {

inline constexpr std::size_t kMaxListedEntries = 1000;

struct ListingOptions {
  int depth = 1;                    // 1 is the folder alone
  std::string extension;            // with its dot; filters files only
  std::optional<Regex> name_regex;  // a folder that fails it is not entered
};

struct ListedPath {
  std::string path;
  bool is_folder = false;
  bool truncated = false;  // a folder at the depth limit
};

struct Listing {
  std::vector<ListedPath> entries;
  bool capped = false;  // there are more than kMaxListedEntries
};

Result<Listing> list_tree(const vault::VaultReader& files, const policy::ListPath& folder,
                          const ListingOptions& options);

}  // namespace vc::notes
