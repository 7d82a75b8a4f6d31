#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "base/result.h"

namespace vc::cli {

using NamedValues = std::map<std::string, std::string, std::less<>>;

NamedValues process_environment();

// Lines of NAME=value, as people write them: with comments, `export`, quotes, a BOM or CRLF.
Result<NamedValues> parse_env_file(std::string_view text);

}  // namespace vc::cli
