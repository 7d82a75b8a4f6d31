#include "notes/links/resolver.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::notes {
namespace {

std::vector<std::string_view> path_segments(std::string_view path) {
  std::vector<std::string_view> segments = split(path, "/");
  std::erase(segments, std::string_view());
  return segments;
}

// A link's path without outer and repeated slashes, and from the root if it was relative.
std::string normalised_link(std::string_view source, std::string_view link_path) {
  if (!contains(link_path, "/")) return std::string(link_path);
  if (!is_relative_link(link_path)) return join(path_segments(link_path), "/");
  std::vector<std::string_view> segments = path_segments(parent_folder(source));
  for (const std::string_view segment : path_segments(link_path)) {
    if (segment == "..") {
      if (!segments.empty()) segments.pop_back();
    } else if (segment != ".") {
      segments.push_back(segment);
    }
  }
  return join(segments, "/");
}

bool ends_with_segments(std::string_view path, std::string_view ending) {
  return path.ends_with(ending) &&
         (path.size() == ending.size() || path[path.size() - ending.size() - 1] == '/');
}

// Of several files that fit, the one in or below the linking file's folder, then the shortest,
// then the one spelled like the link, then the first.
std::string_view best_fitting_file(const std::vector<FileName>& files, std::string_view source,
                                   std::string_view spelling) {
  if (files.size() == 1) return files.front().path;
  const std::string folder = policy::name_key(parent_folder(source));
  const auto rank = [&](const FileName& file) {
    return std::tuple(!is_within(parent_folder(file.key), folder), count_characters(file.key),
                      !file.path.ends_with(spelling), file.path);
  };
  auto best = rank(files.front());
  for (const FileName& file : files) best = std::min(best, rank(file));
  return std::get<std::string_view>(best);
}

}  // namespace

std::string_view without_implied_extension(std::string_view path) {
  const bool has_it = ends_with_ignoring_ascii_case(path, kImpliedExtension);
  return path.substr(0, path.size() - (has_it ? kImpliedExtension.size() : 0));
}

bool is_relative_link(std::string_view link_path) {
  return link_path.starts_with("./") || link_path.starts_with("../");
}

std::optional<Resolution> resolve_link(const FileNames& names, std::string_view source,
                                       std::string_view link_path) {
  if (link_path.empty()) return Resolution{source, ResolvedBy::empty_path};

  std::string spelling = normalised_link(source, link_path);
  std::string key = policy::name_key(spelling);
  std::vector<FileName> files;
  if (contains(file_name(key), ".")) files = names.named(file_name(key));
  if (files.empty()) {
    spelling += kImpliedExtension;
    key += kImpliedExtension;
    files = names.named(file_name(key));
  }

  const bool from_root = link_path.starts_with('/');
  std::erase_if(files, [&](const FileName& file) {
    return from_root ? file.key != key : !ends_with_segments(file.key, key);
  });
  if (files.empty()) return std::nullopt;

  const auto is_exact = [&](const FileName& file) { return file.key.size() == key.size(); };
  if (std::ranges::none_of(files, is_exact)) {
    return Resolution{best_fitting_file(files, source, spelling), ResolvedBy::path_ending,
                      files.size() > 1};
  }
  // A bare name that a file in the root wins may well have been meant for a namesake.
  const bool bare_with_namesakes = files.size() > 1 && !contains(link_path, "/");
  std::erase_if(files, [&](const FileName& file) { return !is_exact(file); });
  return Resolution{best_fitting_file(files, source, spelling), ResolvedBy::exact_path,
                    bare_with_namesakes || files.size() > 1};
}

std::string shortest_unambiguous_path(const FileNames& names, std::string_view target) {
  std::vector<FileName> rivals = names.named(policy::name_key(file_name(target)));
  std::erase_if(rivals, [&](const FileName& file) { return file.path == target; });
  for (std::string_view folder = parent_folder(target); !folder.empty();
       folder = parent_folder(folder)) {
    const std::string_view ending = target.substr(folder.size() + 1);
    const std::string key = policy::name_key(ending);
    std::erase_if(rivals, [&](const FileName& file) { return !ends_with_segments(file.key, key); });
    if (rivals.empty()) return std::string(ending);
  }
  return std::string(target);
}

std::string relative_link_path(std::string_view source, std::string_view target) {
  std::string way;
  std::string_view folder = parent_folder(source);
  for (; !is_within(parent_folder(target), folder); folder = parent_folder(folder)) way += "../";
  if (way.empty()) way = "./";
  return way += target.substr(folder.empty() ? 0 : folder.size() + 1);
}

std::string without_note_extension(const FileNames& names, std::string_view source,
                                   std::string_view link_path) {
  const std::string_view shorter = without_implied_extension(link_path);
  if (shorter == link_path) return std::string(link_path);
  const auto target_of = [&](std::string_view path) {
    return resolve_link(names, source, path).value_or(Resolution()).path;
  };
  const bool same = trim(shorter) == shorter && target_of(shorter) == target_of(link_path);
  return std::string(same ? shorter : link_path);
}

}  // namespace vc::notes
