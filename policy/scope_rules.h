#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "policy/path_gate.h"

namespace vc::policy {

enum class Refusal : std::uint8_t {
  hidden_path,
  denied_path,
  read_only_mode,
  outside_read_paths,
  outside_write_paths,
};

// The scopes as a pure function of a clean path. Immutable.
class ScopeRules {
 public:
  explicit ScopeRules(const Scopes& scopes);

  std::optional<Refusal> refusal(std::string_view path, PathAccess access) const;
  bool denies_beneath(std::string_view folder) const;
  bool restricts_reading() const;

  // `path_forbidden` for `path`, with the scope that would allow it.
  Error error(Refusal refusal, std::string_view path, PathAccess access) const;

  const Scopes& scopes() const { return shown_; }

 private:
  bool is_denied(std::string_view key) const;

  Scopes shown_;
  Scopes keys_;
  std::vector<std::string> readable_keys_;  // empty: everything
};

}  // namespace vc::policy
