// What a query runs against. Each language has one entry point, in query/LANGUAGE/run.h:
//
//   Result<Table> run(std::string_view source, const Context& context);
//
// `source` has no BOM, and its lines end in a line feed alone. Blank lines at its start aside, it
// is within limits::kQueryBytes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/limits.h"
#include "base/text/splice.h"
#include "notes/index/view.h"
#include "query/budget.h"
#include "query/value.h"

namespace vc::vault {
class VaultReader;
}  // namespace vc::vault

namespace vc::query {

// The rows that are wanted. Only these need their cells worked out.
struct Window {
  std::size_t offset = 0;
  std::size_t limit = limits::kQueryRows;

  // The positions that it covers among `total` rows.
  Range within(std::size_t total) const {
    const std::size_t begin = std::min(offset, total);
    return {begin, begin + std::min(limit, total - begin)};
  }
};

struct Context {
  const notes::IndexView& index;     // the only source of rows
  const vault::VaultReader& reader;  // for settings; a query reads no note
  Budget& budget;
  std::int64_t now_ms = 0;                   // since the epoch
  const notes::IndexedFile* self = nullptr;  // what the query calls `this`, if anything
  std::string_view view{};                   // of a base; empty for its first
  Window window{};

  Date now() const { return date_at(now_ms); }
  Date today() const { return {std::chrono::floor<std::chrono::days>(now().time), false}; }
};

}  // namespace vc::query
