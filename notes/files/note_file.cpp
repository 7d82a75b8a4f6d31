#include "notes/files/note_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/remedy.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "vault/reader.h"

namespace vc::notes {

namespace {

constexpr std::size_t kSniffedBytes = 8192;

// Valid UTF-8 is kept, and any other byte is read as Windows-1252, the usual "Latin-1".
std::string decode_8_bit_text(std::string_view bytes) {
  constexpr std::u32string_view kFrom128 =
      U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
  std::string text;
  for (std::size_t at = 0; at < bytes.size();) {
    const std::size_t size = decode_utf8(bytes, at).size;
    const auto byte = static_cast<unsigned char>(bytes[at]);
    if (size > 1 || byte < 0x80) {
      text += bytes.substr(at, size);
    } else {
      append_utf8(text, byte < 0xA0 ? kFrom128[byte - 0x80U] : char32_t{byte});
    }
    at += size;
  }
  return text;
}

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
  const bool is_note = is_markdown_path(file.path_) && !contains(file.path_, ".excalidraw.");
  VC_TRY(file.info_,
         files.read_into(path, file.bytes_, is_note ? limits::kNoteBytes : limits::kDrawingBytes));
  file.encoding_ = detect_text_encoding(file.bytes_);
  if (file.encoding_ == TextEncoding::utf16)
    file.decoded_ = decode_utf16_file(file.bytes_).value_or("");
  if (file.encoding_ == TextEncoding::other_8_bit) file.decoded_ = decode_8_bit_text(file.bytes_);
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
               "It can be linked, embedded and moved. Of binary files, only pictures can be read.")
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
  return "The file is not valid UTF-8. Its other bytes are shown as Windows-1252, which may be "
         "wrong; edits can find and add only ASCII text.";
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
