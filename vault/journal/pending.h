#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "vault/journal/journal.h"

namespace vc::vault {

// The one change that is under way, or that a dead process left: a record in a journal, named by an
// attribute on the vault's root, and followed by marks that say how far it got.
// Needs the vault's lock, except for `may_exist`.
class PendingChange {
 public:
  enum class Stage : std::uint8_t { not_started, running, committed };

  // Cheap. True also while a living process commits.
  static bool may_exist(const VaultRoot& root, const Journal& own);

  // Durable once it returns.
  static Result<PendingChange> begin(const VaultRoot& root, const Journal& journal, Record record);

  // Gives `recovery_pending` if there is one whose record cannot be used.
  static Result<std::optional<PendingChange>> find(const VaultRoot& root, const Journal& own);

  const Record& record() const { return record_; }
  const Journal& journal() const { return journal_; }
  // What it adds to the history.
  std::uint64_t size() const { return record_.members.empty() ? end_ : members_size_; }
  Stage stage() const { return stage_; }
  // All earlier waves have happened, and no later one has begun.
  std::uint64_t wave() const { return wave_; }

  // For a group, just before its commit: a record's time must follow that of its files. Durable.
  Result<void> write_members(std::span<const Record> members);

  // Both are durable once they return. After a failure the mark may or may not count.
  Result<void> mark_wave(std::uint64_t wave);
  Result<void> mark_committed();
  bool has_doubtful_mark() const { return has_doubtful_mark_; }

  // These end it: with the record in the history, or with no trace.
  Result<void> keep();
  Result<void> drop();

 private:
  PendingChange(const VaultRoot& root, Journal journal)
      : root_(&root), journal_(std::move(journal)) {}

  static Result<std::optional<PendingChange>> load(const VaultRoot& root, const Journal& journal);
  static Result<std::optional<PendingChange>> follow(const VaultRoot& root, const Journal& own,
                                                     std::string_view marker);
  Result<void> write_record();
  Result<void> keep_members();
  void read_marks(std::string_view marks);
  Result<void> append_mark(std::string_view mark);

  const VaultRoot* root_;
  Journal journal_;
  Record record_;
  Handle file_;
  std::uint64_t end_ = 0;
  std::uint64_t members_size_ = 0;
  Stage stage_ = Stage::not_started;
  std::uint64_t wave_ = 0;
  bool has_marker_ = false;
  bool has_doubtful_mark_ = false;
};

}  // namespace vc::vault
