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

// Hears how many more files are done, from any thread. Returning false abandons the scan.
using ScanListener = std::function<bool(std::size_t files)>;

// Scans on all cores if the files are many. `paths` are distinct; one with no file behind it is
// left out, and one outside the read scope is entered by name and never opened.
Segments scan_files(const vault::VaultReader& reader, const Exclusions& exclusions,
                    std::span<const std::string> paths, const ScanListener& listener = {});

}  // namespace vc::notes
