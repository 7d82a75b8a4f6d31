#include "structure/move/relocation.h"

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/links/resolver.h"
#include "policy/names.h"

namespace vc::structure {
namespace {

bool spells_extension(std::string_view link_path, std::string_view target) {
  return policy::name_key(file_name(link_path)) == policy::name_key(file_name(target));
}

bool spells_whole_path(std::string_view link_path, std::string_view target) {
  const std::string key = policy::name_key(link_path);
  return key == policy::name_key(target) || key + ".md" == policy::name_key(target);
}

// What a link can always fall back on, in order of preference. The shorter endings come last: they
// only matter when a folder's name cannot be written in the link.
std::vector<std::string> fallback_paths(std::string_view source, std::string_view target) {
  std::vector<std::string> paths{std::string(target), notes::relative_link_path(source, target)};
  for (std::size_t slash = target.find('/'); slash != std::string_view::npos;
       slash = target.find('/', slash + 1)) {
    paths.emplace_back(target.substr(slash + 1));
  }
  return paths;
}

}  // namespace

Relocation::Relocation(const notes::FileNames& before, std::vector<FileMove> moves,
                       Visibility is_visible)
    : before_(before),
      after_(before),
      moves_(std::move(moves)),
      is_visible_(std::move(is_visible)) {
  for (const FileMove& move : moves_) {
    after_.remove(move.from);
    after_.add(move.to);
    new_paths_.emplace(move.from, move.to);
    names_.insert(notes::link_name_key(move.from));
    names_.insert(notes::link_name_key(move.to));
  }
}

std::string_view Relocation::new_path(std::string_view path) const {
  const auto moved = new_paths_.find(path);
  return moved == new_paths_.end() ? path : moved->second;
}

bool Relocation::may_disturb(std::string_view source, std::string_view link_path) const {
  return !link_path.empty() &&
         (new_paths_.contains(source) || names_.contains(notes::link_name_key(link_path)));
}

std::optional<std::string_view> Relocation::lost_target(std::string_view source,
                                                        std::string_view link_path,
                                                        notes::LinkSyntax syntax) const {
  if (!may_disturb(source, link_path)) return std::nullopt;
  const std::string rooted =
      syntax == notes::LinkSyntax::vault_path ? "/" + std::string(link_path) : "";
  const std::string_view lookup = rooted.empty() ? link_path : rooted;
  const auto before = notes::resolve_link(before_, source, lookup);
  if (!before || !is_visible_(before->path)) return std::nullopt;

  const std::string_view wanted = new_path(before->path);
  const auto after = notes::resolve_link(after_, new_path(source), lookup);
  if (!after || after->path != wanted) return before->path;

  const bool target_moved = wanted != before->path;
  // Other programs follow a relative link literally, and a canvas minds the case of its paths.
  const bool found_by_luck = notes::is_relative_link(link_path) &&
                             after->by != notes::ResolvedBy::exact_path &&
                             (target_moved || new_paths_.contains(source));
  const bool misspelt = syntax == notes::LinkSyntax::vault_path && target_moved &&
                        policy::normal_name(link_path) != policy::normal_name(wanted);
  if (found_by_luck || misspelt) return before->path;
  return std::nullopt;
}

std::optional<std::string> Relocation::mended_path(std::string_view source,
                                                   const notes::FileLink& link,
                                                   std::string_view target) const {
  const std::string_view new_source = new_path(source);
  const std::string_view wanted = new_path(target);
  if (link.syntax == notes::LinkSyntax::vault_path) return policy::normal_name(wanted);

  const bool keeps_extension = spells_extension(link.path, target);
  const auto if_usable = [&](std::string_view on_disk) -> std::optional<std::string> {
    std::string path = policy::normal_name(on_disk);  // the form in which Obsidian knows every name
    if (!keeps_extension) path = notes::without_note_extension(after_, new_source, path);
    const auto reached = notes::resolve_link(after_, new_source, path);
    if (!reached || reached->path != wanted || !notes::can_write_path(link.syntax, path)) return {};
    return path;
  };
  if (auto path = if_usable(styled_path(source, link.path, target))) return path;
  for (const std::string& fallback : fallback_paths(new_source, wanted)) {
    if (auto path = if_usable(fallback)) return path;
  }
  return std::nullopt;
}

std::string Relocation::styled_path(std::string_view source, std::string_view link_path,
                                    std::string_view target) const {
  const std::string_view wanted = new_path(target);
  if (link_path.starts_with('/')) return "/" + std::string(wanted);
  if (notes::is_relative_link(link_path))
    return notes::relative_link_path(new_path(source), wanted);
  // The shortest path would tell how much of it the hidden file shares.
  if (has_hidden_namesake(wanted)) return std::string(wanted);

  if (link_path.find('/') != std::string_view::npos) {
    if (spells_whole_path(link_path, target)) return std::string(wanted);
    if (spells_whole_path(join_path(parent_folder(source), link_path), target)) {
      std::string relative = notes::relative_link_path(new_path(source), wanted);
      if (!relative.starts_with("./")) return relative;
      const std::string downward = relative.substr(2);
      const auto reached = notes::resolve_link(after_, new_path(source), downward);
      return reached && reached->path == wanted ? downward : relative;
    }
  }
  return notes::shortest_unambiguous_path(after_, wanted);
}

bool Relocation::has_hidden_namesake(std::string_view path) const {
  return std::ranges::any_of(after_.named(policy::name_key(file_name(path))),
                             [&](const notes::FileName& name) { return !is_visible_(name.path); });
}

}  // namespace vc::structure
