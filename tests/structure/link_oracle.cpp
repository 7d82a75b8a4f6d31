#include "tests/structure/link_oracle.h"

#include <sys/stat.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <tuple>
#include <vector>

#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/formats/file_references.h"
#include "notes/formats/formats.h"
#include "notes/links/subpath.h"
#include "notes/parse/note.h"
#include "tests/support/files.h"

namespace vc::testing {
namespace {

using PathsByName = std::map<std::string, std::vector<std::string>>;

std::string joined_to_folder(std::string_view folder, std::string_view link) {
  const auto joined = std::filesystem::path("/" + join_path(folder, link)).lexically_normal();
  return joined.string().substr(1);
}

std::optional<std::string> slowly_resolve(const PathsByName& files, const std::string& source,
                                          std::string link) {
  if (link.empty()) return source;
  if (!contains(file_name(link), ".") || !files.contains(fold_case(file_name(link)))) link += ".md";
  const auto candidates = files.find(fold_case(file_name(link)));
  if (candidates == files.end()) return std::nullopt;

  const std::string_view folder = parent_folder(source);
  const bool rooted = link.starts_with('/');
  if (rooted) link.erase(0, 1);
  if (link.starts_with("./") || link.starts_with("../")) link = joined_to_folder(folder, link);

  std::vector<std::tuple<bool, bool, std::size_t, bool, std::string>> ranked;
  for (const std::string& path : candidates->second) {
    const bool exact = fold_case(path) == fold_case(link);
    if (!exact && (rooted || !fold_case(path).ends_with("/" + fold_case(link)))) continue;
    ranked.emplace_back(!exact, !is_within(fold_case(path), fold_case(folder)),
                        count_characters(path), !path.ends_with(link), path);
  }
  if (ranked.empty()) return std::nullopt;
  return std::get<std::string>(*std::ranges::min_element(ranked));
}

int anchor_number(const notes::Note& note, std::string_view subpath) {
  if (subpath.starts_with('^')) {
    const auto block = std::ranges::find_if(note.blocks(), [&](const notes::Block& candidate) {
      return equals_ignoring_ascii_case(note.text(candidate.id), subpath.substr(1));
    });
    return block == note.blocks().end() ? -1 : static_cast<int>(block - note.blocks().begin());
  }
  std::vector<notes::HeadingName> headings;
  for (const notes::Heading& found : note.headings())
    headings.push_back({found.level, note.text(found.text)});
  const auto matched = notes::match_headings(headings, subpath);
  return matched && !matched->empty() ? static_cast<int>(matched->back()) : -1;
}

}  // namespace

Inodes inodes_under(const std::string& root) {
  Inodes inodes;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    struct stat status{};
    ::lstat(entry.path().c_str(), &status);
    inodes[entry.path().string().substr(root.size() + 1)] = status.st_ino;
  }
  return inodes;
}

LinkTargets link_targets(const std::string& root) {
  Files files = read_tree(root);
  std::erase_if(files, [](const auto& file) { return contains("/" + file.first, "/."); });
  const Inodes inodes = inodes_under(root);
  PathsByName by_name;
  std::map<std::string, notes::Note> notes;
  for (const auto& [path, bytes] : files) {
    by_name[fold_case(file_name(path))].push_back(path);
    if (notes::is_note_path(path)) notes.emplace(path, notes::Note::scan(bytes));
  }

  LinkTargets ends;
  for (const auto& [source, bytes] : files) {
    const std::vector<notes::Reference> links = notes::links_in_file(source, bytes);
    for (std::size_t number = 0; number < links.size(); ++number) {
      const notes::Reference& link = links[number];
      const std::string start = link.named == notes::Named::file ? "/" : "";
      const auto target = slowly_resolve(by_name, source, start + link.name);
      if (!target) continue;
      const bool has_anchor = !link.subpath.empty() && notes.contains(*target);
      ends[{inodes.at(source), number}] = {
          inodes.at(*target), has_anchor ? anchor_number(notes.at(*target), link.subpath) : -1,
          source + ": " + link.text + " to " + *target};
    }
  }
  return ends;
}

std::string diverted_links(const LinkTargets& before, const LinkTargets& now) {
  std::string diverted;
  for (const auto& [link, old_end] : before) {
    const auto found = now.find(link);
    if (found == now.end()) {
      diverted += old_end.description + " is broken\n";
    } else if (found->second.file != old_end.file ||
               (old_end.anchor >= 0 && found->second.anchor != old_end.anchor)) {
      diverted += old_end.description + " became " + found->second.description + "\n";
    }
  }
  return diverted;
}

}  // namespace vc::testing
