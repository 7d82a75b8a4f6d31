#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace vc::query::dataview {

// "€1,234.50", in American English. Empty unless `code` has the form of an ISO 4217 code.
std::optional<std::string> currency_text(double amount, std::string_view code);

}  // namespace vc::query::dataview
