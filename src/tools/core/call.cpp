#include "src/tools/core/call.h"

#include <fmt/core.h>

#include "base/hash.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/files/page.h"
#include "notes/formats/formats.h"
#include "notes/index/index.h"
#include "query/run.h"
#include "src/tools/bridge/bridge.h"
#include "src/tools/core/tool.h"

namespace vc::tools {
namespace {

constexpr std::size_t kLargestHashedFile = 256 * limits::kMiB;

Result<std::optional<std::string>> read_if_present(const vault::VaultReader& files,
                                                   const policy::ReadPath& path) {
  Result<std::string> bytes = files.read(path, kLargestHashedFile);
  if (bytes) return *std::move(bytes);
  if (bytes.error().code == Errc::note_missing) return std::nullopt;
  return std::move(bytes).error();
}

Error unfit_step(std::string_view cause) {
  return {Errc::invalid_arguments, std::string(cause),
          "A step is any writing tool but undo and apply_batch. Give dryRun to the batch itself."};
}

}  // namespace

Result<notes::IndexView> Call::index() const {
  return request_->index.view(progress());
}

Result<std::string> Call::active_file() const {
  if (!request_->active_file) {
    VC_TRY(request_->active_file, bridge().active_file(progress()));
  }
  return *request_->active_file;
}

WriteCall::WriteCall(Request& request, vault::Transaction& transaction)
    : Call(request, transaction), transaction_(&transaction) {
  transaction_->guard_writes(
      [this](const vault::StagedWrite& write) { return check_rules(write); });
}

WriteCall::~WriteCall() {
  transaction_->guard_writes(nullptr);
}

Result<notes::IndexView> WriteCall::index() const {
  return request().index.view(*transaction_, progress());
}

Result<void> WriteCall::edits(const policy::ReadPath& path) {
  VC_CHECK(check_hash(path));
  return report_on(path);
}

Result<void> WriteCall::check_hash(const policy::ReadPath& path) {
  const std::optional<std::string> expected = std::exchange(step_.unchecked_hash, std::nullopt);
  if (!expected) return {};
  VC_TRY(const auto bytes, read_if_present(files(), path));
  if (bytes && equals_ignoring_ascii_case(sha256_hex(*bytes), *expected)) return {};
  return Error(Errc::hash_mismatch,
               fmt::format("Hash mismatch: {} {}.", quote(path.relative()),
                           bytes ? "has changed since it was read" : "does not exist"),
               "Read it again, check that the edit still fits, and pass the new hash.")
      .with("path", path.relative());
}

Result<void> WriteCall::report_on(const policy::ReadPath& path) {
  VC_TRY(const auto info, files().stat(path));
  report_on(path, info ? info->size : 0);
  return {};
}

Result<Reply> WriteCall::run(const Tool& tool, const Json& arguments, StepDetail detail) {
  step_ = {};
  if (const Json& hash = member(arguments, "expectedHash"); hash.is_string()) {
    step_.unchecked_hash = hash.get<std::string>();
  }
  const std::size_t touched_before = transaction_->touched().size();
  Result<Reply> written = tool.write(*this, arguments);
  if (!written && step_.reported) {
    return std::move(written).error().with_default("path", step_.reported->path.relative());
  }
  VC_TRY(Reply reply, std::move(written));
  if (step_.unchecked_hash && transaction_->touched().size() > touched_before) {
    return Error(Errc::invalid_arguments, "`expectedHash` needs a call that addresses one file.",
                 "Leave it out.");
  }
  if (step_.reported && tool.conventions.shared_write_fields && detail == StepDetail::whole)
    VC_CHECK(add_file_report(reply.fields));
  if (!step_.summary && step_.reported)
    step_.summary = tool.title + ": " + step_.reported->path.relative();
  if (step_.summary) transaction_->set_summary(*step_.summary);
  return reply;
}

Result<const Tool*> WriteCall::step_tool(std::string_view name) const {
  VC_TRY(const Tool* tool, request().find_tool(name));
  if (!tool->write || tool->runs_others) {
    return unfit_step(tool->name + " cannot be a step of a batch.");
  }
  return tool;
}

Result<StepOutcome> WriteCall::run_step(const Tool& tool, Json arguments, StepDetail detail) {
  VC_TRY(const Json checked, check_arguments(tool.input, std::move(arguments)));
  if (bool_member(checked, tool.conventions.dry_run_argument)) {
    return unfit_step("One step alone cannot be a dry run.");
  }
  const std::size_t touched_before = transaction_->touched().size();
  Result<Reply> reply = run(tool, checked, detail);
  std::string summary = std::exchange(step_, {}).summary.value_or(tool.title);
  if (!reply) return std::move(reply).error();
  // A new folder touches no file.
  const bool changed =
      transaction_->touched().size() > touched_before || bool_member(reply->fields, "created");
  return StepOutcome{std::move(reply->fields), std::move(summary), changed};
}

Result<void> WriteCall::check_rules(const vault::StagedWrite& write) const {
  const bool grows = write.after.size() > write.before.value_or("").size();
  if (notes::is_note_path(write.path) && step_.drawing_access != drawing::DrawingAccess::scene &&
      grows && write.after.size() > limits::kNoteBytes) {
    return limit_error("The note " + quote(write.path), "16 MiB", "Split it into several notes.")
        .with("path", write.path);
  }
  if (notes::file_type(write.path) == notes::FileType::canvas && write.before &&
      !parse_json(write.after) && parse_json(*write.before)) {
    return Error(Errc::patch_rejected,
                 fmt::format("{} would no longer be JSON, and Obsidian could not open it.",
                             quote(write.path)),
                 "Change a canvas with obsidian_replace_in_note, or write it whole.")
        .with("path", write.path);
  }
  VC_CHECK(notes::check_is_not_cut(write.before.value_or(""), write.after));
  VC_CHECK(query::check_base_change(write.path, write.before.value_or(""), write.after));
  return drawing::check_drawing_change(write.path, write.before, write.after, step_.drawing_access);
}

Result<void> WriteCall::add_file_report(Json& fields) const {
  VC_TRY(const auto bytes, read_if_present(files(), step_.reported->path));
  Json& report = member(fields, "result").is_object() ? fields["result"] : fields;
  report["previousSizeInBytes"] = step_.reported->previous_size;
  report["currentSizeInBytes"] = bytes ? bytes->size() : 0;
  if (!bytes) return {};
  const std::string hash = sha256_hex(*bytes);
  report["hash"] = hash;
  fields["hash"] = hash;
  return {};
}

}  // namespace vc::tools
