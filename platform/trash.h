#pragma once

// The system's trash, as a place: the caller moves things in and out, so that it can journal both.

#include <cstdint>
#include <string>
#include <vector>

#include "platform/disk.h"

namespace vc::platform {

struct SystemTrash {
  std::string folder;
  std::string items;  // the folder into which things move
  std::string notes;  // the folder of the files that say where each came from
  // For a trash that all of a volume's users share a parent with, that volume's top.
  std::string volume{};
  // For a trash that has its own way to name what it holds.
  std::string (*item_name)(std::string_view name) = nullptr;
};

// Those that may take files from `folder`'s file system, best first. They need not exist yet.
std::vector<SystemTrash> system_trashes(Disk& disk, const std::string& folder,
                                        const std::string& data_home);

// The file that says where an item in a system trash came from, and what it says.
std::string trash_note_path(const std::string& item);
std::string trash_note_text(const SystemTrash& trash, const std::string& origin,
                            std::int64_t deleted_ms);

}  // namespace vc::platform
