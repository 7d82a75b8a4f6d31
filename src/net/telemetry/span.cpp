#include "src/net/telemetry/span.h"

#include "base/text/codec.h"
#include "base/text/numbers.h"
#include "base/text/strings.h"

namespace vc::net {

std::optional<TraceParent> parse_traceparent(std::string_view text) {
  const auto is_id = [](std::string_view field, std::size_t digits) {
    return is_hex(field, digits) && field.find_first_not_of('0') != std::string_view::npos;
  };
  const std::vector<std::string_view> fields = split(trim(text), "-");
  // A later version may add fields.
  if (fields.size() < 4 || (fields[0] == "00" && fields.size() > 4) || fields[0] == "ff" ||
      !is_hex(fields[0], 2) || !is_id(fields[1], 32) || !is_id(fields[2], 16) ||
      !is_hex(fields[3], 2)) {
    return std::nullopt;
  }
  return TraceParent{std::string(fields[1]), std::string(fields[2]),
                     hex_digit_value(fields[3][1]) % 2 == 1};
}

}  // namespace vc::net
