#include "notes/files/lookup.h"

#include <algorithm>
#include <deque>

#include "base/remedy.h"
#include "base/text/nearest.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/index/view.h"
#include "notes/links/resolver.h"
#include "vault/reader.h"

namespace vc::notes {

namespace {

constexpr std::size_t kMaxSuggestedNotes = 5;
// A miss must stay quick in a huge vault, and must not wait for the index.
constexpr std::size_t kEntriesSearchedForNamesakes = 20'000;

std::vector<vault::FolderEntry> entries_if_listable(const vault::VaultReader& files,
                                                    std::string_view folder) {
  const auto path = files.gate().known_for_list(folder);
  return path ? files.list(*path).value_or({}) : std::vector<vault::FolderEntry>();
}

std::vector<std::string> files_beside(const vault::VaultReader& files, std::string_view path) {
  std::vector<std::string> paths;
  for (const vault::FolderEntry& entry : entries_if_listable(files, parent_folder(path))) {
    if (entry.kind != vault::FileKind::folder)
      paths.push_back(join_path(parent_folder(path), entry.name));
  }
  return paths;
}

// Tells names that equal the wanted one apart from case and extension. "v1.2" has no extension.
class NamesakeTest {
 public:
  explicit NamesakeTest(std::string_view wanted)
      : stem_(policy::name_key(base_name(wanted))), name_(policy::name_key(file_name(wanted))) {}

  bool operator()(std::string_view path) const {
    const std::string stem = policy::name_key(base_name(path));
    return stem == stem_ || stem == name_;
  }

 private:
  std::string stem_;
  std::string name_;
};

std::vector<std::string> namesakes_in_vault(const vault::VaultReader& files,
                                            const NamesakeTest& is_namesake) {
  std::vector<std::string> found;
  std::deque<std::string> folders{""};
  for (std::size_t seen = 0; !folders.empty() && seen < kEntriesSearchedForNamesakes;
       folders.pop_front()) {
    for (const vault::FolderEntry& entry : entries_if_listable(files, folders.front())) {
      ++seen;
      if (entry.kind == vault::FileKind::folder) {
        folders.push_back(join_path(folders.front(), entry.name));
      } else if (is_namesake(entry.name)) {
        found.push_back(join_path(folders.front(), entry.name));
      }
    }
  }
  return found;
}

std::vector<std::string> suggest_notes(const vault::VaultReader& files, std::string_view path) {
  const NamesakeTest is_namesake(path);
  std::vector<std::string> found;
  std::vector<std::string> names;
  for (const std::string& neighbour : files_beside(files, path)) {
    if (is_namesake(neighbour)) found.push_back(neighbour);
    names.emplace_back(file_name(neighbour));
  }
  if (found.empty()) found = namesakes_in_vault(files, is_namesake);
  if (found.empty()) {
    // Without the ".md", which would make all short names alike.
    const auto without_md = [](std::string_view name) {
      return std::string(without_implied_extension(name));
    };
    std::vector<std::string> stems;
    stems.reserve(names.size());
    for (const std::string& name : names) stems.push_back(without_md(name));
    for (const std::string& stem : nearest_names(without_md(file_name(path)), stems)) {
      const auto index = static_cast<std::size_t>(std::ranges::find(stems, stem) - stems.begin());
      found.push_back(join_path(parent_folder(path), names[index]));
    }
  }
  found.resize(std::min(found.size(), kMaxSuggestedNotes));
  return found;
}

}  // namespace

Result<bool> file_exists_at(const vault::VaultReader& files, const policy::ReadPath& path) {
  VC_TRY(const auto info, files.stat(path));
  if (info && info->is_folder()) {
    return Error(Errc::path_is_directory, quote(path.relative()) + " is a folder.",
                 Remedy::list_folder, "Name a file, with its extension.")
        .with("path", path.relative());
  }
  return info.has_value();
}

Error missing_note_error(const vault::VaultReader& files, const policy::ReadPath& path) {
  std::vector<std::string> suggestions = suggest_notes(files, path.relative());
  Error error =
      Error(Errc::note_missing,
            "There is no file " + quote(path.relative()) + "." + did_you_mean(suggestions),
            Remedy::find_file, "Give the path from the vault's root, with its extension.")
          .with("path", path.relative());
  if (suggestions.empty()) return error;
  return std::move(error).with("suggestions", std::move(suggestions));
}

Result<policy::ReadPath> find_file_forgivingly(const vault::VaultReader& files,
                                               const policy::ReadPath& path) {
  VC_TRY(const bool exists, file_exists_at(files, path));
  if (exists) return path;
  const std::string wanted = policy::name_key(file_name(path.relative()));
  std::vector<std::string> matches = files_beside(files, path.relative());
  std::erase_if(matches, [&](const std::string& other) {
    return policy::name_key(file_name(other)) != wanted;
  });
  if (matches.empty()) return missing_note_error(files, path);
  if (matches.size() == 1) return files.gate().for_read(matches[0]);
  std::string message = "Several files differ from " + quote(path.relative()) + " only in case." +
                        did_you_mean(matches);
  return Error(Errc::ambiguous_path, std::move(message),
               "Repeat the call with one of them, exactly.")
      .with("path", path.relative())
      .with("matches", std::move(matches));
}

std::vector<std::string> files_called(const IndexView& view, std::string_view name) {
  std::vector<std::string> whole;
  std::vector<std::string> endings;
  for (const char* suffix : {"", ".md"}) {
    const std::string key = policy::name_key(name) + suffix;
    for (const FileName& file : view.named(file_name(key))) {
      if (view.find(file.path) == nullptr) continue;
      if (file.key == key) whole.emplace_back(file.path);
      if (file.key.ends_with("/" + key)) endings.emplace_back(file.path);
    }
    if (!whole.empty() || !endings.empty()) break;
  }
  std::vector<std::string>& found = whole.empty() ? endings : whole;
  std::ranges::sort(found);
  return std::move(found);
}

}  // namespace vc::notes
