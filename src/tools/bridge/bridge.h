// What only a running Obsidian can do, through its Local REST API and Omnisearch plugins.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/progress.h"
#include "base/result.h"
#include "notes/search/ranked/ranked_search.h"

namespace vc::config {
struct BridgeOptions;
}  // namespace vc::config

namespace vc::tools {

struct ObsidianCommand {
  std::string id;
  std::string name;
};

// As the plugin describes itself. A field that it left out is empty.
struct PluginStatus {
  std::string status;
  std::string service;
  bool authenticated = false;
  std::string obsidian_version;
  std::string plugin_version;
  std::string manifest_id;
  std::string manifest_name;
  std::string manifest_version;
};

// Best first, and not yet held to the read scope.
struct OmnisearchAnswer {
  std::vector<notes::RankedHit> hits;
  bool truncated = false;           // the plugin sent as many as it ever does
  bool from_another_vault = false;  // such hits are left out
};

bool checks_certificate(const config::BridgeOptions& options);

// Connects on first use, so making one costs nothing. Safe to use from any thread. Calls wait for
// the network, up to the configured timeout or until `progress` is cancelled, so keep them out of a
// transaction's plan. It knows no policy: paths in and out are the caller's to put through the
// gate.
//
// Any call to Obsidian may give `obsidian_unreachable` (also when no key is set),
// `certificate_rejected` or `api_key_rejected`. No error holds the key or text from the plugin.
class Bridge {
 public:
  explicit Bridge(const config::BridgeOptions& options);
  ~Bridge();
  Bridge(const Bridge&) = delete;
  Bridge& operator=(const Bridge&) = delete;

  // Whether a key, or the address of Omnisearch, is set. Neither touches the network.
  bool configured() const;
  bool forwards_omnisearch() const;

  // Succeeds with a wrong key too, and then says so in `authenticated`.
  Result<PluginStatus> status(const Progress& progress) const;

  // The vault path of the file in the active tab, which may be of any type, or `no_active_file`.
  // Obsidian may have another vault open: if the path is not in ours, give active_file_missing().
  Result<std::string> active_file(const Progress& progress) const;

  // Obsidian creates the file if it is missing.
  Result<void> open(std::string_view path, bool new_leaf, const Progress& progress) const;

  Result<std::vector<ObsidianCommand>> commands(const Progress& progress) const;

  // Success means dispatched. May give `command_unknown`.
  Result<void> execute(std::string_view command_id, const Progress& progress) const;

  // Fails only with `omnisearch_unreachable` or `cancelled`.
  Result<OmnisearchAnswer> omnisearch(std::string_view query, const Progress& progress) const;

 private:
  std::unique_ptr<const config::BridgeOptions> options_;
};

// `note_missing` for an active file that may be read but is not in this vault.
Error active_file_missing(std::string_view path);

}  // namespace vc::tools
