#include "structure/rewrite/bookmarks.h"

#include <vector>

#include "base/text/strings.h"
#include "notes/links/json_items.h"
#include "notes/links/link_encoding.h"
#include "policy/names.h"

namespace vc::structure {
namespace {

// The insides of its strings; empty where it has none.
struct Bookmark {
  Range path;
  Range subpath;
};

// Groups nest to any depth. A bookmark with a path holds no other, so it ends at the next brace.
std::vector<Bookmark> bookmarks_in(std::string_view json) {
  std::vector<Bookmark> found;
  Bookmark current;
  Range key;
  for (std::size_t at = 0; at < json.size(); ++at) {
    if (json[at] == '{' || json[at] == '}') {
      if (!current.path.empty()) found.push_back(current);
      current = {};
    } else if (json[at] == '"') {
      const std::size_t open = at++;
      while (at < json.size() && json[at] != '"') at += json[at] == '\\' ? 2 : 1;
      if (at >= json.size()) break;
      const Range value{open + 1, at};
      if (key.end < open && trim(Range{key.end + 1, open}.of(json)) == ":") {
        if (key.of(json) == "path") current.path = value;
        if (key.of(json) == "subpath") current.subpath = value;
      }
      key = value;
    }
  }
  return found;
}

}  // namespace

std::string with_bookmark_paths(std::string_view json, const PathMapping& mapping) {
  std::vector<Splice> splices;
  for (const Bookmark& bookmark : bookmarks_in(json)) {
    if (const auto path = mapping(notes::JsonString(json, bookmark.path).text())) {
      splices.push_back({bookmark.path, notes::escape_in(notes::LinkContainer::json, *path)});
    }
  }
  return spliced(json, std::move(splices));
}

void follow_in_bookmarks(vault::Transaction& transaction, const notes::IndexView& view,
                         const SubpathMapping& mapping) {
  transaction.edit_settings("bookmarks.json", [&](std::string_view json) {
    std::vector<Splice> splices;
    for (const Bookmark& bookmark : bookmarks_in(json)) {
      const std::string old = notes::JsonString(json, bookmark.subpath).text();
      if (!old.starts_with('#')) continue;
      // Obsidian stores names in NFC, whatever their form on disk.
      const std::string path = notes::JsonString(json, bookmark.path).text();
      const notes::IndexedFile* note = view.resolve("", path);
      if (note == nullptr || policy::normal_name(note->path) != policy::normal_name(path)) continue;
      if (const auto subpath = mapping(note->path, std::string_view(old).substr(1))) {
        splices.push_back(
            {bookmark.subpath, notes::escape_in(notes::LinkContainer::json, '#' + *subpath)});
      }
    }
    return spliced(json, std::move(splices));
  });
}

}  // namespace vc::structure
