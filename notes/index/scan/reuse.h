// Finds what the segments of an earlier run still have right.
#pragma once

#include <string>
#include <vector>

#include "notes/index/scan/exclusions.h"
#include "notes/index/store/snapshot.h"
#include "vault/vault.h"

namespace vc::notes {

struct Reuse {
  Snapshot still_true;
  std::vector<std::string> to_scan;  // in path order
};

// `paths` are all that the vault holds, folder by folder. A file that several segments have right
// goes to the first.
Reuse reuse_segments(const Segments& segments, const vault::Vault& vault,
                     const Exclusions& exclusions, std::vector<std::string> paths);

}  // namespace vc::notes
