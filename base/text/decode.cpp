#include "base/text/decode.h"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ucsdet.h>

#include <array>
#include <cstdint>
#include <memory>

#include "base/text/unicode.h"

namespace vc {
namespace {

// Those that ICU tells reliably, out of 100. It takes French for Czech, so Latin ones are not here.
constexpr std::int32_t kSureOfEncoding = 40;
constexpr std::array<std::string_view, 9> kToldEncodings{
    "UTF-16LE,version=1",  // the version with a byte order mark
    "UTF-16BE,version=1", "GB18030", "Big5", "Shift_JIS", "EUC-JP", "EUC-KR",
    "windows-1251",       "KOI8-R"};

using Converter = std::unique_ptr<UConverter, decltype(&ucnv_close)>;

std::string_view tell_encoding(std::string_view bytes, std::string_view favoured) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<UCharsetDetector, decltype(&ucsdet_close)> detector(ucsdet_open(&status),
                                                                            ucsdet_close);
  ucsdet_setText(detector.get(), bytes.data(), static_cast<std::int32_t>(bytes.size()), &status);
  std::int32_t count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.get(), &count, &status);
  for (std::int32_t rank = 0; rank < count; ++rank) {
    const std::string_view name = ucsdet_getName(matches[rank], &status);
    if (name != favoured && ucsdet_getConfidence(matches[rank], &status) < kSureOfEncoding)
      continue;
    for (const std::string_view encoding : kToldEncodings) {
      if (encoding.substr(0, encoding.find(',')) == name) return encoding;
    }
  }
  return kWindows1252;
}

Converter open_converter(std::string_view encoding, UErrorCode& status) {
  return {ucnv_open(std::string(encoding).c_str(), &status), ucnv_close};
}

// Reads a stray byte amid UTF-8, which is nearly always a Windows-1252 one.
void read_stray_bytes(const void* windows_1252, UConverterToUnicodeArgs* output, const char* bytes,
                      std::int32_t size, UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  *status = U_ZERO_ERROR;
  std::array<UChar, 8> units{};
  const std::int32_t count = ucnv_toUChars(static_cast<const Converter*>(windows_1252)->get(),
                                           units.data(), units.size(), bytes, size, status);
  ucnv_cbToUWriteUChars(output, units.data(), count, 0, status);
}

}  // namespace

std::optional<DecodedText> decode_text(std::string_view bytes, std::string_view favoured) {
  if (is_valid_utf8(bytes)) return std::nullopt;
  const std::string_view encoding = tell_encoding(bytes, favoured);
  UErrorCode status = U_ZERO_ERROR;
  const Converter told = open_converter(encoding, status);
  const Converter utf8 = open_converter("UTF-8", status);
  ucnv_setToUCallBack(utf8.get(), read_stray_bytes, &told, nullptr, nullptr, &status);
  std::u16string units(bytes.size(), u'\0');
  const std::int32_t size =
      ucnv_toUChars((encoding == kWindows1252 ? utf8 : told).get(), units.data(),
                    static_cast<std::int32_t>(units.size()), bytes.data(),
                    static_cast<std::int32_t>(bytes.size()), &status);
  units.resize(static_cast<std::size_t>(size));
  return DecodedText{std::string(without_bom(from_utf16(units))), encoding};
}

std::optional<std::string> encode_text(std::string_view text, std::string_view encoding) {
  UErrorCode status = U_ZERO_ERROR;
  const Converter converter = open_converter(encoding, status);
  ucnv_setFromUCallBack(converter.get(), UCNV_FROM_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                        &status);
  std::string bytes((2 * text.size()) + 4, '\0');
  const std::int32_t size = ucnv_fromAlgorithmic(
      converter.get(), UCNV_UTF8, bytes.data(), static_cast<std::int32_t>(bytes.size()),
      text.data(), static_cast<std::int32_t>(text.size()), &status);
  if (U_FAILURE(status) != 0) return std::nullopt;
  bytes.resize(static_cast<std::size_t>(size));
  return bytes;
}

}  // namespace vc
