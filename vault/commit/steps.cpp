#include "vault/commit/steps.h"

#include <algorithm>
#include <ranges>

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "vault/commit/trash.h"
#include "vault/disk/errors.h"

namespace vc::vault {
namespace {

// The path that the caller knows the step by.
const std::string& subject_of(const Step& step) {
  const bool arrives =
      step.from.empty() || step.kind == StepKind::restore || policy::is_hidden_path(step.from);
  return arrives ? step.to : step.from;
}

Result<void> step_result(SystemError error, const Step& step) {
  if (error == failure::exists || error == failure::missing || error == failure::not_empty)
    return stale_error(subject_of(step));
  switch (step.kind) {
    case StepKind::make_folder:
    case StepKind::create:
      return io_result(error, "create", subject_of(step));
    case StepKind::move:
    case StepKind::restore:
      return io_result(error, "move", subject_of(step));
    default:
      return io_result(error, "delete", subject_of(step));
  }
}

std::string info_file_of(const Step& step) {
  return step.kind == StepKind::trash ? trash_info_location(step.to) : "";
}

Result<void> sync_wave(const VaultRoot& root, std::span<const Step> steps) {
  std::set<std::string> folders;
  for (const Step& step : steps) {
    for (const std::string& location : {step.from, step.to, info_file_of(step)}) {
      if (!location.empty()) folders.insert(parent_location(location));
    }
  }
  if (steps.empty()) return {};
  return io_result(root.sync_folders(folders), "write", subject_of(steps.front()));
}

// `denied` if a folder in it could not be emptied. Dot-files are walked, but not counted.
SystemResult<Census> census_on_disk(const VaultRoot& root, const std::string& location) {
  Census census;
  for (std::vector<std::string> ahead = {location}; !ahead.empty();) {
    const std::string path = std::move(ahead.back());
    ahead.pop_back();
    const auto found = root.info(path);
    if (found.error) return {.error = found.error};
    const bool counts = !contains(std::string_view(path).substr(location.size()), "/.");
    if (found.value.is_file() && counts) census.add(found.value);
    if (!found.value.is_folder()) continue;
    const auto entries = root.list(path);
    if (entries.error) return {.error = entries.error};
    if (!entries.value.empty() && !found.value.owner_may_write()) return {.error = failure::denied};
    for (const FolderEntry& entry : entries.value) ahead.push_back(join_path(path, entry.name));
  }
  return {census};
}

// Once it is out of everyone's way, checks that what will be destroyed is what the plan saw.
SystemError check_set_aside(const VaultRoot& root, const Step& step) {
  SystemResult<bool> is_same{.value = true};
  if (step.kind == StepKind::discard) is_same = root.holds(step.to, step.content);
  if (step.kind == StepKind::erase) {
    const auto census = census_on_disk(root, step.to);
    is_same = {census.value == step.census, census.error};
  }
  return is_same.error || is_same.value ? is_same.error : failure::exists;
}

SystemError apply_step(const VaultRoot& root, const Step& step) {
  if (step.kind == StepKind::make_folder) return root.make_folder(step.to, kSharedFolderMode);
  if (step.kind == StepKind::remove_folder) return root.remove(step.from, FileKind::folder);
  if (const std::string info = info_file_of(step); !info.empty()) {
    const auto file = root.create(info, step.content, OpenMode::create_private);
    if (const SystemError error = file.error ? file.error : root.disk().sync(file.value))
      return error;
  }
  const SystemError error = root.rename(step.from, step.to, RenameMode::no_replace);
  return error ? error : check_set_aside(root, step);
}

// A new file gets its name only once its bytes are durable.
Result<void> write_hidden_files(const VaultRoot& root, std::span<const Step> creations) {
  std::vector<Handle> files;
  files.reserve(creations.size());
  std::vector<const Handle*> handles;
  for (const Step& step : creations) {
    auto file = root.create(step.from, step.content, OpenMode::create);
    VC_CHECK(step_result(file.error, step));
    handles.push_back(&files.emplace_back(std::move(file.value)));
  }
  return step_result(sync_all(root.disk(), handles), creations.front());
}

SystemError roll_back_creation(const VaultRoot& root, const Step& step) {
  const SystemError hidden = root.info(step.from).error;
  if (hidden != failure::missing) return hidden ? hidden : root.remove(step.from, FileKind::file);
  const auto is_ours = root.holds(step.to, step.content);
  return is_ours.value ? root.remove(step.to, FileKind::file) : is_ours.error;
}

// Where someone has since taken the old name, both files stay; but ours must not stay hidden.
SystemError move_back_beside(const VaultRoot& root, const Step& step) {
  if (!file_name(step.to).starts_with('.')) return {};
  for (int number = 1;; ++number) {
    const std::string name = std::string(without_extension(step.from)) + " " +
                             std::to_string(number) + std::string(extension(step.from));
    const SystemError error = root.rename(step.to, name, RenameMode::no_replace);
    if (error != failure::exists) return error;
  }
}

SystemError roll_back_move(const VaultRoot& root, const Step& step) {
  if (const SystemError error = root.info(step.to).error)
    return error == failure::missing ? failure::none : error;
  const SystemError vacancy = root.info(step.from).error;
  if (vacancy != failure::missing) return vacancy ? vacancy : move_back_beside(root, step);
  const SystemError error = root.make_folders(parent_location(step.from), kSharedFolderMode);
  return error ? error : root.rename(step.to, step.from, RenameMode::no_replace);
}

// The info file is ours if it says what we wrote, or if we died while writing it.
SystemError roll_back_info_file(const VaultRoot& root, const Step& step) {
  const std::string info = info_file_of(step);
  if (info.empty()) return {};
  if (const SystemError item = root.info(step.to).error; item != failure::missing) return item;
  std::string text;
  const SystemError error = root.read(info, text, step.content.size()).error;
  if (error)
    return error == failure::missing || error == failure::too_large ? failure::none : error;
  return step.content.starts_with(text) ? root.remove(info, FileKind::file) : failure::none;
}

SystemError roll_back_step(const VaultRoot& root, const Step& step) {
  if (step.kind == StepKind::make_folder) {
    // On a read-only disk, even removing what is not there is an error.
    if (root.info(step.to).error == failure::missing) return {};
    const SystemError error = root.remove(step.to, FileKind::folder);
    return error == failure::not_empty || error == failure::exists || error == failure::not_folder
               ? failure::none
               : error;
  }
  if (step.kind == StepKind::remove_folder) {
    const SystemError error = root.make_folders(step.from, kSharedFolderMode);
    return error == failure::not_folder ? failure::none : error;
  }
  if (step.kind == StepKind::create) return roll_back_creation(root, step);
  const SystemError error = roll_back_move(root, step);
  return error ? error : roll_back_info_file(root, step);
}

}  // namespace

std::span<const Step> steps_of_wave(const Record& record, std::uint64_t wave) {
  const auto run = std::ranges::equal_range(record.steps, wave, {}, &Step::wave);
  return {run.begin(), run.end()};
}

Result<void> apply_wave(const VaultRoot& root, std::span<const Step> steps) {
  const std::size_t most_open = std::clamp<std::size_t>(root.disk().spare_handles(), 1, 1024);
  for (std::size_t next = 0, written = 0; next < steps.size(); ++next) {
    if (steps[next].kind == StepKind::create && next >= written) {
      written = next;
      while (written < steps.size() && written - next < most_open &&
             steps[written].kind == StepKind::create) {
        ++written;
      }
      VC_CHECK(write_hidden_files(root, steps.subspan(next, written - next)));
    }
    VC_CHECK(step_result(apply_step(root, steps[next]), steps[next]));
  }
  return sync_wave(root, steps);
}

Result<void> roll_back_wave(const VaultRoot& root, std::span<const Step> steps) {
  for (const Step& step : std::views::reverse(steps)) {
    VC_CHECK(io_result(roll_back_step(root, step), "put back", subject_of(step)));
  }
  return sync_wave(root, steps);
}

Result<void> clean_up_steps(const VaultRoot& root, std::span<const Step> steps) {
  std::set<std::string> folders;
  for (const Step& step : steps) {
    std::string leftover;
    if (step.kind == StepKind::erase || step.kind == StepKind::discard) leftover = step.to;
    if (step.kind == StepKind::restore) {
      // Unless the name has since been given to another item.
      const SystemError error = root.info(step.from).error;
      if (error != failure::missing) VC_CHECK(io_result(error, "look at", step.from));
      if (error == failure::missing) leftover = trash_info_location(step.from);
    }
    if (leftover.empty()) continue;
    VC_CHECK(io_result(root.remove_tree(leftover), "remove", leftover));
    folders.insert(parent_location(leftover));
  }
  return io_result(root.sync_folders(folders), "write to", root.real_root());
}

}  // namespace vc::vault
