// A finding as first noted: cheap enough to make for a whole vault, and put into words only when
// it is shown.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "structure/health/check.h"

namespace vc {

struct Fault {
  HealthCheck check;
  const IndexedFile* file;
  std::size_t ordinal = 0;  // for a link, its position in the file's links
  IndexedLink link{};
  std::string detail{};  // only for a drawing
};

// The readable files alone, so that no finding comes of a hidden namesake.
class ReadableNames final : public FileNames {
 public:
  explicit ReadableNames(const IndexView& view) : view_(view) {}
  std::vector<FileName> named(std::string_view key) const override;

 private:
  const IndexView& view_;
};

std::vector<Finding> describe_faults(const VaultReader& reader, const IndexView& view,
                                     std::span<const Fault> faults);

}  // namespace vc
