// A file's bytes as the text of a note, whatever encoding it was saved in.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "base/text/splice.h"
#include "policy/path_gate.h"
#include "vault/file_info.h"

namespace vc::vault {
class VaultReader;
}  // namespace vc::vault

namespace vc::notes {

enum class TextEncoding : std::uint8_t {
  utf8,
  other_8_bit,  // such as Latin-1: its ASCII reads as it does in UTF-8
  utf16,        // with a BOM
  binary,
};

TextEncoding detect_text_encoding(std::string_view bytes);

class NoteFile {
 public:
  // Fails with limit_exceeded past the size of a note; a drawing or a picture may be larger.
  static Result<NoteFile> read(const vault::VaultReader& files, const policy::ReadPath& path);

  const std::string& path() const { return path_; }
  const std::string& bytes() const { return bytes_; }
  const vault::FileInfo& info() const { return info_; }
  TextEncoding encoding() const { return encoding_; }

  // Valid UTF-8, as near to what the file says as can be told. Fails with not_utf8 if it is binary.
  Result<std::string_view> readable_text() const;
  // What a reader should know about a file that is not UTF-8.
  std::optional<std::string> encoding_notice() const;

  // The bytes to plan an edit on. Fails with not_utf8 for UTF-16 and binary files.
  Result<std::string_view> editable_text() const;
  // Fails with not_utf8 if `added` would bring a second encoding into the file.
  Result<void> check_can_hold(std::string_view added) const;
  // The bytes after the edit, each splice checked by check_can_hold.
  Result<std::string> edited(std::vector<Splice> splices) const;

 private:
  Error encoding_error(std::string_view consequence) const;

  std::string path_;
  std::string bytes_;
  std::string decoded_;  // empty for UTF-8
  std::string_view decoded_from_;
  vault::FileInfo info_;
  TextEncoding encoding_ = TextEncoding::utf8;
};

}  // namespace vc::notes
