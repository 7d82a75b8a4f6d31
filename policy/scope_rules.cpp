#include "policy/scope_rules.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::policy {
namespace {

using Prefixes = std::vector<std::string>;

Scopes respelled(Scopes scopes, std::string (*respell)(std::string_view)) {
  for (Prefixes* prefixes :
       {&scopes.read_paths, &scopes.write_paths, &scopes.deny_paths, &scopes.excluded_folders}) {
    for (std::string& prefix : *prefixes) prefix = respell(clean_path(prefix).value_or(prefix));
  }
  return scopes;
}

Prefixes readable_prefixes(const Scopes& scopes) {
  Prefixes prefixes = scopes.read_paths;
  if (prefixes.empty() || scopes.read_only) return prefixes;
  for (const std::string& prefix : scopes.write_paths) {
    if (std::ranges::find(prefixes, prefix) == prefixes.end()) prefixes.push_back(prefix);
  }
  return prefixes;
}

bool lies_under_any(std::string_view key, const Prefixes& prefixes) {
  return std::ranges::any_of(prefixes, [&](const auto& prefix) { return is_within(key, prefix); });
}

bool leads_to_any(std::string_view key, const Prefixes& prefixes) {
  return std::ranges::any_of(prefixes, [&](const auto& prefix) { return is_within(prefix, key); });
}

struct RefusalText {
  std::string subreason;
  std::string cause;
  std::string hint;
  Prefixes scope{};
};

RefusalText describe_refusal(Refusal refusal, const Scopes& scopes) {
  const auto outside = [](std::string subreason, std::string_view name, const Prefixes& scope) {
    return RefusalText{std::move(subreason), fmt::format("it is outside the {} scope", name),
                       fmt::format("Use a path under: {}.", join(scope, ", ")), scope};
  };
  switch (refusal) {
    case Refusal::hidden_path:
      return {"hidden_path", "dot-files and dot-folders are off limits",
              "Use a path in which no name starts with a dot."};
    case Refusal::denied_path:
      return {"denied_path", "the server's operator has put it off limits", "Use another path."};
    case Refusal::read_only_mode:
      return {"read_only_mode", "the server is read-only",
              "Ask its operator to turn OBSIDIAN_READ_ONLY off."};
    case Refusal::outside_read_paths:
      return outside("outside_read_paths", "read", readable_prefixes(scopes));
    case Refusal::outside_write_paths:
      break;
  }
  return outside("outside_write_paths", "write", scopes.write_paths);
}

}  // namespace

ScopeRules::ScopeRules(const Scopes& scopes)
    : shown_(respelled(scopes, to_lower)),
      keys_(respelled(scopes, name_key)),
      readable_keys_(readable_prefixes(keys_)) {}

bool ScopeRules::restricts_reading() const {
  return !keys_.read_paths.empty() || !keys_.deny_paths.empty() || !keys_.excluded_folders.empty();
}

bool ScopeRules::is_denied(std::string_view key) const {
  if (lies_under_any(key, keys_.deny_paths)) return true;
  const Prefixes& excluded = keys_.excluded_folders;
  for (; !excluded.empty() && !key.empty(); key = parent_folder(key)) {
    if (std::ranges::find(excluded, file_name(key)) != excluded.end()) return true;
  }
  return false;
}

std::optional<Refusal> ScopeRules::refusal(std::string_view path, PathAccess access) const {
  const bool writing = access == PathAccess::write;
  if (writing && keys_.read_only) return Refusal::read_only_mode;
  if (is_hidden_path(path)) return Refusal::hidden_path;
  const bool has_write_scope = writing && !keys_.write_paths.empty();
  if (!has_write_scope && !restricts_reading()) return std::nullopt;

  const std::string key = name_key(path);
  if (is_denied(key)) return Refusal::denied_path;
  if (has_write_scope && !lies_under_any(key, keys_.write_paths)) {
    return Refusal::outside_write_paths;
  }
  if (readable_keys_.empty() || lies_under_any(key, readable_keys_)) return std::nullopt;
  if (access == PathAccess::list && leads_to_any(key, readable_keys_)) return std::nullopt;
  return Refusal::outside_read_paths;
}

bool ScopeRules::denies_beneath(std::string_view folder) const {
  return leads_to_any(name_key(folder), keys_.deny_paths);
}

Error ScopeRules::error(Refusal refusal, std::string_view path, PathAccess access) const {
  RefusalText text = describe_refusal(refusal, shown_);
  const std::string operation = access == PathAccess::write ? "write" : "read";
  return Error(Errc::path_forbidden,
               fmt::format("Cannot {} {}: {}.", operation, quote(path), text.cause),
               std::move(text.hint))
      .with("path", std::string(path))
      .with("op", operation)
      .with("subreason", std::move(text.subreason))
      .with("activeScope", std::move(text.scope));
}

}  // namespace vc::policy
