#include "src/mcp/auth/principal.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstddef>

#include "base/text/strings.h"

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

std::string Principal::scopes_to_ask_for(std::string_view needed) const {
  const auto has_any = [&](std::string_view start) {
    return scopes && std::ranges::any_of(*scopes, [&](const std::string& scope) {
             return scope.starts_with(start);
           });
  };
  if (!has_any("vault:") || has_any("tool:")) return std::string(needed);
  const std::string_view highest = std::ranges::max(
      split_words(needed), {}, [](std::string_view scope) { return split_scope(scope).level; });
  return "vault" + std::string(highest.substr(split_scope(highest).subject.size()));
}

}  // namespace vc::mcp
