#include "query/dataview/functions/currency.h"

#include <unicode/unumberformatter.h>

#include <algorithm>
#include <array>

#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::query::dataview {

std::optional<std::string> currency_text(double amount, std::string_view code) {
  if (code.size() != 3 || !std::ranges::all_of(code, is_ascii_letter)) return std::nullopt;
  const std::u16string skeleton = u"rounding-mode-half-up currency/" + to_utf16(code);
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUNumberFormatterPointer formatter(
      unumf_openForSkeletonAndLocale(skeleton.c_str(), -1, "en_US", &status));
  const icu::LocalUFormattedNumberPointer result(unumf_openResult(&status));
  unumf_formatDouble(formatter.getAlias(), amount, result.getAlias(), &status);
  std::array<char16_t, 512> text{};  // the largest double has 309 digits
  unumf_resultToString(result.getAlias(), text.data(), text.size(), &status);
  if (U_FAILURE(status)) return std::nullopt;
  return from_utf16(text.data());
}

}  // namespace vc::query::dataview
