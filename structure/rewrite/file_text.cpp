#include "structure/rewrite/file_text.h"

#include "base/text/unicode.h"

namespace vc::structure {
namespace {

std::string utf16_file(std::string_view text, std::string_view byte_order_mark) {
  const bool big_endian = byte_order_mark.front() == '\xFE';
  std::string bytes(byte_order_mark);
  for (const char16_t unit : to_utf16(text)) {
    const auto high = static_cast<char>(unit >> 8U);
    const auto low = static_cast<char>(unit & 0xFFU);
    bytes += big_endian ? high : low;
    bytes += big_endian ? low : high;
  }
  return bytes;
}

}  // namespace

Result<void> FileText::read(const vault::VaultReader& reader, std::string_view known_path) {
  VC_TRY(const policy::ReadPath path, reader.gate().known_for_read(known_path));
  // The index has already set aside the notes that are past their own, lower limit.
  VC_CHECK(reader.read_into(path, bytes_, limits::kDrawingBytes));
  std::optional<std::string> decoded = decode_utf16_file(bytes_);
  is_utf16_ = decoded.has_value();
  if (decoded) decoded_ = std::move(*decoded);
  return {};
}

Result<std::string> FileText::encode(std::string edited) const {
  if (!is_utf16_) return edited;
  const std::string_view byte_order_mark = std::string_view(bytes_).substr(0, 2);
  if (utf16_file(decoded_, byte_order_mark) != bytes_) {
    return Error(Errc::not_utf8, "The file is damaged UTF-16, which an edit would not preserve.",
                 "Save it as UTF-8, then try again.");
  }
  return utf16_file(edited, byte_order_mark);
}

}  // namespace vc::structure
