// A note as the person sees it: each query as its result, and each embed as its text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/progress.h"
#include "base/result.h"
#include "notes/index/view.h"

namespace vc::vault {
class VaultReader;
}  // namespace vc::vault

namespace vc::query {

struct RenderSetting {
  const notes::IndexView& index;
  const vault::VaultReader& reader;
  const Progress& progress;
  std::int64_t now_ms = 0;
};

struct Rendered {
  std::string text;
  // Names what stays as written, and why, and the rows that queries left out. Short, or empty.
  std::string notice;
};

// `text` is that of the file at `path`; only a note or a base changes. Whatever cannot be shown
// stays as written, so this fails only if it is cancelled. An embed from outside the read scope is
// as one that is missing.
Result<Rendered> render(std::string_view path, std::string_view text, const RenderSetting& setting);

}  // namespace vc::query
