// A new path for a link, in the style of its old one. Pure: it sees only names.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "notes/links/file_names.h"
#include "notes/links/resolver.h"
#include "structure/rewrite/verdict.h"

namespace vc::structure {

// The file that holds a link and the file that it leads to, before a change and after it.
struct LinkEnds {
  std::string_view source;
  std::string_view target;
  std::string_view new_source;
  std::string_view new_target;
};

// Whether a link that still finds its file in Obsidian, as `now`, has ceased to in other programs.
bool is_found_by_luck(std::string_view link_path, bool is_literal, const LinkEnds& ends,
                      const notes::Resolution& now);

// `path` from the root, with ".md" only if `old_name` had its extension.
std::string path_like(std::string_view old_name, std::string_view old_path, std::string_view path);

using Visibility = std::function<bool(std::string_view path)>;

class LinkStyle {
 public:
  // `after`, the vault's names after the change, must outlive this.
  LinkStyle(const notes::FileNames& after, Visibility is_visible)
      : after_(after), is_visible_(std::move(is_visible)) {}

  // A name that leads to the new target, or why the reference's syntax can hold none.
  Verdict respelt(const notes::Reference& reference, const LinkEnds& ends) const;

 private:
  std::string styled_path(std::string_view link_path, const LinkEnds& ends) const;
  bool has_hidden_namesake(std::string_view path) const;

  const notes::FileNames& after_;
  Visibility is_visible_;
};

}  // namespace vc::structure
