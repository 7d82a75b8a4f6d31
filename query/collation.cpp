#include "query/collation.h"

// Only ICU's C interface, which links whatever compiler built the library.
#include <unicode/ucasemap.h>
#include <unicode/ucol.h>
#include <unicode/ustring.h>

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

std::string locale_key_ignoring_case(std::string_view text) {
  const auto size = static_cast<std::int32_t>(text.size());
  std::u16string units(text.size(), u'\0');
  std::int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8WithSub(units.data(), size, &length, text.data(), size, U'\uFFFD', nullptr, &status);
  std::string key(text.size() + 8, '\0');
  for (std::size_t room = 0; key.size() > room;) {
    room = key.size();
    key.resize(static_cast<std::size_t>(ucol_getSortKey(
        lenient_collator().getAlias(), units.data(), length,
        reinterpret_cast<std::uint8_t*>(key.data()), static_cast<std::int32_t>(room))));
  }
  return key;
}

std::string to_upper(std::string_view text) {
  constexpr std::size_t kMostGrowth = 3;  // as from ΐ to three characters of two bytes
  UErrorCode status = U_ZERO_ERROR;
  static const icu::LocalUCaseMapPointer map(ucasemap_open("", 0, &status));
  std::string upper(kMostGrowth * text.size(), '\0');
  upper.resize(static_cast<std::size_t>(
      ucasemap_utf8ToUpper(map.getAlias(), upper.data(), static_cast<std::int32_t>(upper.size()),
                           text.data(), static_cast<std::int32_t>(text.size()), &status)));
  return upper;
}

}  // namespace vc::query
