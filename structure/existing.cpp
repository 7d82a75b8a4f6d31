#include "structure/existing.h"

#include <fmt/format.h>

#include "base/text/nearest.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/files/lookup.h"

namespace vc::structure {
namespace {

std::vector<std::string> similar_folders(const vault::VaultReader& reader, std::string_view path) {
  const Result<policy::ListPath> parent = reader.gate().known_for_list(parent_folder(path));
  if (!parent) return {};
  std::vector<std::string> names;
  for (vault::FolderEntry& entry : reader.list(*parent).value_or({})) {
    if (entry.kind == vault::FileKind::folder) names.push_back(std::move(entry.name));
  }
  std::vector<std::string> similar = nearest_names(file_name(path), names);
  for (std::string& name : similar) name = join_path(parent_folder(path), name);
  return similar;
}

Error missing_item_error(const vault::VaultReader& reader, const std::string& path) {
  std::vector<std::string> folders;
  if (extension(path).empty()) folders = similar_folders(reader, path);
  const Result<policy::ReadPath> as_file = reader.gate().known_for_read(path);
  if (folders.empty() && as_file) return notes::missing_note_error(reader, *as_file);

  Error error(Errc::note_missing,
              fmt::format("There is nothing at {}.{}", quote(path), did_you_mean(folders)),
              "Give the exact path from the vault's root; a file's has its extension.");
  if (!folders.empty()) error.data.emplace_back("suggestions", std::move(folders));
  return std::move(error).with("path", path);
}

}  // namespace

Result<vault::FileInfo> existing_item(const vault::VaultReader& reader,
                                      const policy::ListPath& path) {
  VC_TRY(const std::optional<vault::FileInfo> info, reader.stat(path));
  if (!info) return missing_item_error(reader, path.relative());
  return *info;
}

Result<void> existing_file(const vault::VaultReader& reader, const policy::ReadPath& path) {
  VC_TRY(const bool exists, notes::file_exists_at(reader, path));
  if (!exists) return notes::missing_note_error(reader, path);
  return {};
}

}  // namespace vc::structure
