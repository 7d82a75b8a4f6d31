#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace vc::vault {

// A file that moved and was also edited counts as moved.
enum class FileAction : std::uint8_t { created, modified, moved, deleted, restored };

std::string_view action_name(FileAction action);

// One file that a change affects. A folder appears only when no file in it does.
struct ChangedFile {
  std::string path;  // afterwards; for a deleted file, where it was
  FileAction action = FileAction::modified;
  std::string moved_from{};
  bool is_folder = false;

  bool operator==(const ChangedFile&) const = default;
};

// The same with its bytes, where they are known: a file that only moved has neither side.
struct FileSides {
  ChangedFile file{};
  bool only_respelt = false;  // nothing was written to it but new names in references
  std::optional<std::string> before{};
  std::optional<std::string> after{};
};

// The files of one change, whose bytes are fetched one at a time.
struct ChangeContents {
  std::vector<FileSides> files{};  // without their bytes
  std::function<FileSides(std::size_t index)> with_bytes{};
};

// A new name for something that is no file, and that references all over the vault have followed.
struct Renaming {
  std::string kind;  // opaque here
  std::string path;  // the note or folder that it is kept to, if any
  std::string from;
  std::string to;
};

// How a change is described in the history.
struct ChangeLabel {
  std::string tool{};
  std::string client{};
  std::string summary{};  // if empty, one is made from the files
};

struct HistoryEntry {
  std::string change_id{};
  std::int64_t time_ms = 0;
  ChangeLabel label{};
  std::vector<ChangedFile> files{};
  bool undone = false;
  bool partly_undone = false;
  bool undoable = true;
  std::optional<std::string> diff{};  // only when asked for by id
  std::string undone_by{};
  std::vector<std::string> undoes{};  // wholly or in part
  std::vector<bool> only_respelt{};   // for each file, as in FileSides
};

struct HistoryQuery {
  std::optional<std::string> path{};  // a file under any name it has had, or a whole folder
  std::optional<std::string> change_id{};
  std::size_t limit = 20;
  std::string older_than{};  // an id
  std::string down_to{};     // the id of the oldest to list
  // In any case: in its summary, its client's name, a path, or a line that it wrote or removed.
  std::string text{};
  bool with_diff = true;
  std::function<bool()> is_abandoned{};  // ends a long search
};

}  // namespace vc::vault
