// Keeps the segments few, and gives back the memory of files that have changed or gone.
#pragma once

#include <memory>
#include <span>
#include <stop_token>
#include <vector>

#include "notes/index/store/snapshot.h"

namespace vc::notes {

// Several parts of like size, or one that is a fifth waste; otherwise none. A file is thus merged
// a logarithmic number of times, and the number of parts is logarithmic too.
std::vector<SnapshotPart> parts_to_merge(const Snapshot& snapshot);

// Their live files, in the order given. Null if stopped.
std::shared_ptr<const Segment> merge_parts(std::span<const SnapshotPart> parts,
                                           const std::stop_token& stop = {});

}  // namespace vc::notes
