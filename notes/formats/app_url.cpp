// obsidian:// addresses, which name a file in `file=`, `filepath=` or an absolute `path=`.

#include <algorithm>

#include "base/text/codec.h"
#include "base/text/paths.h"
#include "base/text/strings.h"
#include "notes/formats/format_readers.h"
#include "policy/names.h"

namespace vc::notes {
namespace {

constexpr std::string_view kAppUrlStart = "obsidian://";
constexpr std::string_view kVaultShorthand = "vault/";  // obsidian://vault/NAME/PATH

std::optional<std::string> spell_in_url(std::string_view name) {
  return percent_encode(name);
}

std::optional<std::string> spell_in_url_with_slashes(std::string_view name) {
  return percent_encode(name, "/");
}

Range within_text(std::string_view text, std::string_view part) {
  const auto begin = static_cast<std::size_t>(part.data() - text.data());
  return {begin, begin + part.size()};
}

// What follows the bytes of `encoded` that spell `start`, if it begins so.
std::optional<std::string_view> after_encoded(std::string_view encoded, std::string_view start) {
  if (!percent_decode(encoded).starts_with(start)) return std::nullopt;
  for (std::size_t taken = 0; taken < start.size(); ++taken) {
    const bool is_escape = percent_decode(encoded.substr(0, 3)).size() == 1 && encoded.size() >= 3;
    encoded.remove_prefix(is_escape ? 3 : 1);
  }
  return encoded;
}

Reference url_target(std::string_view text, std::string_view encoded) {
  const std::size_t hash = std::min({encoded.find("%23"), encoded.find('#'), encoded.size()});
  const std::string_view path = encoded.substr(0, hash);
  std::string_view subpath = encoded.substr(hash);
  if (!subpath.empty()) subpath.remove_prefix(subpath.front() == '#' ? 1 : 3);
  return {.name = percent_decode(path),
          .range = within_text(text, path),
          .spell = contains(path, "/") ? spell_in_url_with_slashes : spell_in_url,
          .is_literal = true,
          .subpath = percent_decode(subpath),
          .subpath_range = within_text(text, subpath),
          .spell_subpath = spell_in_url};
}

}  // namespace

void add_app_url(References& references, std::string_view text, Range url, const Reading& reading) {
  std::string_view rest = url.of(text);
  if (!equals_ignoring_ascii_case(rest.substr(0, kAppUrlStart.size()), kAppUrlStart)) return;
  rest.remove_prefix(kAppUrlStart.size());

  std::string_view vault;
  std::string_view file;
  std::string_view absolute = rest.starts_with('/') ? rest : std::string_view();
  if (rest.starts_with(kVaultShorthand)) {
    rest.remove_prefix(kVaultShorthand.size());
    vault = rest.substr(0, rest.find('/'));
    file = rest.substr(std::min(rest.size(), vault.size() + 1));
  } else if (const std::size_t mark = rest.find('?'); mark != std::string_view::npos) {
    for (std::string_view parameter : split(rest.substr(mark + 1), "&")) {
      if (parameter.starts_with("amp;")) parameter.remove_prefix(4);
      const std::string_view key = parameter.substr(0, parameter.find('='));
      const std::string_view value = parameter.substr(std::min(parameter.size(), key.size() + 1));
      if (key == "vault") vault = value;
      if (key == "file" || key == "filepath") file = value;
      if (key == "path") absolute = value;
    }
  }

  if (!absolute.empty()) {
    const auto inside = after_encoded(absolute, std::string(reading.vault_folder) + '/');
    const bool is_ours = inside && !reading.vault_folder.empty();
    Reference& target = references.emplace_back(url_target(text, is_ours ? *inside : absolute));
    target.named = is_ours ? Named::file : Named::anything;
    target.match = is_ours ? Match::whole : Match::uncertain;
  } else if (!file.empty()) {
    // Another name may still be this vault's: its id, or its folder's on another device.
    const bool is_ours = vault.empty() || reading.vault_folder.empty() ||
                         policy::name_key(percent_decode(vault)) ==
                             policy::name_key(file_name(reading.vault_folder));
    references.emplace_back(url_target(text, file)).match =
        is_ours ? Match::whole : Match::uncertain;
  }
}

}  // namespace vc::notes
