#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "base/limits.h"
#include "base/remedy.h"
#include "base/text/nearest.h"
#include "notes/edit/section_parts.h"
#include "notes/parse/characters.h"
#include "policy/names.h"

namespace vc::notes {

namespace {

constexpr std::size_t kNamesInAMessage = 8;
constexpr std::size_t kLongestSuggestion = 300;

std::string_view heading_title(const Note& note, std::size_t heading) {
  return note.text(note.headings()[heading].text);
}

// Compares from the leaf up, without building the heading's path. A title may itself hold "::".
template <typename Spelling>
bool heading_has_path(const Note& note, std::size_t heading, std::string_view path,
                      bool may_skip_ancestors, const Spelling& spelling) {
  for (std::optional<std::size_t> at = heading; at; at = note.headings()[*at].parent) {
    const auto title = spelling(heading_title(note, *at));
    if (path == title) return may_skip_ancestors || !note.headings()[*at].parent;
    const std::string_view above = path.substr(0, path.size() - title.size());
    if (path.ends_with(title) && above.ends_with(kHeadingSeparator)) {
      path = above.substr(0, above.size() - kHeadingSeparator.size());
    } else if (!may_skip_ancestors || at == heading) {
      return false;
    }
  }
  return false;
}

template <typename Test>
std::vector<std::size_t> indexes_where(std::size_t count, Test test) {
  std::vector<std::size_t> found;
  for (std::size_t index = 0; index < count; ++index) {
    if (test(index)) found.push_back(index);
  }
  return found;
}

enum class Ancestors : std::uint8_t { all_or_none, any };

// Those with this full path, or else those of which it leaves ancestors out.
template <typename Spelling>
std::vector<std::size_t> headings_spelled(const Note& note, std::string_view path, Ancestors named,
                                          const Spelling& spelling) {
  std::vector<std::size_t> in_full = indexes_where(
      note.headings().size(),
      [&](std::size_t heading) { return heading_has_path(note, heading, path, false, spelling); });
  if (!in_full.empty()) return in_full;
  return indexes_where(note.headings().size(), [&](std::size_t heading) {
    return named == Ancestors::any ? heading_has_path(note, heading, path, true, spelling)
                                   : spelling(heading_title(note, heading)) == path;
  });
}

// A title with a decomposed accent or a no-break space looks like the one that is typed for it.
std::vector<std::size_t> headings_named(const Note& note, std::string_view path, Ancestors named) {
  std::vector<std::size_t> exact = headings_spelled(note, path, named, std::identity());
  if (!exact.empty()) return exact;
  return headings_spelled(note, policy::normal_name(path), named, policy::normal_name);
}

std::string quoted_names(const std::vector<std::string>& names) {
  std::vector<std::string> shown;
  for (const std::string& name : names) {
    if (shown.size() == kNamesInAMessage) return join(shown, ", ") + " and more";
    shown.push_back(quote(name));
  }
  return join(shown, ", ");
}

// The paths of the first of these headings, as many as a result lists.
std::vector<std::string> listed_paths(const Note& note, const std::vector<std::size_t>& headings) {
  std::vector<std::string> paths;
  for (const std::size_t heading : headings) {
    if (paths.size() == limits::kListedEntries) break;
    paths.emplace_back(first_characters(heading_path(note, heading), kLongestSuggestion));
  }
  return paths;
}

Error ambiguous_heading(const Note& note, std::string_view target,
                        const std::vector<std::size_t>& matches) {
  std::vector<std::string> paths = listed_paths(note, matches);
  const bool paths_differ = std::ranges::count(paths, paths[0]) < std::ssize(paths);
  std::string message =
      fmt::format("{} headings match {}: {}.", matches.size(), quote(target), quoted_names(paths));
  return Error(Errc::ambiguous_section, std::move(message),
               paths_differ ? Remedy::none : Remedy::edit_text,
               paths_differ
                   ? "Repeat the call with one of these full paths."
                   : "Even their full paths are equal. Target their parent, or edit or rename one.")
      .with("candidates", std::move(paths));
}

// The headings whose title resembles the leaf of `target`, best first.
std::vector<std::size_t> nearest_headings(const Note& note, std::string_view target) {
  std::string_view leaf = split(target, kHeadingSeparator).back();
  leaf = trim(leaf.substr(chars::skip_run(leaf, 0, '#')));
  std::vector<std::string> titles;
  for (const Heading& heading : note.headings()) titles.emplace_back(note.text(heading.text));
  std::ranges::sort(titles);
  titles.erase(std::ranges::unique(titles).begin(), titles.end());

  std::vector<std::size_t> nearest;
  for (const std::string& title : nearest_names(leaf, titles)) {
    for (std::size_t heading = 0; heading < note.headings().size(); ++heading) {
      if (nearest.size() < kNamesInAMessage && heading_title(note, heading) == title) {
        nearest.push_back(heading);
      }
    }
  }
  return nearest;
}

Error describe_missing_section(Errc reason, const Section& wanted, std::vector<std::string> nearest,
                               const std::vector<std::string>& present) {
  const char* noun = wanted.type == SectionType::heading ? "heading"
                     : wanted.type == SectionType::block ? "block"
                                                         : "property";
  std::string message = fmt::format("The note has no {} {}.", noun, quote(wanted.target));
  message += nearest.empty() && !present.empty() ? " It has " + quoted_names(present) + "."
                                                 : did_you_mean(nearest);
  const Remedy remedy = reason == Errc::section_target_missing ? Remedy::list_or_create_section
                                                               : Remedy::list_sections;
  Error error = Error(reason, std::move(message), remedy).with("section", wanted.target);
  if (nearest.empty()) return error;
  return std::move(error).with("suggestions", std::move(nearest));
}

Error heading_not_found(Errc reason, const Note& note, std::string_view target) {
  const auto first = indexes_where(std::min(note.headings().size(), kNamesInAMessage + 1),
                                   [](std::size_t) { return true; });
  return describe_missing_section(reason, {SectionType::heading, std::string(target)},
                                  listed_paths(note, nearest_headings(note, target)),
                                  listed_paths(note, first));
}

std::vector<std::size_t> blocks_with_id(const Note& note, std::string_view id) {
  if (id.starts_with('^')) id.remove_prefix(1);
  return indexes_where(note.blocks().size(),
                       [&](std::size_t block) { return note.text(note.blocks()[block].id) == id; });
}

Error block_not_found(Errc reason, const Note& note, std::string_view id) {
  std::vector<std::string> ids;
  for (const Block& block : note.blocks()) ids.emplace_back(note.text(block.id));
  return section_not_found(reason, {SectionType::block, std::string(id)}, ids);
}

}  // namespace

Error section_not_found(Errc reason, const Section& wanted,
                        const std::vector<std::string>& present) {
  return describe_missing_section(reason, wanted, nearest_names(wanted.target, present), present);
}

std::string heading_path(const Note& note, std::size_t heading) {
  std::string path(heading_title(note, heading));
  for (auto at = note.headings()[heading].parent; at; at = note.headings()[*at].parent) {
    path.insert(0, kHeadingSeparator).insert(0, heading_title(note, *at));
  }
  return path;
}

Result<std::size_t> find_heading(const Note& note, std::string_view target) {
  const std::vector<std::size_t> matches = headings_named(note, target, Ancestors::all_or_none);
  if (matches.empty()) return heading_not_found(Errc::section_target_missing, note, target);
  if (matches.size() > 1) return ambiguous_heading(note, target, matches);
  return matches[0];
}

Result<std::size_t> find_heading_to_read(const Note& note, std::string_view target) {
  const std::vector<std::size_t> matches = headings_named(note, target, Ancestors::any);
  if (matches.empty()) return heading_not_found(Errc::section_missing, note, target);
  return matches[0];
}

Result<std::size_t> find_block(const Note& note, std::string_view id) {
  const std::vector<std::size_t> matches = blocks_with_id(note, id);
  if (matches.empty()) return block_not_found(Errc::section_target_missing, note, id);
  if (matches.size() == 1) return matches[0];
  std::vector<std::string> places;
  for (const std::size_t block : matches) {
    if (places.size() == limits::kListedEntries) break;
    places.push_back(fmt::format("{} (line {})", id, note.line_of(note.blocks()[block].id.begin)));
  }
  std::string message =
      fmt::format("{} blocks have the id {}: {}.", matches.size(), quote(id), quoted_names(places));
  return Error(Errc::ambiguous_section, std::move(message), Remedy::edit_text,
               "Target their heading, or give each its own id.")
      .with("candidates", std::move(places));
}

Result<std::size_t> find_block_to_read(const Note& note, std::string_view id) {
  const std::vector<std::size_t> matches = blocks_with_id(note, id);
  if (matches.empty()) return block_not_found(Errc::section_missing, note, id);
  return matches[0];
}

}  // namespace vc::notes
