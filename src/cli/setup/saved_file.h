#pragma once

// Another program's settings file, which may be a link into someone's dotfiles.

#include <string>
#include <string_view>

#include "base/result.h"

namespace vc::cli {

// Empty if there is no such file.
Result<std::string> read_saved_file(const std::string& path);

struct FileReplacement {
  std::string path;
  std::string_view before;  // what was read; the file must still hold it
  std::string_view after;
  bool is_secret = false;  // the owner alone may then read it; else its permissions stay
};

// All or nothing. Gives the path of a new backup, or none if there was nothing to keep.
Result<std::string> replace_saved_file(const FileReplacement& change);

}  // namespace vc::cli
