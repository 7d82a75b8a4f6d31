#pragma once

// What a tool's handler is given.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "base/progress.h"
#include "drawing/edit/protection.h"
#include "notes/index/view.h"
#include "src/config/config.h"
#include "src/tools/core/reply.h"
#include "vault/reader.h"
#include "vault/transaction.h"

namespace vc::notes {
class Index;
class Meaning;
}  // namespace vc::notes

namespace vc::tools {

class Bridge;
struct Tool;

// What lasts for one request, however often its plan runs.
struct Request {
  const config::Config& config;
  const vault::Vault& vault;
  notes::Index& index;
  notes::Meaning* meaning;  // null without a model
  Bridge& bridge;
  Progress& progress;
  // The tool of that name, if this caller may use it.
  std::function<Result<const Tool*>(std::string_view name)> find_tool;
  std::optional<std::string> active_file;
  bool has_viewer = false;  // a person will see the reply's `view`
};

// All that a tool which only reads can reach.
class Call {
 public:
  explicit Call(Request& request) : Call(request, request.vault.reader()) {}
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  virtual ~Call() = default;

  // In a WriteCall, these three see what has been staged.
  const vault::VaultReader& files() const { return *files_; }
  const policy::PathGate& gate() const { return files_->gate(); }
  virtual Result<notes::IndexView> index() const;

  notes::Index& whole_index() const {
    return request_->index;
  }  // as on disk, without what is staged
  const config::Config& config() const { return request_->config; }
  const vault::Vault& vault() const { return request_->vault; }
  notes::Meaning* meaning() const { return request_->meaning; }
  Bridge& bridge() const { return request_->bridge; }
  Progress& progress() const { return request_->progress; }
  bool has_viewer() const { return request_->has_viewer; }

  // The file in front in Obsidian, not yet through the gate. Asked for once a request.
  Result<std::string> active_file() const;

 protected:
  Call(Request& request, const vault::VaultReader& files) : request_(&request), files_(&files) {}
  Request& request() const { return *request_; }

 private:
  Request* request_;
  const vault::VaultReader* files_;
};

// `counts` spares a step the sizes and hash of its file.
enum class StepDetail : std::uint8_t { whole, counts };

struct StepOutcome {
  Json fields;
  std::string summary;  // as the tool alone would have in the history
  bool changed = false;
};

// What a tool that writes can reach. Its handler may be run again on a fresh transaction, so it
// has no other effect. Dry runs, consent, the journal and `changeId` are not its concern.
class WriteCall final : public Call {
 public:
  WriteCall(Request& request, vault::Transaction& transaction);
  ~WriteCall() override;

  vault::Transaction& transaction() const { return *transaction_; }
  Result<notes::IndexView> index() const override;

  // Names the one file that the call is about, before it is written or removed: check_hash, then
  // report_on.
  Result<void> edits(const policy::ReadPath& path);
  // Gives `hash_mismatch` if the caller passed an `expectedHash` that this file does not have.
  Result<void> check_hash(const policy::ReadPath& path);
  // The result gets this file's sizes and new `hash`, inside `result` if it has such a field.
  Result<void> report_on(const policy::ReadPath& path);
  // The same for a file that had another path, and this size, before.
  void report_on(const policy::ReadPath& path, std::uint64_t previous_size) {
    step_.reported = ReportedFile{path, previous_size};
  }

  // Lets later writes reach further into a drawing than the back of its note.
  void allow(drawing::DrawingAccess access) { step_.drawing_access = access; }
  // For the question that a delete asks.
  void add_broken_links(std::size_t count) { broken_links_ += count; }
  // One line for the history. The default is the tool's title and the file reported on.
  void summarise(std::string summary) { step_.summary = std::move(summary); }

  // For the pipeline. Runs `tool` here, with arguments that passed its schema.
  Result<Reply> run(const Tool& tool, const Json& arguments, StepDetail detail = StepDetail::whole);
  // The tool of that name, if it may be a step of a batch.
  Result<const Tool*> step_tool(std::string_view name) const;
  // Runs another tool on the same transaction, as a step of a batch.
  Result<StepOutcome> run_step(const Tool& tool, Json arguments, StepDetail detail);

  std::size_t broken_links() const { return broken_links_; }

 private:
  struct ReportedFile {
    policy::ReadPath path;
    std::uint64_t previous_size;
  };

  // What one tool has said about its turn.
  struct Step {
    std::optional<std::string> unchecked_hash;
    std::optional<ReportedFile> reported;
    std::optional<std::string> summary;
    drawing::DrawingAccess drawing_access = drawing::DrawingAccess::back_of_note;
  };

  Result<void> check_rules(const vault::StagedWrite& write) const;
  Result<void> add_file_report(Json& fields) const;

  vault::Transaction* transaction_;
  Step step_;
  std::size_t broken_links_ = 0;
};

}  // namespace vc::tools
