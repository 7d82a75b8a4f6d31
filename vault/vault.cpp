#include "vault/vault.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/hash.h"
#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "platform/process.h"
#include "policy/real_path.h"
#include "vault/cache/cache.h"
#include "vault/cache/extracted_texts.h"
#include "vault/commit/writers.h"
#include "vault/disk/disk_reader.h"
#include "vault/disk/errors.h"
#include "vault/journal/history.h"
#include "vault/survey.h"
#include "vault/undo/reversal.h"
#include "vault/watch/file_versions.h"
#include "vault/watch/shared_watcher.h"

namespace vc::vault {
namespace {

std::string folder_name_for(const std::string& root) {
  constexpr std::size_t kHashDigits = 32;
  return sha256_hex(root).substr(0, kHashDigits);
}

Result<std::string> journal_folder_for(const VaultOptions& options) {
  const std::string state = platform::absolute_location(
      options.state_dir.empty() ? platform::state_home() + "/vaultcarver" : options.state_dir);
  if (policy::is_among_notes(state, options.root)) {
    return Error(
        Errc::invalid_arguments,
        fmt::format("The state folder {} is inside the vault.", quote(platform::shown_path(state))),
        "Choose one outside it: the journal holds earlier versions of notes.");
  }
  return join_path(state, folder_name_for(options.root));
}

// Empty for none. Among the notes it could be read past the scope that it was made for.
std::string cache_folder_for(const VaultOptions& options) {
  if (options.cache_dir.empty()) return {};
  const std::string caches = platform::absolute_location(join_path(options.cache_dir, "vaults"));
  if (policy::is_among_notes(caches, options.root)) return {};
  return join_path(caches, folder_name_for(options.root));
}

}  // namespace

struct Vault::Parts {
  Parts(VaultOptions chosen, Handle folder, std::string journal_folder)
      : options(std::move(chosen)),
        root(options.disk, options.root, std::move(folder)),
        settings_folders(root, options.settings_folder),
        denials(
            policy::read_denials(options.scopes, root, [this] { return list_everything(root); })),
        texts(root, [this] { return cache.section("documents"); }),
        reader(root, settings_folders, denials ? denials->scopes : options.scopes, texts),
        journal(root, std::move(journal_folder)),
        cache(root, cache_folder_for(options), reader.gate().scopes(), !options.no_cache),
        committer(root, journal, cache, options),
        watcher(root,
                [this] {
                  return options.watch_mode == WatchMode::sweep
                             ? nullptr
                             : platform::make_native_events(options.root);
                }),
        writers(root, reader, committer, settings_folders, watcher) {}

