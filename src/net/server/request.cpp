#include "src/net/server/request.h"

#include "base/text/codec.h"
#include "base/text/strings.h"

namespace vc::net {

std::optional<std::string> RequestHead::header(std::string_view lower_case_name) const {
  const auto found = headers.find(lower_case_name);
  return found == headers.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> RequestHead::query_value(std::string_view name) const {
  for (const std::string_view pair : split(query, "&")) {
    if (pair.starts_with(name) && pair.substr(name.size()).starts_with('=')) {
      return percent_decode(pair.substr(name.size() + 1));
    }
  }
  return std::nullopt;
}

}  // namespace vc::net
