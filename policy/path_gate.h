#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/result.h"
#include "policy/names.h"
#include "policy/scopes.h"

namespace vc::policy {

// Each level includes those before it. `list` also admits the folders leading to a read scope.
enum class PathAccess : std::uint8_t { list, read, write };

// A path that passed the gate; it need not exist. Converts to any weaker access.
template <PathAccess Level>
class VaultPath {
 public:
  template <PathAccess Other>
    requires(Other > Level)
  VaultPath(const VaultPath<Other>& other)
      : relative_(other.relative()), is_link_target_(other.is_link_target()) {}

  // From the vault's root ("" for the root itself), spelled as on disk, symbolic links resolved.
  const std::string& relative() const { return relative_; }

  // Whether the caller named a symbolic link, of which this is the target.
  bool is_link_target() const { return is_link_target_; }

 private:
  friend class PathGate;
  VaultPath(std::string checked, bool is_link_target)
      : relative_(std::move(checked)), is_link_target_(is_link_target) {}

  std::string relative_;
  bool is_link_target_;
};

using ListPath = VaultPath<PathAccess::list>;
using ReadPath = VaultPath<PathAccess::read>;
using WritePath = VaultPath<PathAccess::write>;

// What the gate needs to know of a tree of files. Paths hold no symbolic link but the last segment.
class NameSource {
 public:
  struct Name {
    std::optional<std::string> link_target;  // set for a symbolic link
  };

  NameSource() = default;
  NameSource(const NameSource&) = delete;
  NameSource& operator=(const NameSource&) = delete;
  virtual ~NameSource() = default;

  virtual const std::string& real_root() const = 0;
  virtual std::optional<Name> find_name(const std::string& path) const = 0;
  virtual std::vector<std::string> names_in(const std::string& folder) const = 0;
};

class ScopeRules;

// The only maker of paths that the vault accepts. Policy is checked before existence, on the path
// as given and again on where it really leads. Errors name only the path as given.
// Immutable, and safe to use from any thread.
class PathGate {
 public:
  // `names` must outlive the gate.
  PathGate(const Scopes& scopes, const NameSource& names);
  PathGate(const PathGate& same_rules, const NameSource& names);

  // For paths from outside. These look at the disk, to follow links and find the real spelling.
  Result<ListPath> for_list(std::string_view untrusted) const;
  Result<ReadPath> for_read(std::string_view untrusted) const;
  Result<WritePath> for_write(std::string_view untrusted) const;

  // For paths already spelled as on disk (from a listing, the index or the journal). The same
  // policy, with no look at the disk; such a path never follows a symbolic link.
  Result<ListPath> known_for_list(std::string_view path) const;
  Result<ReadPath> known_for_read(std::string_view path) const;
  Result<WritePath> known_for_write(std::string_view path) const;
  bool can_list(std::string_view path) const;
  bool can_read(std::string_view path) const;
  bool can_write(std::string_view path) const;

  // Refuses a folder with a denied prefix beneath it, or with unwritable paths among `contents`,
  // without saying which. Dot-files go wherever their folder goes.
  Result<void> check_whole_folder(const WritePath& folder,
                                  std::span<const std::string> contents) const;

  // Whether some files other than dot-files may be out of sight.
  bool restricts_reading() const;

  // With prefixes in lower case and without outer slashes.
  const Scopes& scopes() const;

 private:
  template <PathAccess Level>
  Result<VaultPath<Level>> admit(std::string_view untrusted) const;
  template <PathAccess Level>
  Result<VaultPath<Level>> admit_known(std::string_view path) const;

  std::shared_ptr<const ScopeRules> rules_;
  const NameSource* names_;
};

}  // namespace vc::policy
