#include "src/mcp/auth/principal.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>

namespace vc::mcp {
namespace {

struct ScopeParts {
  std::string_view subject;
  std::ptrdiff_t level = 0;  // 0 for none that we know
};

ScopeParts split_scope(std::string_view scope) {
  static constexpr std::array<std::string_view, 3> kLevelsFromHighest = {"admin", "write", "read"};
  const std::size_t colon = scope.rfind(':');
  if (colon == std::string_view::npos) return {};
  return {
      scope.substr(0, colon),
      kLevelsFromHighest.end() - std::ranges::find(kLevelsFromHighest, scope.substr(colon + 1))};
}

}  // namespace

double seconds_since_epoch() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

bool Principal::holds(std::string_view scope) const {
  if (!scopes) return true;
  const ScopeParts needed = split_scope(scope);
  return needed.level > 0 && std::ranges::any_of(*scopes, [&](std::string_view granted) {
           const auto [subject, level] = split_scope(granted);
           return level >= needed.level && (subject == "vault" || subject == needed.subject);
         });
}

}  // namespace vc::mcp
