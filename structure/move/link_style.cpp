#include "structure/move/link_style.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/references/link_reference.h"
#include "policy/names.h"

namespace vc::structure {
namespace {

bool spells_extension(std::string_view link_path, std::string_view target) {
  return policy::name_key(file_name(link_path)) == policy::name_key(file_name(target));
}

bool spells_whole_path(std::string_view link_path, std::string_view target) {
  const std::string key = policy::name_key(link_path);
  const std::string target_key = policy::name_key(target);
  return key == target_key || key == notes::without_implied_extension(target_key);
}

bool spells_way_down(std::string_view link_path, std::string_view source, std::string_view target) {
  return spells_whole_path(join_path(parent_folder(source), link_path), target);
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

Error unreachable_error(const notes::Reference& link, std::string_view new_target) {
  return {Errc::invalid_path,
          fmt::format("Its link {} could no longer be made to lead to {}.", quote(link.text),
                      quote(new_target)),
          "Give the destination an extension, and keep # | [ ] out of its folders' names."};
}

}  // namespace

bool is_found_by_luck(std::string_view link_path, bool is_literal, const LinkEnds& ends,
                      const notes::Resolution& now) {
  if (ends.source == ends.new_source && ends.target == ends.new_target) return false;
  if (notes::is_relative_link(link_path)) return now.by != notes::ResolvedBy::exact_path;
  const auto is_exact = [&](std::string_view source, std::string_view target) {
    return spells_whole_path(link_path, target) || spells_way_down(link_path, source, target);
  };
  return is_literal && contains(link_path, "/") && is_exact(ends.source, ends.target) &&
         !is_exact(ends.new_source, ends.new_target);
}

std::string path_like(std::string_view old_name, std::string_view old_path, std::string_view path) {
  // Obsidian knows every name in NFC, whatever its form on disk.
  return policy::normal_name(
      spells_extension(old_name, old_path) ? path : notes::without_implied_extension(path));
}

Verdict LinkStyle::respelt(const notes::Reference& reference, const LinkEnds& ends) const {
  if (reference.named != notes::Named::link) {
    return {.name = reference.is_link ? policy::normal_name(ends.new_target)
                                      : path_like(reference.name, ends.target, ends.new_target)};
  }
  const bool keeps_extension = reference.name.empty()
                                   ? !notes::is_wikilink(reference)
                                   : spells_extension(reference.name, ends.target);
  const auto if_usable = [&](std::string_view on_disk) -> std::optional<std::string> {
    std::string path = policy::normal_name(on_disk);
    if (!keeps_extension) path = notes::without_note_extension(after_, ends.new_source, path);
    const auto reached = notes::resolve_link(after_, ends.new_source, path);
    if (!reached || reached->path != ends.new_target || !reference.spell(path)) return {};
    return path;
  };
  if (auto path = if_usable(styled_path(reference.name, ends))) return {.name = std::move(path)};
  for (const std::string& fallback : fallback_paths(ends.new_source, ends.new_target)) {
    if (auto path = if_usable(fallback)) return {.name = std::move(path)};
  }
  return {.why_broken = unreachable_error(reference, ends.new_target)};
}

std::string LinkStyle::styled_path(std::string_view link_path, const LinkEnds& ends) const {
  const std::string_view wanted = ends.new_target;
  if (link_path.starts_with('/')) return "/" + std::string(wanted);
  if (notes::is_relative_link(link_path)) return notes::relative_link_path(ends.new_source, wanted);
  // The shortest path would tell how much of it the hidden file shares.
  if (has_hidden_namesake(wanted)) return std::string(wanted);

  if (contains(link_path, "/")) {
    if (spells_whole_path(link_path, ends.target)) return std::string(wanted);
    if (spells_way_down(link_path, ends.source, ends.target)) {
      std::string relative = notes::relative_link_path(ends.new_source, wanted);
      if (!relative.starts_with("./")) return relative;
      const std::string downward = relative.substr(2);
      const auto reached = notes::resolve_link(after_, ends.new_source, downward);
      return reached && reached->path == wanted ? downward : relative;
    }
  }
  return notes::shortest_unambiguous_path(after_, wanted);
}

bool LinkStyle::has_hidden_namesake(std::string_view path) const {
  return std::ranges::any_of(after_.named(policy::name_key(file_name(path))),
                             [&](const notes::FileName& name) { return !is_visible_(name.path); });
}

}  // namespace vc::structure
