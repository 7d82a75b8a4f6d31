#include "notes/index/scan/searchable_text.h"

#include "base/text/decode.h"
#include "vault/cache/extracted_texts.h"

namespace vc::notes {

Result<vault::FileInfo> read_file_text(const vault::VaultReader& reader, std::string_view path,
                                       std::string& text, bool* was_utf8) {
  VC_TRY(const policy::ReadPath checked, reader.gate().known_for_read(path));
  VC_TRY(const vault::FileInfo info, reader.read_into(checked, text, format_of(path).most_bytes()));
  std::optional<DecodedText> decoded = decode_text(text);
  if (was_utf8 != nullptr) *was_utf8 = !decoded;
  if (decoded) text = std::move(decoded->text);
  return info;
}

std::optional<vault::ExtractedText> find_extracted_text(const vault::VaultReader& reader,
                                                        std::string_view path) {
  const auto readable = reader.gate().known_for_read(path);
  const auto listed = reader.gate().known_for_list(path);
  if (!readable || !listed) return std::nullopt;
  const auto version = reader.stat(*listed).value_or(std::nullopt);
  return version ? reader.extracted_texts().find(*readable, *version) : std::nullopt;
}

Result<void> read_searchable_text(const vault::VaultReader& reader, const IndexedFile& file,
                                  std::string& text) {
  const Format& format = format_of(file.path);
  if (format.extraction != Extraction::none && file.words > 0) {
    auto found = find_extracted_text(reader, file.path);
    if (!found) reader.extracted_texts().report_lost(std::string(file.path));
    text = found ? std::move(found->text) : std::string();
    return {};
  }
  if (format.keep_searchable_text == nullptr || file.unread != Unread::no) {
    text.clear();
    return {};
  }
  if (file.is_utf8) {
    VC_TRY(const policy::ReadPath checked, reader.gate().known_for_read(file.path));
    VC_CHECK(reader.read_into(checked, text, format.most_bytes()));
  } else {
    VC_CHECK(read_file_text(reader, file.path, text));
  }
  format.keep_searchable_text(text);
  return {};
}

}  // namespace vc::notes
