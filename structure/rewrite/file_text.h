// A file's text as the parsers want it, and the way back to its bytes.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "vault/reader.h"

namespace vc::structure {

// UTF-16 with a byte order mark is decoded. All other bytes, valid UTF-8 or not, are the text.
// One object can read many files in turn, reusing its memory.
class FileText {
 public:
  Result<void> read(const vault::VaultReader& reader, std::string_view known_path);

  std::string_view text() const { return is_utf16_ ? decoded_ : bytes_; }

  // An edited text in the file's own encoding. Gives `not_utf8` if decoding lost anything.
  Result<std::string> encode(std::string edited) const;

 private:
  std::string bytes_;
  std::string decoded_;
  bool is_utf16_ = false;
};

}  // namespace vc::structure
