#include "structure/rewrite/file_text.h"

#include <algorithm>

#include "base/limits.h"
#include "base/remedy.h"

namespace vc::structure {
namespace {

auto bytes_beyond_ascii(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0x80) != 0; });
}

}  // namespace

Result<void> FileText::read(const vault::VaultReader& reader, std::string_view known_path) {
  VC_TRY(const policy::ReadPath path, reader.gate().known_for_read(known_path));
  // The index has already set aside the notes that are past their own, lower limit.
  VC_CHECK(reader.read_into(path, bytes_, limits::kDrawingBytes));
  decoded_ = decode_text(bytes_);
  is_damaged_ = decoded_ && encode_text(decoded_->text, decoded_->encoding) != bytes_;
  if (is_damaged_ && decoded_->encoding == kWindows1252) decoded_.reset();
  return {};
}

Result<std::string> FileText::encode(std::string edited) const {
  if (!decoded_ && !is_damaged_) return edited;
  if (decoded_ && is_damaged_) {
    return Error(Errc::not_utf8, "The file is not UTF-8, and damaged: an edit would not keep it.",
                 Remedy::convert_encoding);
  }
  // Obsidian reads every note as UTF-8, so in an 8-bit one it can follow only ASCII names.
  if ((decoded_ && decoded_->is_utf16()) ||
      bytes_beyond_ascii(edited) <= bytes_beyond_ascii(text())) {
    if (!decoded_) return edited;
    if (auto bytes = encode_text(edited, decoded_->encoding)) return std::move(*bytes);
  }
  return Error(Errc::not_utf8, "The file is not saved as UTF-8, so it cannot take the new name.",
               Remedy::convert_encoding);
}

}  // namespace vc::structure
