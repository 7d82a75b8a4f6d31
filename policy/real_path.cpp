#include "policy/real_path.h"

#include <algorithm>
#include <vector>

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "policy/names.h"
#include "policy/windows_names.h"

namespace vc::policy {
namespace {

constexpr int kMostLinks = 40;

// The neighbour that Obsidian would show under the same name as the missing `name`.
std::optional<std::string> other_spelling(const NameSource& names, const std::string& folder,
                                          const std::string& name) {
  if (is_ascii(name) && !contains(name, " ")) return std::nullopt;
  const std::string wanted = normal_name(name);
  for (std::string& neighbour : names.names_in(folder)) {
    if (is_ascii(neighbour) ? neighbour == wanted : normal_name(neighbour) == wanted) {
      return std::move(neighbour);
    }
  }
  return std::nullopt;
}

// Asks for a name that exists, with one letter in the other case.
bool may_ignore_case(const NameSource& names, const std::string& folder, std::string name) {
  const auto letter = std::ranges::find_if(name, is_ascii_letter);
  if (letter == name.end()) {
    return !is_ascii(name) && (!names.find_name(std::string(kDefaultSettingsFolder)) ||
                               may_ignore_case(names, "", std::string(kDefaultSettingsFolder)));
  }
  *letter ^= 'a' ^ 'A';
  return names.find_name(join_path(folder, name)).has_value();
}

// A disk that ignores case finds any spelling, but the index and the links know only the real one.
// Empty if the folder lists nothing like it.
std::optional<std::string> spelling_on_disk(const NameSource& names, const std::string& folder,
                                            const std::string& name) {
  if (!may_ignore_case(names, folder, name)) return name;
  std::vector<std::string> neighbours = names.names_in(folder);
  if (std::ranges::find(neighbours, name) != neighbours.end()) return name;
  const auto found = std::ranges::find(neighbours, name_key(name), name_key);
  if (found == neighbours.end()) return std::nullopt;
  return std::move(*found);
}

// Walks an absolute position, since a link may climb out of the vault and straight back in.
class PathWalk {
 public:
  explicit PathWalk(const NameSource& names)
      : names_(names), root_(std::string_view(names.real_root()).substr(1)), position_(root_) {}

  std::optional<RealPath> follow(std::string_view path) {
    push(path);
    while (!ahead_.empty()) {
      const std::string name = std::move(ahead_.back());
      ahead_.pop_back();
      if (!step(name)) return std::nullopt;
    }
    if (!is_within(position_, root_)) return std::nullopt;
    return RealPath{within_vault(), is_link_target_, is_misread_};
  }

 private:
  void push(std::string_view path) {
    const auto parts = split(path, "/");
    ahead_.insert(ahead_.end(), parts.rbegin(), parts.rend());
  }

  std::string within_vault() const {
    return position_.substr(std::min(position_.size(), root_.empty() ? 0 : root_.size() + 1));
  }

  bool step(const std::string& name) {
    if (name.empty() || name == ".") return true;
    if (name == "..") {
      position_.resize(parent_folder(position_).size());
      exists_ = true;
      return true;
    }
    if (!is_within(position_, root_)) {
      position_ = join_path(position_, name);
      return is_within(root_, position_);
    }
    return enter(name);
  }

  // A file that really has such a name, as from Git or another system, is taken at its word.
  bool is_misread_in(const std::string& folder, const std::string& name) const {
    if (!is_on_windows_ || !may_be_misread_by_windows(name)) return false;
    const std::vector<std::string> neighbours = names_.names_in(folder);
    return std::ranges::find(neighbours, name_key(name), name_key) == neighbours.end();
  }

  bool enter(std::string name) {
    const std::string folder = within_vault();
    if (exists_ ? is_misread_in(folder, name) : is_on_windows_ && may_be_misread_by_windows(name)) {
      is_misread_ = true;
      exists_ = false;  // so that the answer cannot depend on what it stands for
    }
    auto found = exists_ ? names_.find_name(join_path(folder, name)) : std::nullopt;
    if (found) {
      auto spelling = spelling_on_disk(names_, folder, name);
      if (!spelling && is_on_windows_) is_misread_ = true;  // a short name that someone chose
      name = std::move(spelling).value_or(name);
    } else if (exists_) {
      if (auto spelling = other_spelling(names_, folder, name)) {
        name = std::move(*spelling);
        found = names_.find_name(join_path(folder, name));
      }
    }
    exists_ = found.has_value();
    if (!found || !found->link_target) {
      position_ = join_path(position_, name);
      return true;
    }
    is_link_target_ = is_link_target_ || ahead_.empty();
    if (found->link_target->starts_with('/')) position_.clear();
    push(*found->link_target);
    return ++links_ <= kMostLinks;
  }

  const NameSource& names_;
  std::string_view root_;  // like `position_`, without the leading slash
  std::string position_;
  std::vector<std::string> ahead_;  // the next name is last
  bool is_on_windows_ = is_windows_location(names_.real_root());
  bool exists_ = true;
  bool is_link_target_ = false;
  bool is_misread_ = false;
  int links_ = 0;
};

}  // namespace

std::optional<RealPath> find_real_path(const NameSource& names, std::string_view path) {
  return PathWalk(names).follow(path);
}

bool is_among_notes(std::string_view location, std::string_view vault_root) {
  return is_within(location, vault_root) && !is_hidden_path(location.substr(vault_root.size()));
}

}  // namespace vc::policy