  VaultOptions options;
  VaultRoot root;
  std::string shown_root = platform::shown_path(root.real_root());
  SettingsFolders settings_folders;
  Result<policy::Denials> denials;
  ExtractedTexts texts;
  DiskReader reader;
  Journal journal;
  Cache cache;
  Committer committer;
  Watcher watcher;
  Writers writers;
};

Vault::Vault(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

Vault::~Vault() = default;

Result<std::unique_ptr<Vault>> Vault::open(VaultOptions options) {
  if (!options.disk) options.disk = platform::make_native_disk();
  if (options.data_home.empty()) options.data_home = platform::data_home();
  const auto real = options.disk->real_path(options.root);
  auto folder = !real.error ? options.disk->open_absolute(real.value, OpenMode::folder)
                            : SystemResult<Handle>{.error = real.error};
  if (folder.error == failure::missing || folder.error == failure::not_folder) {
    return Error(Errc::note_missing,
                 fmt::format("There is no vault folder at {}.", quote(options.root)),
                 "Give the path of the folder that holds your notes.");
  }
  VC_CHECK(io_result(folder.error, "open the vault", options.root));
  options.root = real.value;
  VC_TRY(auto journal_folder, journal_folder_for(options));

  std::unique_ptr<Vault> vault(new Vault(std::make_unique<Parts>(
      std::move(options), std::move(folder.value), std::move(journal_folder))));
  Parts& parts = *vault->parts_;
  if (!parts.denials) return parts.denials.error();
  parts.options.scopes = parts.denials->scopes;
  VC_CHECK(parts.settings_folders.check_chosen());
  // Reading is still safe after a failure, which `status` and every write report.
  std::ignore = parts.committer.settle_if_idle();
  return vault;
}

const VaultReader& Vault::reader() const {
  return parts_->reader;
}

const std::string& Vault::root() const {
  return parts_->shown_root;
}

const Cache& Vault::cache() const {
  return parts_->cache;
}

VaultStatus Vault::status() const {
  VaultStatus status{.journal_folder = platform::shown_path(parts_->journal.folder()),
                     .idle_deny_paths = parts_->denials->idle_paths};
  if (const auto settled = parts_->committer.settle_if_idle(); !settled) {
    status.unfinished_change = settled.error();
  }
  if (parts_->options.scopes.read_only) return status;
  if (const auto made = parts_->journal.make_folders(); !made)
    status.journal_problem = made.error();
  return status;
}

Result<void> Vault::check_in_place() const {
  const auto folder = parts_->root.open(parts_->root.real_root(), OpenMode::folder);
  const auto named = folder.error ? SystemResult<FileInfo>{.error = folder.error}
                                  : parts_->root.disk().info(folder.value);
  const auto held = parts_->root.info("");
  const bool is_other =
      !named.error && !held.error &&
      (named.value.inode != held.value.inode || named.value.device != held.value.device);
  if (!is_other && named.error != failure::missing) return {};
  return Error(Errc::io_error,
               "The vault's folder has been moved or replaced since the server started.",
               "Restart the server.");
}

std::unique_ptr<ChangeFeed> Vault::watch() const {
  return std::make_unique<ChangeFeed>(parts_->watcher);
}

FileVersions Vault::file_versions() const {
  return FileVersions(parts_->root);
}

Result<std::optional<std::string>> Vault::transact(const ChangeLabel& label, const Plan& plan,
                                                   Progress& progress) {
  return parts_->writers.transact(label, plan, progress);
}

std::size_t Vault::waiting_writers() const {
  return parts_->writers.waiting();
}

Result<void> Vault::rehearse(const Plan& plan) const {
  Transaction transaction(parts_->root, parts_->reader);
  VC_CHECK(plan(transaction));
  return transaction.scripts_->check_outcome();
}

Result<std::vector<HistoryEntry>> Vault::history(const HistoryQuery& query) const {
  return History(parts_->root, parts_->journal, gate()).list(query);
}

Result<ChangeContents> Vault::contents_of(std::string_view change_id) const {
  const auto history = std::make_shared<History>(parts_->root, parts_->journal, gate());
  VC_CHECK(history->check_visible(change_id));
  VC_TRY(Record whole, history->record(change_id));
  const auto kept = std::make_shared<const KeptRecord>(std::move(whole));
  const RecordSummary& change = kept->record().summary;
  ChangeContents contents{
      .with_bytes = [history, kept](std::size_t index) { return history->sides_of(*kept, index); }};
  for (std::size_t index = 0; index < change.files.size(); ++index) {
    contents.files.push_back({change.files[index], change.mark(index).only_respelt});
  }
  return contents;
}

Result<std::string> Vault::history_stamp() const {
  return parts_->journal.stamp();
}

Result<std::optional<std::string>> Vault::earlier_bytes(std::string_view change_id,
                                                        std::string_view path) const {
  return History(parts_->root, parts_->journal, gate()).earlier_bytes(change_id, path);
}

Result<UndoOutcome> Vault::stage_undo(Transaction& transaction, const UndoRequest& request) const {
  // First, or a conflict in a later change would tell that a hidden one exists.
  if (request.through) {
    VC_CHECK(History(parts_->root, parts_->journal, gate()).check_visible(request.change_id));
  }
  return stage_reversal({transaction, *transaction.overlay_, transaction.deletions_,
                         *transaction.scripts_, *transaction.provenance_},
                        std::make_shared<History>(parts_->root, parts_->journal, gate()), request);
}

Result<void> Vault::stage_undo(Transaction& transaction, std::string_view change_id) const {
  VC_CHECK(stage_undo(transaction, UndoRequest{.change_id = std::string(change_id)}));
  return {};
}

}  // namespace vc::vault
