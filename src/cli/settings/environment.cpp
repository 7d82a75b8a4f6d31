#include "src/cli/settings/environment.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "base/text/decode.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "platform/process.h"

namespace vc::cli {
namespace {

std::optional<std::string_view> env_file_value(std::string_view written) {
  const std::string_view text = trim(written);
  if (text.starts_with('"') || text.starts_with('\'')) {
    const std::size_t close = text.find(text[0], 1);
    if (close == std::string_view::npos) return std::nullopt;
    const std::string_view rest = trim(text.substr(close + 1));
    if (!rest.empty() && !rest.starts_with('#')) return std::nullopt;
    return text.substr(1, close - 1);
  }
  return trim(written.substr(0, std::min(written.find(" #"), written.find("\t#"))));
}

}  // namespace

NamedValues process_environment() {
  NamedValues variables;
  for (const std::string& text : platform::environment()) {
    const std::size_t equals = text.find('=');
    if (equals != std::string_view::npos)
      variables.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return variables;
}

Result<NamedValues> parse_env_file(std::string_view text) {
  const std::optional<DecodedText> decoded = decode_text(text);
  const auto is_name_character = [](char c) { return is_ascii_alnum(c) || c == '_'; };
  NamedValues variables;
  std::size_t number = 0;
  for (std::string_view line : split_lines(decoded ? decoded->text : without_bom(text))) {
    ++number;
    line = trim(line);
    if (line.empty() || line.starts_with('#')) continue;
    if (line.starts_with("export ")) line.remove_prefix(line.find(' '));
    const std::size_t equals = line.find('=');
    const std::string_view name = trim(line.substr(0, equals));
    const auto value = env_file_value(line.substr(equals + 1));
    if (equals == std::string_view::npos || name.empty() ||
        !std::ranges::all_of(name, is_name_character) || !value) {
      return Error(Errc::invalid_arguments,
                   fmt::format("Line {} of the env file cannot be read.", number),
                   "Write it as NAME=value, closing any quote.");
    }
    variables.insert_or_assign(std::string(name), std::string(*value));
  }
  return variables;
}

}  // namespace vc::cli
