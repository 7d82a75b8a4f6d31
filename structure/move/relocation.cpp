#include "structure/move/relocation.h"

#include "notes/links/resolver.h"
#include "policy/names.h"

namespace vc::structure {

Relocation::Relocation(const notes::FileNames& before, std::vector<FileMove> moves,
                       Visibility is_visible)
    : before_(before),
      after_(before),
      moves_(std::move(moves)),
      is_visible_(std::move(is_visible)),
      style_(after_, is_visible_) {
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
                                                        bool is_literal) const {
  if (!may_disturb(source, link_path)) return std::nullopt;
  const auto before = notes::resolve_link(before_, source, link_path);
  if (!before || !is_visible_(before->path)) return std::nullopt;

  const LinkEnds ends{source, before->path, new_path(source), new_path(before->path)};
  const auto after = notes::resolve_link(after_, ends.new_source, link_path);
  // A canvas minds the case of its paths.
  const bool misspelt =
      is_literal && link_path.starts_with('/') && ends.target != ends.new_target &&
      policy::normal_name(link_path.substr(1)) != policy::normal_name(ends.new_target);
  if (!after || after->path != ends.new_target || misspelt ||
      is_found_by_luck(link_path, is_literal, ends, *after)) {
    return before->path;
  }
  return std::nullopt;
}

Verdict Relocation::judge(std::string_view source, const notes::Reference& link) const {
  const auto target = lost_target(source, link.link_path(), link.is_literal);
  if (!target) return {};
  return style_.respelt(link, {source, *target, new_path(source), new_path(*target)});
}

}  // namespace vc::structure
