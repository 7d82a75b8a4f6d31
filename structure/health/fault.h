// A finding as first noted: cheap enough to make for a whole vault, and put into words only when
// it is shown.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "structure/health/check.h"

namespace vc::structure {

struct Fault {
  HealthCheck check;
  const notes::IndexedFile* file = nullptr;
  std::size_t ordinal = 0;  // for a link, its position in the file's links
  notes::IndexedLink link{};
  std::string detail{};                // only for a drawing
  const Finding* described = nullptr;  // in place of all these, for a reference
};

// The readable files alone, so that no finding comes of a hidden namesake.
class ReadableNames final : public notes::FileNames {
 public:
  explicit ReadableNames(const notes::IndexView& view) : view_(view) {}
  std::vector<notes::FileName> named(std::string_view key) const override;

 private:
  const notes::IndexView& view_;
};

std::vector<Finding> describe_faults(const vault::VaultReader& reader, const notes::IndexView& view,
                                     std::span<const Fault> faults);

}  // namespace vc::structure
