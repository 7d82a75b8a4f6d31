#include "notes/files/note_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/remedy.h"
#include "base/text/decode.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/formats/formats.h"
#include "vault/reader.h"

namespace vc::notes {

namespace {

constexpr std::size_t kSniffedBytes = 8192;

}  // namespace

TextEncoding detect_text_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return TextEncoding::utf16;
  const std::string_view head = bytes.substr(0, kSniffedBytes);
  const auto zeros = static_cast<std::size_t>(std::ranges::count(head, '\0'));
  // A stray NUL does not stop a note being one; UTF-16 without a BOM is half NULs.
  if (is_valid_utf8(bytes))
    return zeros > 1 && zeros * 8 > head.size() ? TextEncoding::binary : TextEncoding::utf8;
  return zeros > 0 || bytes.starts_with("%PDF-") ? TextEncoding::binary : TextEncoding::other_8_bit;
}

Result<NoteFile> NoteFile::read(const vault::VaultReader& files, const policy::ReadPath& path) {
  NoteFile file;
  file.path_ = path.relative();
  VC_TRY(file.info_, files.read_into(path, file.bytes_, format_of(file.path_).most_bytes()));
  file.encoding_ = detect_text_encoding(file.bytes_);
  if (file.encoding_ == TextEncoding::utf16 || file.encoding_ == TextEncoding::other_8_bit) {
    DecodedText decoded = decode_text(file.bytes_).value_or(DecodedText());
    file.decoded_ = std::move(decoded.text);
    file.decoded_from_ = decoded.encoding;
  }
  return file;
}

Error NoteFile::encoding_error(std::string_view consequence) const {
  if (encoding_ != TextEncoding::binary) {
    return Error(Errc::not_utf8,
                 fmt::format("{} is not saved as UTF-8, so {}.", quote(path_), consequence),
                 Remedy::convert_encoding)
        .with("path", path_);
  }
  const std::string type =
      extension(path_).empty() ? "unknown" : ascii_lower(extension(path_).substr(1));
  return Error(Errc::not_utf8,
               fmt::format("{} is a binary file (type {}, {}), so {}.", quote(path_), type,
                           counted(bytes_.size(), "byte"), consequence),
               "It can be linked, embedded and moved. Of binary files, only pictures and PDFs can "
               "be read.")
      .with("path", path_)
      .with("type", type)
      .with("size", static_cast<std::int64_t>(bytes_.size()));
}

Result<std::string_view> NoteFile::readable_text() const {
  if (encoding_ == TextEncoding::binary) return encoding_error("it has no text");
  return std::string_view(encoding_ == TextEncoding::utf8 ? bytes_ : decoded_);
}

std::optional<std::string> NoteFile::encoding_notice() const {
  if (encoding_ == TextEncoding::utf16) {
    return "The file is UTF-16, not UTF-8. It was decoded for reading, and cannot be edited in "
           "place.";
  }
  if (encoding_ != TextEncoding::other_8_bit) return std::nullopt;
  return fmt::format(
      "The file is not valid UTF-8. It is shown as {}, which may be wrong; edits can find and add "
      "only ASCII text.",
      decoded_from_);
}

Result<std::string_view> NoteFile::editable_text() const {
  if (encoding_ == TextEncoding::utf16 || encoding_ == TextEncoding::binary) {
    return encoding_error("an edit would damage it");
  }
  return std::string_view(bytes_);
}

Result<void> NoteFile::check_can_hold(std::string_view added) const {
  if (encoding_ == TextEncoding::utf8) return {};
  // Bytes of the file's own encoding, which an edit may move, are each invalid on their own.
  for (std::size_t at = 0; at < added.size(); ++at) {
    if (decode_utf8(added, at).size > 1)
      return encoding_error("only ASCII text can be added to it");
  }
  return {};
}

Result<std::string> NoteFile::edited(std::vector<Splice> splices) const {
  for (const Splice& splice : splices) VC_CHECK(check_can_hold(splice.text));
  return spliced(bytes_, std::move(splices));
}

}  // namespace vc::notes
