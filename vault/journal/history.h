#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vault/journal/whereabouts.h"

namespace vc::vault {

// The journal, as far as the gate lets it be seen: a change is not there if one of its files was
// unreadable then, or is now. Ask it one thing only.
class History {
 public:
  // How later changes, which are not undone themselves, stand to one.
  struct Standing {
    std::string undone_by{};
    bool is_partly_undone = false;
  };
  // Gives false to stop.
  using Visit = std::function<Result<bool>(const RecordSummary&, const Standing&)>;

  History(const VaultRoot& root, const Journal& journal, const policy::PathGate& gate)
      : root_(root), journal_(journal), gate_(gate), whereabouts_(root, journal, gate) {}

  Result<std::vector<HistoryEntry>> list(const HistoryQuery& query);
  Result<void> check_visible(std::string_view id);
  // Nothing if the change made that file or left its bytes alone, or the trash has been emptied.
  Result<std::optional<std::string>> earlier_bytes(std::string_view id, std::string_view path);
  // For the file at `index` of a visible change.
  FileSides sides_of(const KeptRecord& kept, std::size_t index) const;

  // Every change, visible or not, newest first. `whereabouts` keeps in step.
  Result<void> visit_changes(const Visit& visit);
  Whereabouts& whereabouts() { return whereabouts_; }
  Result<Record> record(std::string_view id) const;

 private:
  bool concerns(const RecordSummary& change, std::size_t index, const std::string& path,
                const FileInfo* file, bool may_search);
  Result<bool> mentions(const RecordSummary& change, std::string_view folded) const;
  std::optional<std::string> bytes_in_trash(const Record& record, const ChangedFile& file,
                                            const FileMark& mark) const;

  const VaultRoot& root_;
  const Journal& journal_;
  const policy::PathGate& gate_;
  Whereabouts whereabouts_;
};

Error change_missing_error(std::string_view id);

}  // namespace vc::vault
