#include "vault/commit/schedule.h"

#include <algorithm>
#include <unordered_set>

#include "base/text/paths.h"
#include "vault/commit/trash.h"

namespace vc::vault {
namespace {

// The paths that one wave uses, as a disk that ignores case would see them.
class WavePaths {
 public:
  bool admits(const Step& step) const { return admits(step, step.from) && admits(step, step.to); }

  void add(const Step& step) {
    for (const std::string* path : {&step.from, &step.to}) {
      if (path->empty()) continue;
      std::string key = policy::name_key(*path);
      used_.insert(key);
      if (step.kind != StepKind::make_folder) closed_.insert(key);
      do {
        key.resize(parent_folder(key).size());
      } while (!key.empty() && above_used_.insert(key).second);
    }
  }

 private:
  // Things may go into a folder that the wave makes, and leave one that it then removes.
  bool admits(const Step& step, const std::string& path) const {
    if (path.empty()) return true;
    std::string key = policy::name_key(path);
    if (used_.contains(key)) return false;
    if (step.kind != StepKind::remove_folder && above_used_.contains(key)) return false;
    for (; !key.empty(); key.resize(parent_folder(key).size())) {
      if (closed_.contains(key)) return false;
    }
    return true;
  }

  std::unordered_set<std::string> used_;
  std::unordered_set<std::string> closed_;
  std::unordered_set<std::string> above_used_;
};

void assign_waves(std::vector<Step>& steps) {
  WavePaths paths;
  std::uint64_t wave = 0;
  for (Step& step : steps) {
    if (!paths.admits(step)) {
      paths = {};
      ++wave;
    }
    paths.add(step);
    step.wave = wave;
  }
}

}  // namespace

void schedule_steps(const VaultRoot& root, const std::optional<platform::SystemTrash>& system_trash,
                    Record& record) {
  TrashNames trash(root, system_trash);
  std::vector<Step> steps;
  const auto scratch = [&](std::string_view folder) {
    return scratch_path(folder, record.summary.id, 's', steps.size());
  };
  if (!system_trash && std::ranges::count(record.steps, StepKind::trash, &Step::kind) > 0 &&
      root.info(std::string(kLocalTrash)).error) {
    steps.push_back({.kind = StepKind::make_folder, .to = std::string(kLocalTrash)});
  }
  for (Step& step : record.steps) {
    if (step.kind == StepKind::create) {
      step.from = scratch(parent_folder(step.to));
    } else if (step.kind == StepKind::erase || step.kind == StepKind::discard) {
      step.to = scratch("");  // the one folder that no later step can move
    } else if (step.kind == StepKind::trash) {
      trash.assign(step);
    } else if (step.kind == StepKind::move &&
               policy::name_key(step.from) == policy::name_key(step.to)) {
      // Where the disk ignores case, the new name is taken until the old one has gone.
      std::string aside = scratch(parent_folder(step.from));
      steps.push_back({.kind = StepKind::move, .from = step.from, .to = aside});
      step.from = std::move(aside);
    }
    steps.push_back(std::move(step));
  }
  assign_waves(steps);
  record.steps = std::move(steps);
}

}  // namespace vc::vault
