#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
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

  // Before each write.
  Result<void> check_write(const std::string& path);
  // A new name must not carry code into the reference that spells it.
  Result<void> check_respelling(const std::string& path, std::string_view content);
  // A script may move, also within its folder. Nothing else may take a script's place.
  Result<void> check_move(const Overlay::Tree& tree, const std::string& destination);

  // For an undo, which stages unchecked: the file at this location has only had references
  // respelt, or is the one that left `path` and has not been written to since.
  void trust_bytes(const std::string& origin) { trusted_bytes_.insert(origin); }
  void trust_arrival(const std::string& path) { trusted_arrivals_.insert(path); }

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
  std::set<std::string> trusted_bytes_;
  std::set<std::string> trusted_arrivals_;
};

// Whether `after` has something that could end a string or comment, or start code, which `before`
// has not.
bool may_add_code(std::string_view before, std::string_view after);

}  // namespace vc::vault
