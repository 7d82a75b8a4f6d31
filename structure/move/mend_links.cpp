#include "structure/move/mend_links.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/unicode.h"

namespace vc::structure {
namespace {

Error unreachable_error(const notes::FileLink& link, std::string_view new_target) {
  return {Errc::invalid_path,
          fmt::format("Its link {} could no longer be made to lead to {}.", quote(link.text),
                      quote(new_target)),
          "Give the destination an extension, and keep # | [ ] out of its folders' names."};
}

Error misread_error() {
  return {Errc::invalid_path,
          "With the new path in them, some of its links would be read as code, math or plain text.",
          "Choose a destination without ` or $."};
}

bool same_meaning(const notes::FileLink& a, const notes::FileLink& b) {
  return a.path == b.path && a.subpath == b.subpath && a.embed == b.embed;
}

}  // namespace

TextEdit mend_links(const Relocation& relocation, std::string_view source, std::string_view text) {
  TextEdit edit;
  std::vector<notes::FileLink> links = notes::links_in_file(source, text);
  std::vector<Splice> splices;
  for (notes::FileLink& link : links) {
    const auto target = relocation.lost_target(source, link.path, link.syntax);
    if (!target) continue;
    if (auto path = relocation.mended_path(source, link, *target)) {
      splices.push_back(notes::replace_link_path(link, *path));
      link.path = std::move(*path);
    } else if (++edit.broken == 1) {
      edit.why_broken = unreachable_error(link, relocation.new_path(*target));
    }
  }
  if (splices.empty()) return edit;

  edit.places = splices.size();
  edit.text = spliced(text, std::move(splices));
  if (!std::ranges::equal(links, notes::links_in_file(source, edit.text), same_meaning)) {
    return {.broken = edit.broken + edit.places, .why_broken = misread_error()};
  }
  return edit;
}

RewriteRule relocation_rule(const Relocation& relocation) {
  const auto concerns = [&relocation](const RewriteTarget& file) {
    const std::string_view source = file.indexed->path;
    return std::ranges::any_of(file.indexed->links(), [&](const notes::IndexedLink& link) {
      // The index does not say which of a canvas's links are the ones that mind their case.
      if (file.indexed->type == notes::FileType::canvas)
        return relocation.may_disturb(source, link.path);
      return relocation.lost_target(source, link.path, notes::LinkSyntax::wikilink).has_value();
    });
  };
  const auto edit = [&relocation](const RewriteTarget& file, std::string_view text) {
    return Result<TextEdit>(mend_links(relocation, file.indexed->path, text));
  };
  return {concerns, edit};
}

}  // namespace vc::structure
