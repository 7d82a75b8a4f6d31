#include "notes/files/listing.h"

#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "vault/reader.h"

namespace vc::notes {

namespace {

struct TreeWalk {
  const vault::VaultReader& files;
  const ListingOptions& options;
  RegexBudget budget;
  Listing listing;

  Result<bool> admits(const vault::FolderEntry& entry) const {
    if (entry.kind != vault::FileKind::folder &&
        !ends_with_ignoring_ascii_case(entry.name, options.extension)) {
      return false;
    }
    if (!options.name_regex) return true;
    return options.name_regex->test(to_nfc(entry.name), budget);
  }

  Result<void> visit(const std::string& folder, const std::vector<vault::FolderEntry>& entries,
                     int depth) {
    for (const vault::FolderEntry& entry : entries) {
      VC_TRY(const bool admitted, admits(entry));
      if (!admitted) continue;
      listing.capped = listing.entries.size() == kMaxListedEntries;
      if (listing.capped) break;
      const std::string path = join_path(folder, entry.name);
      const bool is_folder = entry.kind == vault::FileKind::folder;
      listing.entries.push_back({path, is_folder, is_folder && depth == options.depth});
      if (is_folder && depth < options.depth) VC_CHECK(enter(path, depth + 1));
    }
    return {};
  }

  // One folder that cannot be opened, or has just gone, does not spoil the listing.
  Result<void> enter(const std::string& folder, int depth) {
    const auto path = files.gate().known_for_list(folder);
    const auto entries = path ? files.list(*path) : path.error();
    if (entries) return visit(folder, *entries, depth);
    listing.entries.back().truncated = true;
    return {};
  }
};

}  // namespace

Result<Listing> list_tree(const vault::VaultReader& files, const policy::ListPath& folder,
                          const ListingOptions& options) {
  VC_TRY(const std::vector<vault::FolderEntry> entries, files.list(folder));
  TreeWalk walk{files, options, RegexBudget(), {}};
  VC_CHECK(walk.visit(folder.relative(), entries, 1));
  return std::move(walk.listing);
}

}  // namespace vc::notes
