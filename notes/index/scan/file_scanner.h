// Reads files into segments.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>

#include "notes/index/scan/exclusions.h"
#include "notes/index/store/snapshot.h"
#include "vault/reader.h"

namespace vc::notes {

// Both are optional, and called from any thread.
struct ScanListener {
  // Hears how many more files are done. Returning false abandons the scan.
  std::function<bool(std::size_t files)> on_progress;
  // May put an equal segment in the place of one that is finished.
  std::function<void(std::shared_ptr<const Segment>& segment)> on_segment;
};

// Scans on all cores if the files are many. `paths` are distinct; one with no file behind it is
// left out, and one outside the read scope is entered by name and never opened.
Segments scan_files(const vault::VaultReader& reader, const Exclusions& exclusions,
                    std::span<const std::string> paths, const ScanListener& listener = {});

}  // namespace vc::notes
