#include "structure/rewrite/redirect.h"

#include <algorithm>
#include <memory>

#include "notes/links/resolver.h"
#include "notes/parse/note.h"
#include "notes/references/link_reference.h"
#include "structure/references/languages.h"

namespace vc::structure {

bool Redirection::concerns(std::string_view source, std::string_view path,
                           std::string_view subpath) const {
  const notes::IndexedFile* target = before_.resolve(source, path);
  // A new note may capture the link.
  return target != nullptr &&
         (redirect_(target->path, subpath) ||
          !still_leads(path, false, {source, target->path, source, target->path}));
}

bool Redirection::concerns(const notes::IndexedFile& file) const {
  const auto by_link = [&](const notes::IndexedLink& link) {
    return concerns(file.path, link.path, link.subpath);
  };
  const auto by_name = [&](std::string_view path) { return concerns(file.path, path, ""); };
  return std::ranges::any_of(file.links(), by_link) ||
         std::ranges::any_of(file.named_files(), by_name);
}

Verdict Redirection::judge(std::string_view source, std::string_view new_source,
                           const notes::Reference& reference) const {
  if (reference.named == notes::Named::anything) {
    const auto is_concerned = [&](const notes::Link& link) {
      const notes::Reference inner = notes::link_reference(reference.name, link);
      return concerns(source, inner.name, inner.subpath);
    };
    const bool any = std::ranges::any_of(notes::scan_inline_links(reference.name), is_concerned);
    return {.why_left = any ? kUncertainName : ""};
  }
  if (!names_one_file(reference)) return {};
  const notes::IndexedFile* target = before_.resolve(source, reference.link_path());
  if (target == nullptr) return {};
  const std::optional<Place> place = redirect_(target->path, reference.subpath);

  const LinkEnds ends{source, target->path, new_source,
                      place ? std::string_view(place->path) : target->path};
  Verdict verdict;
  if (!still_leads(reference.link_path(), reference.is_literal, ends)) {
    verdict = LinkStyle(after_, [&](std::string_view path) {
                return path == ends.new_target || before_.find(path) != nullptr;
              }).respelt(reference, ends);
  }
  if (place && !reference.subpath.empty() && !place->subpath.empty() &&
      place->subpath != reference.subpath) {
    verdict.subpath = place->subpath;
  }
  return verdict;
}

Result<std::string> Redirection::rebased(std::string_view text, std::string_view from,
                                         std::string_view to) const {
  TextEdit edit = rewrite_references(
      text, [&](std::string_view now) { return notes::references_in(to, now, full_reading()); },
      [&](const notes::Reference& reference) { return judge(from, to, reference); });
  if (edit.why_broken) return std::move(*edit.why_broken);
  return edit.changes() == 0 ? std::string(text) : std::move(edit.text);
}

// In a query, `[[]]` is the note that shows it, wherever that is.
bool Redirection::names_one_file(const notes::Reference& reference) const {
  if (reference.name.empty() && reference.subpath.empty()) return false;
  return reference.named == notes::Named::link || reference.named == notes::Named::file ||
         (reference.named == notes::Named::folder_or_file &&
          reference.match == notes::Match::whole && before_.files_under(reference.name).empty());
}

bool Redirection::still_leads(std::string_view link_path, bool is_literal,
                              const LinkEnds& ends) const {
  const auto now = notes::resolve_link(after_, ends.new_source, link_path);
  return now && now->path == ends.new_target &&
         !is_found_by_luck(link_path, is_literal, ends, *now);
}

ReferenceRule redirect_rule(const notes::IndexView& before, const notes::FileNames& after,
                            const Redirect& redirect) {
  const auto redirection = std::make_shared<const Redirection>(before, after, redirect);
  return {.judge =
              [redirection](std::string_view source, const notes::Reference& reference) {
                return redirection->judge(source, source, reference);
              },
          .concerns = [redirection](
                          const notes::IndexedFile& file) { return redirection->concerns(file); }};
}

}  // namespace vc::structure
