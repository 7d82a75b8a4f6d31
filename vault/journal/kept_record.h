#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "vault/journal/record.h"

namespace vc::vault {

// A record, with the versions that it keeps to hand by file.
class KeptRecord {
 public:
  explicit KeptRecord(Record whole);
  KeptRecord(const KeptRecord&) = delete;
  KeptRecord& operator=(const KeptRecord&) = delete;

  const Record& record() const { return record_; }
  const Edit* edit_at(std::string_view earlier_path) const;
  const Edit* edit_of(const ChangedFile& file, const FileMark& mark) const;

  // Nothing where the record has no copy: of a file that it only moved, or put in a trash.
  std::optional<std::string_view> bytes_before(const ChangedFile& file, const FileMark& mark) const;
  std::optional<std::string_view> bytes_after(const ChangedFile& file, const FileMark& mark) const;

 private:
  Record record_;
  std::unordered_map<std::string_view, const Edit*> edits_;
  std::unordered_map<std::string_view, std::string_view> created_;
  std::unordered_map<std::string_view, std::string_view> discarded_;
};

}  // namespace vc::vault
