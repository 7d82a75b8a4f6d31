#pragma once

// Text operations on normalised relative paths such as "a/b.md". The root folder is "".

#include <string>
#include <string_view>

#include "base/text/strings.h"

namespace vc {

// "a/b.c.md" gives "b.c.md".
constexpr std::string_view file_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

// "a/b.c.md" gives "a".
constexpr std::string_view parent_folder(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return path.substr(0, slash == std::string_view::npos ? 0 : slash);
}

// "a/b.c.md" gives ".md". Empty if the name has no dot after its first character.
constexpr std::string_view extension(std::string_view path) {
  const std::string_view name = file_name(path);
  const std::size_t dot = name.rfind('.');
  return name.substr(dot == std::string_view::npos || dot == 0 ? name.size() : dot);
}

// "a/b.c.md" gives "a/b.c".
constexpr std::string_view without_extension(std::string_view path) {
  return path.substr(0, path.size() - extension(path).size());
}

// "a/b.c.md" gives "b.c".
constexpr std::string_view base_name(std::string_view path) {
  return file_name(without_extension(path));
}

inline std::string join_path(std::string_view folder, std::string_view name) {
  std::string path(folder);
  if (!folder.empty() && !name.empty()) path += '/';
  return path += name;
}

// Whether `path` is `folder` or lies below it, by whole segments and exact bytes.
constexpr bool is_within(std::string_view path, std::string_view folder) {
  return folder.empty() ||
         (path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/'));
}

}  // namespace vc
