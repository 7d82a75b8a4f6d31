#include "policy/path_gate.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "policy/real_path.h"
#include "policy/scope_rules.h"

namespace vc::policy {
namespace {

// `.` and `..` need no test here: they are hidden names.
bool is_spelled_cleanly(std::string_view path) {
  return !path.starts_with('/') && !path.ends_with('/') && !contains(path, "//") &&
         path.find('\0') == std::string_view::npos;
}

Error misread_error(const std::string& path) {
  return Error(
             Errc::invalid_path,
             fmt::format("Windows would take a name in {} for another file, a stream or a device.",
                         quote(path)),
             "Spell each name as a listing shows it: no colon, no dot or space at its end, no "
             "short "
             "form such as NOTES~1, and no device such as CON or NUL.")
      .with("path", path);
}

// Denying a symbolic link means denying what it leads to.
Scopes with_denied_links_followed(Scopes scopes, const NameSource& names) {
  for (const std::string& prefix : std::vector(scopes.deny_paths)) {
    std::optional<RealPath> real = find_real_path(names, prefix);
    if (real && name_key(real->path) != name_key(prefix))
      scopes.deny_paths.push_back(std::move(real->path));
  }
  return scopes;
}

}  // namespace

PathGate::PathGate(const Scopes& scopes, const NameSource& names)
    : rules_(std::make_shared<ScopeRules>(with_denied_links_followed(scopes, names))),
      names_(&names) {}

PathGate::PathGate(const PathGate& same_rules, const NameSource& names)
    : rules_(same_rules.rules_), names_(&names) {}

template <PathAccess Level>
Result<VaultPath<Level>> PathGate::admit(std::string_view untrusted) const {
  VC_TRY(const std::string path, clean_path(untrusted));
  if (const auto refusal = rules_->refusal(path, Level)) {
    return rules_->error(*refusal, path, Level);
  }
  auto real = find_real_path(*names_, path);
  if (!real) {
    return Error(Errc::path_traversal,
                 fmt::format("The path {} follows a symbolic link that does not end in the vault.",
                             quote(path)),
                 "Use a file that is really in the vault.")
        .with("path", path);
  }
  if (const auto refusal = rules_->refusal(real->path, Level)) {
    return rules_->error(*refusal, path, Level);
  }
  if (real->is_misread) return misread_error(path);
  return VaultPath<Level>(std::move(real->path), real->is_link_target);
}

template <PathAccess Level>
Result<VaultPath<Level>> PathGate::admit_known(std::string_view path) const {
  if (!is_spelled_cleanly(path)) return admit<Level>(path);
  if (const auto refusal = rules_->refusal(path, Level)) {
    return rules_->error(*refusal, path, Level);
  }
  return VaultPath<Level>(std::string(path), false);
}

Result<ListPath> PathGate::for_list(std::string_view untrusted) const {
  return admit<PathAccess::list>(untrusted);
}

Result<ReadPath> PathGate::for_read(std::string_view untrusted) const {
  return admit<PathAccess::read>(untrusted);
}

Result<WritePath> PathGate::for_write(std::string_view untrusted) const {
  return admit<PathAccess::write>(untrusted);
}

Result<ListPath> PathGate::known_for_list(std::string_view path) const {
  return admit_known<PathAccess::list>(path);
}

Result<ReadPath> PathGate::known_for_read(std::string_view path) const {
  return admit_known<PathAccess::read>(path);
}

Result<WritePath> PathGate::known_for_write(std::string_view path) const {
  return admit_known<PathAccess::write>(path);
}

bool PathGate::can_list(std::string_view path) const {
  return is_spelled_cleanly(path) && !rules_->refusal(path, PathAccess::list);
}

bool PathGate::can_read(std::string_view path) const {
  return is_spelled_cleanly(path) && !rules_->refusal(path, PathAccess::read);
}

bool PathGate::can_write(std::string_view path) const {
  return is_spelled_cleanly(path) && !rules_->refusal(path, PathAccess::write);
}

Result<void> PathGate::check_whole_folder(const WritePath& folder,
                                          std::span<const std::string> contents) const {
  const auto is_off_limits = [&](const std::string& path) {
    return !is_hidden_path(path) && !can_write(path);
  };
  if (!rules_->denies_beneath(folder.relative()) && std::ranges::none_of(contents, is_off_limits)) {
    return {};
  }
  Error error = rules_->error(Refusal::denied_path, folder.relative(), PathAccess::write);
  error.message = fmt::format("Cannot change {} as a whole: part of it is outside the write scope.",
                              quote(folder.relative()));
  error.hint = "Move or delete the files that you can list, one by one.";
  return error;
}

bool PathGate::restricts_reading() const {
  return rules_->restricts_reading();
}

const Scopes& PathGate::scopes() const {
  return rules_->scopes();
}

}  // namespace vc::policy
