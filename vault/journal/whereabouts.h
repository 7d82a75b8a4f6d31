#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "policy/path_gate.h"
#include "vault/journal/journal.h"
#include "vault/journal/kept_record.h"

namespace vc::vault {

// When a change was committed, by the file system's coarse clock.
struct CommitTimes {
  std::int64_t since_ns = 0;  // whatever is changed after the commit has at least this time
  std::int64_t end_ns = 0;    // and whatever it made has at most this one
};

// Where the files of past changes are now. The journal tells of our own moves and deletions. A file
// that Obsidian or a sync service has moved is known by its inode and birth, or else by its text.
// Files outside the read scope are never opened.
//
// Go through the changes newest first: ask about one, then `pass` it.
class Whereabouts {
 public:
  struct Place {
    std::optional<std::string> path{};  // empty if the file is gone, or cannot be told
    bool may_be_hidden = false;         // outside the read scope
  };

  Whereabouts(const VaultRoot& root, const Journal& journal, const policy::PathGate& gate)
      : root_(root), journal_(journal), gate_(gate) {}

  void pass(const RecordSummary& change);

  // For the file at `index` of the change's list. This may walk the vault, once.
  Place find(const RecordSummary& change, std::size_t index);
  // Its path by the journal alone.
  std::string last_known_path(const RecordSummary& change, const ChangedFile& file) const;
  // Whether all of its files were readable then, and are now.
  bool is_visible(const RecordSummary& change);

  // The files that later changes have moved: each one's path before them, and now.
  std::map<std::string, std::string> later_paths() const;
  // The path that they have given a folder.
  std::string later_path_of_folder(std::string folder);
  // Whether the file that is now at `path` on disk had `bytes` already before `since_ns`.
  bool had_bytes(const std::string& path, std::string_view bytes, std::int64_t since_ns);

  CommitTimes times_of(const RecordSummary& change);

  // No answer above can be trusted once the disk has failed: the file may only have seemed gone.
  const Result<void>& soundness() const { return soundness_; }

 private:
  // `displaced`: a later change found its path free, so something else has moved or deleted it.
  enum class Outcome : std::uint8_t { there, deleted, displaced };
  struct Fate {
    std::string path;
    Outcome outcome = Outcome::there;
  };
  struct Return {
    Fate fate;
    std::string undone_ids;
  };
  struct NextChange {
    std::string id;
    std::string path;
    std::int64_t modified_ns = 0;
  };
  struct Entry {
    std::string path;
    FileInfo info;
    std::int64_t stirred_ns = 0;  // when it or a folder above it last changed
  };
  // What is known of the change that was last asked about.
  struct Inquiry {
    std::string id;
    CommitTimes times;
    std::optional<std::vector<const Entry*>> stirred_in_sight{};
    std::vector<const Entry*> stirred_out_of_sight{};
  };
  class Search;

  Fate fate_of(const RecordSummary& change, const ChangedFile& file) const;
  bool succeeded(SystemError error);
  std::optional<Record> read_record(const std::string& id);
  const KeptRecord* kept(const std::string& id);
  void survey();
  void list_stirred(const RecordSummary& change);

  const VaultRoot& root_;
  const Journal& journal_;
  const policy::PathGate& gate_;

  // By the names that files had just before the oldest change that was passed.
  std::unordered_map<std::string, Fate> fates_;
  std::unordered_map<std::string, std::vector<Return>> returns_;  // of what undos brought back
  std::unordered_map<std::string, NextChange> next_changes_;      // by today's path
  std::vector<std::string> later_moves_;

  Result<void> soundness_;
  Inquiry inquiry_;
  std::optional<KeptRecord> kept_;
  std::optional<std::vector<Entry>> entries_;
  std::unordered_multimap<std::uint64_t, const Entry*> by_inode_;
};

}  // namespace vc::vault
