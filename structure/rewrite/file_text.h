// A file's text as the parsers want it, and the way back to its bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "base/text/decode.h"
#include "vault/reader.h"

namespace vc::structure {

// One object can read many files in turn, reusing its memory.
class FileText {
 public:
  Result<void> read(const vault::VaultReader& reader, std::string_view known_path);

  std::string_view text() const { return decoded_ ? decoded_->text : bytes_; }

  // An edited text in the file's own encoding. Gives `not_utf8` if that would change other bytes,
  // or put a name into the file that Obsidian could not read there.
  Result<std::string> encode(std::string edited) const;

 private:
  std::string bytes_;
  std::optional<DecodedText> decoded_;  // empty for UTF-8, even with stray bytes
  bool is_damaged_ = false;             // the text does not give the bytes back
};

}  // namespace vc::structure
