// Fetches a model from the Hugging Face hub.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/progress.h"
#include "base/result.h"

namespace vc::cli {

struct HubFile {
  std::string path;
  std::uint64_t size = 0;
  std::string sha256;  // empty where the hub tells none, as for its small files
};

struct HubModel {
  std::string name;  // owner/name
  std::string revision;
  std::vector<HubFile> files;
};

// Those that vaultcarver is tested with, each pinned to its bytes. The first is the default.
const std::vector<HubModel>& known_models();

class Hub {
 public:
  // Either may be empty.
  Hub(std::string_view endpoint, std::string_view token);

  // A known model may be named without its owner. Any other is looked up.
  Result<HubModel> find(std::string_view name, const Progress& progress) const;

  // Checked against its size and checksum.
  Result<std::string> download(const HubModel& model, const HubFile& file,
                               const Progress& progress) const;

 private:
  Result<std::string> get(const std::string& path, std::uint64_t size,
                          const Progress& progress) const;
  Result<std::vector<HubFile>> list(std::string_view name, std::string_view folder,
                                    const Progress& progress) const;

  std::string endpoint_;
  std::string token_;
};

}  // namespace vc::cli
