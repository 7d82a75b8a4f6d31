#include "vault/staging/overlay.h"

#include <algorithm>

#include "base/text/paths.h"
#include "vault/disk/errors.h"

namespace vc::vault {
namespace {

// The paths strictly beneath a folder are one run of the map, since '0' follows '/'.
template <class Nodes>
auto run_beneath(Nodes& nodes, const std::string& folder) {
  if (folder.empty()) return std::pair(nodes.begin(), nodes.end());
  return std::pair(nodes.lower_bound(folder + '/'), nodes.lower_bound(folder + '0'));
}

}  // namespace

const Overlay::Node* Overlay::staged(const std::string& path) const {
  const auto found = nodes_.find(path);
  return found != nodes_.end() && found->second ? &*found->second : nullptr;
}

bool Overlay::is_on_disk_as_is(const std::string& path) const {
  for (std::string above = path; !above.empty(); above.resize(parent_folder(above).size())) {
    if (nodes_.contains(above)) return false;
  }
  return true;
}

std::optional<std::string> Overlay::origin_of(const std::string& path) const {
  if (const Node* node = staged(path)) {
    return node->origin.empty() ? std::nullopt : std::optional(node->origin);
  }
  return is_on_disk_as_is(path) ? std::optional(path) : std::nullopt;
}

const Baseline::File& Overlay::original(const Node& node) const {
  return *baseline_.read(node.origin, kLargestEditedFile).value;
}

Result<std::optional<FileInfo>> Overlay::info(const std::string& path) const {
  std::optional<FileInfo> result;
  if (const auto origin = origin_of(path)) {
    const auto found = baseline_.info(*origin);
    VC_CHECK(io_result(found.error, "look at", path));
    result = found.value;
  }
  const Node* node = staged(path);
  if (node != nullptr && (node->content || node->origin.empty())) {
    const std::int64_t now = root_.disk().now_ns();
    if (!result) result = FileInfo{.kind = node->kind, .created_ns = now};
    result->size = node->content ? node->content->size() : 0;
    result->modified_ns = result->changed_ns = now;
  }
  return result;
}

Result<FileInfo> Overlay::read(const std::string& path, std::string& buffer,
                               std::size_t max_bytes) const {
  if (const Node* node = staged(path)) {
    if (node->kind == FileKind::folder) return folder_error(path);
    if (node->content) {
      if (node->content->size() > max_bytes) return read_error(failure::too_large, path, max_bytes);
      buffer = *node->content;
      VC_TRY(const auto found, info(path));
      return *found;
    }
  }
  const auto origin = origin_of(path);
  if (!origin) return read_error(failure::missing, path, max_bytes);
  const auto file = baseline_.read(*origin, max_bytes);
  if (file.error) return read_error(file.error, path, max_bytes);
  const LinkedFile* linked = linked_file(*origin);
  buffer = linked != nullptr ? linked->content : *file.value->bytes;
  return *file.value->info;
}

Result<std::vector<FolderEntry>> Overlay::list(const std::string& folder) const {
  VC_TRY(const auto found, info(folder));
  if (!found || !found->is_folder()) return missing_error("folder", folder);

  std::vector<FolderEntry> entries;
  if (is_on_disk_as_is(folder)) {
    const auto on_disk = baseline_.list(folder);
    VC_CHECK(io_result(on_disk.error, "list", folder));
    for (const FolderEntry& entry : *on_disk.value) {
      if (!nodes_.contains(join_path(folder, entry.name))) entries.push_back(entry);
    }
  }
  for (auto [next, end] = run_beneath(nodes_, folder); next != end; ++next) {
    const auto& [path, node] = *next;
    if (node && parent_folder(path) == folder) {
      entries.push_back({std::string(file_name(path)), node->kind});
    }
  }
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

Result<std::vector<std::string>> Overlay::paths_like(const std::string& path) const {
  const std::string folder(parent_folder(path));
  std::vector<std::string> paths;
  if (is_on_disk_as_is(folder)) {
    const auto names = baseline_.names_like(folder, file_name(path));
    if (names.error != failure::missing) VC_CHECK(io_result(names.error, "list", folder));
    for (const std::string& name : names.value) {
      if (!nodes_.contains(join_path(folder, name))) paths.push_back(join_path(folder, name));
    }
  }
  for (auto [match, end] = arrivals_by_key_.equal_range(policy::name_key(path)); match != end;
       ++match) {
    const std::string& arrived = match->second;
    if (parent_folder(arrived) == folder && staged(arrived) != nullptr) paths.push_back(arrived);
  }
  std::ranges::sort(paths);
  return paths;
}

Result<Overlay::Tree> Overlay::tree_from(const std::string& location,
                                         const std::string& path) const {
  const auto top = baseline_.info(location);
  VC_CHECK(io_result(top.error, "look at", path));
  Tree found;
  if (top.value) found.emplace_back(path, Node{top.value->kind, location});
  const bool may_be_staged = location == path;
  for (std::size_t next = 0; next < found.size(); ++next) {
    const auto [folder, node] = found[next];
    if (node.kind != FileKind::folder || policy::is_hidden_path(folder)) continue;
    const auto entries = baseline_.list(node.origin);
    VC_CHECK(io_result(entries.error, "list everything in", path));
    for (const FolderEntry& entry : *entries.value) {
      std::string below = join_path(folder, entry.name);
      if (may_be_staged && nodes_.contains(below)) continue;
      found.emplace_back(std::move(below), Node{entry.kind, join_path(node.origin, entry.name)});
    }
  }
  return found;
}

Result<Overlay::Tree> Overlay::tree(const std::string& path) const {
  Tree found;
  const auto add = [&](const std::string& at, const Node& node) {
    found.emplace_back(at, Node{node.kind, node.origin, std::nullopt, node.restored});
  };
  if (const Node* node = staged(path)) {
    add(path, *node);
  } else if (is_on_disk_as_is(path)) {
    VC_TRY(found, tree_from(path, path));
  }
  for (auto [next, end] = run_beneath(nodes_, path); !found.empty() && next != end; ++next) {
    if (next->second) add(next->first, *next->second);
  }
  return found;
}

Overlay::LinkedFile* Overlay::linked_file(const std::string& origin) const {
  if (linked_.empty() || origin.empty()) return nullptr;
  const auto file = baseline_.info(origin).value;
  const auto found = file ? linked_.find({file->device, file->inode}) : linked_.end();
  return found == linked_.end() ? nullptr : &found->second;
}

void Overlay::write_to_other_names(const Baseline::File& file, const std::string& content) {
  LinkedFile& linked = linked_[{file.info->device, file.info->inode}];
  linked.content = content;
  for (const std::string& path : linked.paths) {
    if (staged(path) == nullptr || linked_file(staged(path)->origin) != &linked) continue;
    nodes_.at(path)->content = content == *file.bytes ? std::nullopt : std::optional(content);
    if (!policy::is_hidden_path(path)) touched_.push_back(path);
  }
}

void Overlay::put(const std::string& path, Node node) {
  if (LinkedFile* linked = linked_file(node.origin)) linked->paths.insert(path);
  if (node.kind == FileKind::file && !policy::is_hidden_path(path)) touched_.push_back(path);
  if (staged(path) == nullptr) {
    arrivals_by_key_.emplace(policy::name_key(path), path);
  }
  nodes_.insert_or_assign(path, std::move(node));
}

// Leaves the tree's top gone, and hands its staged contents over to the tree.
void Overlay::take_out(Tree& tree) {
  for (auto& [path, node] : tree) {
    if (node.kind == FileKind::file && !policy::is_hidden_path(path)) touched_.push_back(path);
    const auto found = nodes_.find(path);
    if (found != nodes_.end()) node.content = std::move(found->second->content);
  }
  const std::string& top = tree.front().first;
  const auto [begin, end] = run_beneath(nodes_, top);
  nodes_.erase(begin, end);
  nodes_.insert_or_assign(top, std::nullopt);
}

Result<void> Overlay::write(const std::string& path, std::string content) {
  Node node;
  if (const auto origin = origin_of(path)) {
    const auto file = baseline_.read(*origin, kLargestEditedFile);
    if (!file.error) {
      node.origin = *origin;
      node.restored = staged(path) != nullptr && staged(path)->restored;
      const bool is_as_on_disk = *file.value->bytes == content;
      // Root could write it anyway, and anyone could replace it, but its owner said not to.
      if (!is_as_on_disk && file.value->info->is_read_only()) {
        return io_error(failure::denied, "write the read-only file", path);
      }
      if (file.value->info->links > 1) write_to_other_names(*file.value, content);
      if (is_as_on_disk) {
        if (staged(path) != nullptr) put(path, std::move(node));
        return {};
      }
    } else if (file.error != failure::missing) {
      return read_error(file.error, path, kLargestEditedFile);
    }
  }
  node.content = std::move(content);
  put(path, std::move(node));
  return {};
}

void Overlay::make_folder(const std::string& path) {
  put(path, {.kind = FileKind::folder});
  steps_.push_back({.kind = StepKind::make_folder, .to = path});
}

void Overlay::move(Tree tree, const std::string& destination) {
  take_out(tree);
  const auto& [source, top] = tree.front();
  if (top.kind == FileKind::folder || !top.origin.empty()) {
    steps_.push_back({.kind = StepKind::move, .from = source, .to = destination});
  }
  for (auto& [path, node] : tree) put(destination + path.substr(source.size()), std::move(node));
}

void Overlay::restore(Tree tree) {
  const auto& [destination, top] = tree.front();
  steps_.push_back({.kind = StepKind::restore, .from = top.origin, .to = destination});
  for (auto& [path, node] : tree) {
    node.restored = true;
    put(path, std::move(node));
  }
}

void Overlay::remove(Tree tree, Step step) {
  take_out(tree);
  if (std::ranges::all_of(tree, [](const auto& item) { return item.second.origin.empty(); })) {
    for (; !tree.empty(); tree.pop_back()) {
      const auto& [path, node] = tree.back();
      if (node.kind == FileKind::folder) {
        steps_.push_back({.kind = StepKind::remove_folder, .from = path});
      }
    }
    return;
  }
  for (auto& [path, node] : tree) {
    if (node.origin.empty() || node.restored) continue;  // it was not in the vault
    if (step.kind == StepKind::erase) erased_.push_back(node.origin);
    removed_.push_back({node.kind, std::move(node.origin)});
  }
  step.from = tree.front().first;
  steps_.push_back(std::move(step));
}

std::optional<policy::NameSource::Name> Overlay::find_name(const std::string& path) const {
  const auto found = info(path).value_or(std::nullopt);
  if (!found) return std::nullopt;
  return found->kind == FileKind::link ? root_.find_name(*origin_of(path)) : Name{};
}

std::vector<std::string> Overlay::names_in(const std::string& folder) const {
  std::vector<std::string> names;
  for (FolderEntry& entry : list(folder).value_or({})) names.push_back(std::move(entry.name));
  return names;
}

}  // namespace vc::vault
