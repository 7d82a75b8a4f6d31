#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "platform/trash.h"
#include "vault/disk/root.h"
#include "vault/journal/record.h"

namespace vc::vault {

inline constexpr std::string_view kLocalTrash = ".trash";

// The system's trash that can take files from the vault's file system, made if need be.
std::optional<platform::SystemTrash> find_system_trash(const VaultRoot& root,
                                                       const std::string& data_home);

// The info file that goes with an item; empty for one in the vault's own trash.
std::string trash_info_location(const std::string& item);

// Finds free names in one trash, for the steps of one change.
class TrashNames {
 public:
  // Without `system_trash`, the vault's own.
  TrashNames(const VaultRoot& root, std::optional<platform::SystemTrash> system_trash)
      : root_(root), system_trash_(std::move(system_trash)) {}

  // Sets the step's `to`, and for the system trash its info file.
  void assign(Step& step);

 private:
  bool is_free(const std::string& item) const;

  const VaultRoot& root_;
  std::optional<platform::SystemTrash> system_trash_;
  std::set<std::string> given_keys_;
  std::map<std::string, std::size_t> next_number_;
};

}  // namespace vc::vault
