#include "tests/structure/workbench.h"

namespace vc::testing {

Workbench::Workbench(const Files& files, policy::Scopes scopes)
    : folder_(files),
      vault_(must(vault::Vault::open({.root = folder_.path(),
                                      .scopes = std::move(scopes),
                                      .state_dir = state_ / "journal",
                                      .data_home = state_ / "data"}))),
      index_(*vault_) {}

Result<std::optional<std::string>> Workbench::change(const Steps& steps) {
  Progress progress;
  return change(steps, progress);
}

Result<std::optional<std::string>> Workbench::change(const Steps& steps, Progress& progress) {
  const auto plan = [&](vault::Transaction& transaction) {
    return steps({transaction, progress, [&] { return index_.view(transaction, progress); }});
  };
  return vault_->transact({.tool = "test"}, plan, progress);
}

Result<structure::MoveReport> Workbench::move(const structure::MoveRequest& request) {
  structure::MoveReport report;
  VC_CHECK(change([&](const structure::PlanContext& context) -> Result<void> {
    VC_TRY(report, structure::plan_move(context, request));
    return {};
  }));
  return report;
}

Result<structure::RewriteReport> Workbench::rename(const structure::RenameRequest& request) {
  structure::RewriteReport report;
  VC_CHECK(change([&](const structure::PlanContext& context) -> Result<void> {
    VC_TRY(report, structure::plan_rename(context, request));
    return {};
  }));
  return report;
}

Result<void> Workbench::undo(const std::string& change_id) {
  VC_CHECK(change([&](const structure::PlanContext& context) {
    return vault_->stage_undo(context.transaction, change_id);
  }));
  return {};
}

notes::IndexView Workbench::view() {
  Progress progress;
  return must(index_.view(progress));
}

Files changed(Files files, const Files& changes) {
  for (const auto& [path, bytes] : changes) files[path] = bytes;
  std::erase_if(files, [](const auto& file) { return file.second == kGone; });
  return files;
}

std::string listed(const Files& files) {
  std::string text;
  for (const auto& [path, bytes] : files) text += "\n== " + path + "\n" + bytes;
  return text;
}

}  // namespace vc::testing
