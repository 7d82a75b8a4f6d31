#include "src/cli/settings/values.h"

#include <fmt/core.h>

#include "policy/scopes.h"

namespace vc::cli {

Error bad_value(std::string_view expected) {
  return {Errc::invalid_arguments, fmt::format("The value must be {}.", expected),
          "Correct it or leave it out."};
}

Result<void> read_value(std::string_view text, bool& value) {
  return read_choice(text, value,
                     {{"true", true},
                      {"1", true},
                      {"yes", true},
                      {"on", true},
                      {"y", true},
                      {"enabled", true},
                      {"false", false},
                      {"0", false},
                      {"no", false},
                      {"off", false},
                      {"n", false},
                      {"disabled", false}});
}

Result<void> read_value(std::string_view text, std::string& value) {
  value = text;
  return {};
}

Result<void> read_value(std::string_view text, std::vector<std::string>& value) {
  value.clear();
  for (const std::string_view item : split(text, ",")) {
    if (!trim(item).empty()) value.emplace_back(trim(item));
  }
  if (value.empty()) return bad_value("a comma-separated list");
  return {};
}

Result<void> read_token(std::string_view text, std::string& token) {
  return read_value(trim(text), token);
}

Result<void> read_folder_names(std::string_view text, std::vector<std::string>& names) {
  VC_CHECK(read_prefixes(text, names));
  if (contains(join(names, ""), "/"))
    return bad_value("names of folders; --deny-paths takes paths");
  return {};
}

Result<void> read_prefixes(std::string_view text, std::vector<std::string>& prefixes) {
  VC_TRY(prefixes, policy::parse_prefixes(text));
  return {};
}

Result<void> read_vault_folder(std::string_view text, std::string& folder) {
  folder = replace_all(trim(text), "\\", "/");
  while (folder.ends_with('/')) folder.pop_back();
  for (const std::string_view segment : split(folder, "/")) {
    if (segment.empty() || segment.starts_with('.')) return bad_value("a folder inside the vault");
  }
  return {};
}

Result<void> read_settings_folder(std::string_view text, std::string& folder) {
  folder = replace_all(trim(text), "\\", "/");
  while (folder.ends_with('/')) folder.pop_back();
  if (folder.starts_with("./")) folder.erase(0, 2);
  if (folder.empty() || contains(folder, "/")) {
    return bad_value("the name of a folder in the vault's root, not a path");
  }
  return {};
}

Result<void> read_url(std::string_view text, std::string& url) {
  const std::string lower = ascii_lower(trim(text));
  const bool has_scheme = lower.starts_with("http://") || lower.starts_with("https://");
  if (!has_scheme || lower.ends_with("://") || split_words(lower).size() != 1) {
    return bad_value("an http:// or https:// address");
  }
  url = trim(text);
  return {};
}

Result<std::int64_t> read_integer(std::string_view text, std::int64_t low, std::int64_t high) {
  const auto number = parse_integer(trim(text));
  if (!number || *number < low || *number > high) {
    return bad_value(fmt::format("a whole number from {} to {}", low, high));
  }
  return *number;
}

}  // namespace vc::cli
