#include "platform/memory.h"

#include <malloc.h>

#include <vector>

#include "platform/mapped_file.h"

namespace vc::platform {

void return_freed_memory() {
  ::_heapmin();
}

// The heap takes blocks of a megabyte straight from the system, and has no setting for it.
void LeanAllocation::map_blocks_from(int /*bytes*/) {}

// Knuth, Morris and Pratt's search, since Windows has no `memmem`.
std::size_t find_linear(std::string_view text, std::string_view part, std::size_t from) {
  constexpr std::size_t kShortPart = 32;
  if (part.size() <= kShortPart) return text.find(part, from);
  if (from > text.size() || text.size() - from < part.size()) return std::string_view::npos;
  std::vector<std::size_t> fallback(part.size() + 1);  // by the length that has matched
  const auto extend = [&](std::size_t matched, char next) {
    while (matched > 0 && part[matched] != next) matched = fallback[matched];
    return part[matched] == next ? matched + 1 : 0;
  };
  for (std::size_t at = 1; at < part.size(); ++at)
    fallback[at + 1] = extend(fallback[at], part[at]);
  for (std::size_t at = from, matched = 0; at < text.size(); ++at) {
    matched = extend(matched, text[at]);
    if (matched == part.size()) return at + 1 - matched;
  }
  return std::string_view::npos;
}

// While a file is mapped nobody can replace or remove it, and a permanent delete must be able to
// remove every server's cache at once.
std::unique_ptr<MappedFile> map_file(Handle& /*file*/) {
  return nullptr;
}

}  // namespace vc::platform
