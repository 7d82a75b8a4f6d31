#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "vault/settings.h"
#include "vault/staging/overlay.h"

namespace vc::vault {

// Keeps new code out of the files that plugins run with the person's full rights: Excalidraw's and
// Templater's startup scripts and script folders, as named in any settings folder, whether or not
// the plugin is on. Every refusal is `path_forbidden`.
class ScriptGuard {
 public:
  ScriptGuard(const Settings& settings, const Overlay& overlay)
      : settings_(settings), overlay_(overlay) {}

  Result<void> check_write(const std::string& path);
  // A new name must not carry code into the reference that spells it.
  Result<void> check_respelling(const std::string& path, std::string_view content);
  // A script may move, also within its folder. Nothing else may take a script's place.
  Result<void> check_move(const Overlay::Tree& tree, const std::string& destination);

  bool is_script(const std::string& path) { return place_of(places(), path) != nullptr; }

  // For an undo, which stages unchecked. Both go by the location that the file has on disk.
  void note_write(const std::string& origin, bool is_harmless);
  void trust_arrival(const std::string& origin, const std::string& path) {
    trusted_arrivals_.emplace(origin, path);
  }

  // Checks all that is staged against the settings both as they are and as they will be.
  Result<void> check_outcome();

 private:
  struct Place {
    std::string path;
    std::string key;  // its name_key
    bool runs_at_start = false;

    bool holds(std::string_view path_key) const;
  };
  using Places = std::vector<Place>;

  const Places& places();
  void add_places(Places& found, std::string_view file, const Json& data) const;
  static const Place* place_of(const Places& among, std::string_view path);
  bool may_arrive(const Place& place, const std::string& origin);

  const Settings& settings_;
  const Overlay& overlay_;
  std::optional<Places> places_;
  std::unordered_map<std::string, bool> has_harmless_writes_;
  std::set<std::pair<std::string, std::string>> trusted_arrivals_;
};

}  // namespace vc::vault
