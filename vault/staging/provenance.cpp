#include "vault/staging/provenance.h"

#include "base/text/strings.h"

namespace vc::vault {

void Provenance::note_write(const std::string& origin, bool is_respelling) {
  bool& respelt = only_respelt.try_emplace(origin, true).first->second;
  respelt = respelt && is_respelling;
}

void Provenance::add_to(Record& draft, const Overlay& overlay, ScriptGuard& scripts) const {
  RecordSummary& summary = draft.summary;
  summary.undoes = join(undoes, " ");
  summary.undoes_in_part = join(undoes_in_part, " ");
  draft.renamings = renamings;
  summary.marks.reserve(summary.files.size());
  for (const ChangedFile& file : summary.files) {
    FileMark& mark = summary.marks.emplace_back();
    const bool is_deleted = file.action == FileAction::deleted;
    const std::string origin = is_deleted ? file.path : overlay.origin_of(file.path).value_or("");
    const auto info = origin.empty() ? std::nullopt : overlay.baseline().info(origin).value;
    if (!info) continue;
    mark.inode = info->inode;
    mark.created_ns = static_cast<std::uint64_t>(info->created_ns);
    mark.modified_ns = static_cast<std::uint64_t>(info->modified_ns);
    mark.was_script = scripts.is_script(origin);
    const auto respelt = only_respelt.find(origin);
    mark.only_respelt = respelt != only_respelt.end() && respelt->second;
    if (file.action == FileAction::restored) mark.kept_as = origin;
    const auto discarded = discarded_as.find(origin);
    if (discarded != discarded_as.end() && discarded->second != file.path) {
      mark.kept_as = discarded->second;
    }
  }
}

}  // namespace vc::vault
