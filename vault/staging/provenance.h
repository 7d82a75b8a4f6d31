#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "vault/staging/overlay.h"
#include "vault/staging/scripts.h"

namespace vc::vault {

// How what is staged came about, as far as a later undo needs to know it.
struct Provenance {
  std::vector<std::string> undoes{};
  std::vector<std::string> undoes_in_part{};
  std::vector<Renaming> renamings{};
  // These two go by the location that a file's bytes have on disk.
  std::unordered_map<std::string, bool> only_respelt{};
  std::unordered_map<std::string, std::string> discarded_as{};

  void note_write(const std::string& origin, bool is_respelling);
  void add_to(Record& draft, const Overlay& overlay, ScriptGuard& scripts) const;
};

}  // namespace vc::vault
