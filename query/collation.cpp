#include "query/collation.h"

#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/ucol.h>
#include <unicode/unistr.h>

#include <stdexcept>

namespace vc::query {
namespace {

icu::LocalUCollatorPointer open_collator(Digits digits, UColAttributeValue strength) {
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUCollatorPointer collator(ucol_open("en", &status));
  ucol_setAttribute(collator.getAlias(), UCOL_NORMALIZATION_MODE, UCOL_ON, &status);
  ucol_setAttribute(collator.getAlias(), UCOL_STRENGTH, strength, &status);
  ucol_setAttribute(collator.getAlias(), UCOL_NUMERIC_COLLATION,
                    digits == Digits::as_numbers ? UCOL_ON : UCOL_OFF, &status);
  if (U_FAILURE(status)) throw std::runtime_error(u_errorName(status));
  return collator;
}

const icu::LocalUCollatorPointer& lenient_collator() {
  static const auto lenient = open_collator(Digits::as_numbers, UCOL_PRIMARY);
  return lenient;
}

int collate(const icu::LocalUCollatorPointer& collator, std::string_view a, std::string_view b) {
  if (a == b) return 0;
  UErrorCode status = U_ZERO_ERROR;
  return ucol_strcollUTF8(collator.getAlias(), a.data(), static_cast<std::int32_t>(a.size()),
                          b.data(), static_cast<std::int32_t>(b.size()), &status);
}

}  // namespace

int compare_by_locale(std::string_view a, std::string_view b, Digits digits) {
  static const auto plain = open_collator(Digits::as_characters, UCOL_TERTIARY);
  static const auto numeric = open_collator(Digits::as_numbers, UCOL_TERTIARY);
  return collate(digits == Digits::as_numbers ? numeric : plain, a, b);
}

int compare_by_locale_ignoring_case(std::string_view a, std::string_view b) {
  return collate(lenient_collator(), a, b);
}

std::string locale_key_ignoring_case(std::string_view text) {
  const auto units = icu::UnicodeString::fromUTF8(
      icu::StringPiece(text.data(), static_cast<std::int32_t>(text.size())));
  std::string key(text.size() + 8, '\0');
  for (std::size_t room = 0; key.size() > room;) {
    room = key.size();
    key.resize(static_cast<std::size_t>(ucol_getSortKey(
        lenient_collator().getAlias(), units.getBuffer(), units.length(),
        reinterpret_cast<std::uint8_t*>(key.data()), static_cast<std::int32_t>(room))));
  }
  return key;
}

std::string to_upper(std::string_view text) {
  std::string upper;
  icu::StringByteSink<std::string> sink(&upper);
  UErrorCode status = U_ZERO_ERROR;
  const icu::StringPiece piece(text.data(), static_cast<std::int32_t>(text.size()));
  icu::CaseMap::utf8ToUpper("", 0, piece, sink, nullptr, status);
  return upper;
}

}  // namespace vc::query
