#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "vault/journal/record.h"
#include "vault/staging/baseline.h"

namespace vc::vault {

// The staged tree: the disk, with what differs from it laid on top. It is pure mechanism, and
// checks neither policy nor names.
//
// A folder that is staged at all is staged with everything in it (but the inside of dot-folders).
// So a path is on disk as it is here unless it, or a folder above it, is staged.
class Overlay final : public policy::NameSource {
 public:
  struct Node {
    FileKind kind = FileKind::file;
    std::string origin{};  // the location of what will be here; empty for something new
    std::optional<std::string> content{};  // set if it differs from the origin's
    bool restored = false;
  };
  // A path and all beneath it, parents first.
  using Tree = std::vector<std::pair<std::string, Node>>;

  explicit Overlay(const VaultRoot& root) : root_(root), baseline_(root) {}

  // Nothing if the path is missing.
  Result<std::optional<FileInfo>> info(const std::string& path) const;
  Result<FileInfo> read(const std::string& path, std::string& buffer, std::size_t max_bytes) const;
  Result<std::vector<FolderEntry>> list(const std::string& folder) const;
  // The paths in the same folder that differ from `path` at most in case or Unicode form.
  Result<std::vector<std::string>> paths_like(const std::string& path) const;
  // Without contents. Empty if the path is missing.
  Result<Tree> tree(const std::string& path) const;
  // The same for something that is not in the vault, as it would be at `path`.
  Result<Tree> tree_from(const std::string& location, const std::string& path) const;

  // For each of these the new path is free, its folder exists, and a tree is fresh.
  Result<void> write(const std::string& path, std::string content);
  void make_folder(const std::string& path);
  void move(Tree tree, const std::string& destination);
  void restore(Tree tree);
  // `step` says how; it is dropped if nothing in the tree is on disk yet.
  void remove(Tree tree, Step step);

  const std::map<std::string, std::optional<Node>>& nodes() const { return nodes_; }  // empty: gone
  const std::vector<Node>& removed() const { return removed_; }
  const std::vector<std::string>& erased() const { return erased_; }
  // In order. New files and bytes are no steps here: they are in `nodes`.
  const std::vector<Step>& steps() const { return steps_; }
  const std::vector<std::string>& touched() const { return touched_; }
  Baseline& baseline() const { return baseline_; }
  // The location that holds the path's bytes or kind; nothing if it is new or missing.
  std::optional<std::string> origin_of(const std::string& path) const;
  // The bytes that a node's staged content replaces.
  const Baseline::File& original(const Node& node) const;

  const std::string& real_root() const override { return root_.real_root(); }
  std::optional<Name> find_name(const std::string& path) const override;
  std::vector<std::string> names_in(const std::string& folder) const override;

 private:
  // A file with several names: what is staged under one is what all of them hold.
  struct LinkedFile {
    std::string content;
    std::set<std::string> paths;  // at which it was staged, perhaps since left
  };

  LinkedFile* linked_file(const std::string& origin) const;
  void write_to_other_names(const Baseline::File& file, const std::string& content);
  const Node* staged(const std::string& path) const;
  bool is_on_disk_as_is(const std::string& path) const;
  void put(const std::string& path, Node node);
  void take_out(Tree& tree);

  const VaultRoot& root_;
  mutable Baseline baseline_;
  std::map<std::string, std::optional<Node>> nodes_;
  std::unordered_multimap<std::string, std::string> arrivals_by_key_;
  mutable std::map<std::pair<std::uint64_t, std::uint64_t>, LinkedFile> linked_;  // device, inode
  std::vector<Node> removed_;
  std::vector<std::string> erased_;
  std::vector<Step> steps_;
  std::vector<std::string> touched_;
};

// The largest file whose bytes may be replaced, since the journal keeps a copy.
inline constexpr std::size_t kLargestEditedFile = std::size_t{256} << 20;

}  // namespace vc::vault
