#include "vault/journal/kept_record.h"

namespace vc::vault {

KeptRecord::KeptRecord(Record whole) : record_(std::move(whole)) {
  for (const Edit& edit : record_.edits) edits_.emplace(edit.path, &edit);
  for (const Step& step : record_.steps) {
    if (step.kind == StepKind::create) created_.emplace(step.to, step.content);
    if (step.kind == StepKind::discard) discarded_.emplace(step.from, step.content);
  }
}

const Edit* KeptRecord::edit_at(std::string_view earlier_path) const {
  const auto found = edits_.find(earlier_path);
  return found != edits_.end() ? found->second : nullptr;
}

const Edit* KeptRecord::edit_of(const ChangedFile& file, const FileMark& mark) const {
  if (file.action == FileAction::modified) return edit_at(file.path);
  if (file.action == FileAction::moved) return edit_at(file.moved_from);
  return file.action == FileAction::restored ? edit_at(mark.kept_as) : nullptr;
}

std::optional<std::string_view> KeptRecord::bytes_before(const ChangedFile& file,
                                                         const FileMark& mark) const {
  if (const Edit* edit = edit_of(file, mark)) return edit->before;
  if (file.action != FileAction::deleted) return std::nullopt;
  const auto found = discarded_.find(mark.kept_as.empty() ? file.path : mark.kept_as);
  return found != discarded_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<std::string_view> KeptRecord::bytes_after(const ChangedFile& file,
                                                        const FileMark& mark) const {
  if (const Edit* edit = edit_of(file, mark)) return edit->after;
  const auto found = file.action == FileAction::created ? created_.find(file.path) : created_.end();
  return found != created_.end() ? std::optional(found->second) : std::nullopt;
}

}  // namespace vc::vault
