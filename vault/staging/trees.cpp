#include "vault/staging/trees.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/hash.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "vault/disk/errors.h"
#include "vault/staging/provenance.h"

namespace vc::vault {
namespace {

// Calls `visit(path, info)` for each part of the tree that is on disk.
template <class Visit>
Result<void> visit_on_disk(const Overlay& overlay, const Overlay::Tree& tree, Visit visit) {
  for (const auto& [path, node] : tree) {
    if (node.origin.empty()) continue;
    const auto found = overlay.baseline().info(node.origin);
    VC_CHECK(io_result(found.error, "look at everything in", tree.front().first));
    if (found.value) visit(path, *found.value);
  }
  return {};
}

}  // namespace

Result<void> check_tree_writable(const policy::PathGate& gate, const Overlay::Tree& tree,
                                 const policy::WritePath& top) {
  if (tree.front().second.kind != FileKind::folder) return {};
  std::vector<std::string> paths;
  paths.reserve(tree.size());
  for (const auto& item : tree) {
    paths.push_back(top.relative() + item.first.substr(tree.front().first.size()));
  }
  return gate.check_whole_folder(top, paths);
}

Result<std::vector<std::string>> missing_parents(const Overlay& overlay, const std::string& path,
                                                 Errc in_the_way) {
  std::vector<std::string> missing;
  for (std::string folder(parent_folder(path)); !folder.empty();
       folder.resize(parent_folder(folder).size())) {
    VC_TRY(const auto found, overlay.info(folder));
    if (found && found->is_folder()) break;
    if (found) {
      return Error(in_the_way, fmt::format("{} is a file, so nothing can go in it.", quote(folder)),
                   "Choose another folder.")
          .with("path", path);
    }
    missing.push_back(folder);
  }
  std::ranges::reverse(missing);
  return missing;
}

Result<Census> take_census(const Overlay& overlay, const Overlay::Tree& tree) {
  Census census;
  VC_CHECK(visit_on_disk(overlay, tree, [&](const std::string& path, const FileInfo& info) {
    if (info.is_file() && !policy::is_hidden_path(path)) census.add(info);
  }));
  return census;
}

Result<void> stage_discard(Overlay& overlay, Overlay::Tree file, Provenance& provenance) {
  // The commit checks, and the journal keeps, the bytes on disk rather than those staged.
  Step step{.kind = StepKind::discard};
  if (const auto& [path, node] = file.front(); !node.origin.empty()) {
    const auto found = overlay.baseline().read(node.origin, kLargestEditedFile);
    if (found.error) return read_error(found.error, path, kLargestEditedFile);
    step.content = *found.value->bytes;
    provenance.discarded_as.insert_or_assign(node.origin, path);
  }
  overlay.remove(std::move(file), std::move(step));
  return {};
}

Result<Deletion> stage_removal(Overlay& overlay, Overlay::Tree tree, DeleteMethod method,
                               std::vector<Deletion>& deletions) {
  VC_TRY(const Census census, take_census(overlay, tree));
  Deletion deletion{.path = tree.front().first,
                    .is_folder = tree.front().second.kind == FileKind::folder,
                    .files = census.files,
                    .bytes = census.bytes,
                    .method = method};
  std::string versions;
  bool has_locked_folder = false;
  VC_CHECK(visit_on_disk(overlay, tree, [&](const std::string& path, const FileInfo& info) {
    if (policy::is_hidden_path(path)) ++deletion.hidden_files;
    has_locked_folder = has_locked_folder || (info.is_folder() && !info.owner_may_write());
    versions += path + '\0';
    if (!info.is_folder()) {
      versions +=
          fmt::format("{} {} {} {}\n", info.inode, info.size, info.modified_ns, info.changed_ns);
    }
  }));
  const bool permanent = method == DeleteMethod::permanent;
  if (permanent && has_locked_folder) {
    return io_error(failure::denied, "empty a read-only folder at", deletion.path);
  }
  deletion.fingerprint = sha256_hex(versions);
  if (!versions.empty()) deletions.push_back(deletion);
  overlay.remove(std::move(tree), {.kind = permanent ? StepKind::erase : StepKind::trash,
                                   .is_folder = deletion.is_folder,
                                   .census = census});
  return deletion;
}

}  // namespace vc::vault
