#pragma once

// What the journal keeps of one change, and its bytes on disk (docs/journal.md).

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vault/change.h"
#include "vault/file_info.h"

namespace vc::vault {

// Sums up the files in a tree, wherever it is and in whatever order they are counted.
struct Census {
  std::uint64_t files = 0;
  std::uint64_t bytes = 0;
  std::uint64_t digest = 0;  // of sizes and modification times

  void add(const FileInfo& file);
  bool operator==(const Census&) const = default;
};

// New bytes for an existing file. All edits come before all steps, so `path` is the old one.
struct Edit {
  std::string path{};
  std::string before{};
  std::string after{};
  std::uint64_t inode = 0;
};

// The numbers are stored.
enum class StepKind : std::uint8_t {
  make_folder = 0,    // `to`
  remove_folder = 1,  // `from`, which is empty
  move = 2,
  create = 3,   // `content` is written to the hidden `from`, which moves to `to`
  trash = 4,    // `to` is in a trash; `content` is the system trash's info file
  restore = 5,  // `from` is in a trash
  erase = 6,    // moves to the hidden `to`, which is removed for good after the commit
  discard = 7,  // the same for a file that we created, and whose `content` we keep
};

struct Step {
  StepKind kind = StepKind::move;
  std::string from{};
  std::string to{};
  std::string content{};
  bool is_folder = false;  // only to name it in the trash; not stored
  Census census{};         // of what is trashed or erased, without dot-files
  // Steps of one wave share no path, so the disk alone shows which of them have happened.
  std::uint64_t wave = 0;
};

// How one file of a change was just before it. All zero for a new file, and in format 1.
struct FileMark {
  std::uint64_t inode = 0;
  std::uint64_t created_ns = 0;
  std::uint64_t modified_ns = 0;
  bool was_script = false;    // a plugin ran it as code
  bool only_respelt = false;  // the change wrote nothing to it but new names in references
  std::string kept_as{};      // the path that its edit or step has, if not its own

  bool identifies(const FileInfo& file) const {
    return inode != 0 && inode == file.inode &&
           created_ns == static_cast<std::uint64_t>(file.created_ns);
  }
};

// Enough to list a change, and small enough to read without the rest.
struct RecordSummary {
  std::string id{};
  ChangeLabel label{};
  std::string undoes{};  // the ids of the changes that this one takes back, with spaces between
  bool undoable = true;
  std::vector<ChangedFile> files{};
  std::string undoes_in_part{};
  std::vector<FileMark> marks{};

  bool is_undo() const { return !undoes.empty() || !undoes_in_part.empty(); }
  const FileMark& mark(std::size_t file) const;
};

struct Record {
  RecordSummary summary{};
  std::string vault_path{};
  std::uint64_t vault_inode = 0;
  std::vector<std::string> erased{};  // files whose earlier versions must leave the journal
  std::vector<Edit> edits{};
  std::vector<Step> steps{};
  std::vector<Renaming> renamings{};
  // Only while pending: the ids of the changes whose net effect this is. The last is its own.
  std::vector<std::string> members{};
};

// Ids sort by time.
std::string make_change_id(std::int64_t time_us);
bool is_change_id(std::string_view text);
std::int64_t change_time_us(std::string_view id);

// A hidden name in `folder` that belongs to this change; `purpose` and `number` make it unique.
std::string scratch_path(std::string_view folder, std::string_view change_id, char purpose,
                         std::size_t number);

std::string encode_record(const Record& record);

// The first line of a record, which says how long its parts are.
struct RecordHeader {
  static constexpr std::uint64_t kVersion = 3;

  bool is_known() const { return version >= 1 && version <= kVersion; }

  std::uint64_t version = 0;  // of an unknown one, nothing else is set
  std::size_t summary_begin = 0;
  std::size_t body_begin = 0;
  std::size_t end = 0;
};

// These take any bytes from the start of a record, and give nothing for a torn or damaged one.
std::optional<RecordHeader> decode_header(std::string_view bytes);
std::optional<RecordSummary> decode_summary(std::string_view bytes);
std::optional<Record> decode_record(std::string_view bytes);

}  // namespace vc::vault
