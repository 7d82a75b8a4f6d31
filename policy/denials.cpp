#include "policy/denials.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <span>

#include "base/text/codec.h"
#include "base/text/nearest.h"
#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "policy/real_path.h"
#include "policy/scope_rules.h"

namespace vc::policy {
namespace {

using Names = std::vector<std::string>;

// Each end on its own, since a list was cut at its commas before this.
std::string_view unwrapped(std::string_view text, std::u32string_view wrappers) {
  const auto wraps = [&](Utf8Char character) {
    return is_unicode_space(character.code_point) || character.code_point == 0xFEFF ||
           wrappers.find(character.code_point) != std::u32string_view::npos;
  };
  while (!text.empty() && wraps(decode_utf8(text, 0))) {
    text.remove_prefix(decode_utf8(text, 0).size);
  }
  while (!text.empty() && wraps(decode_utf8_before(text, text.size()))) {
    text.remove_suffix(decode_utf8_before(text, text.size()).size);
  }
  return text;
}

// What `typed` may stand for, from the most literal reading to the barest.
Names readings_of(std::string_view typed) {
  Names readings = {std::string(typed)};
  const auto add = [&](std::string_view reading) {
    if (reading.starts_with("./")) reading.remove_prefix(2);
    std::string path = clean_path(reading).value_or("");
    if (!path.empty() && path != readings.back()) readings.push_back(std::move(path));
  };
  add(unwrapped(typed, U"\"'`“”‘’„«»"));
  add(unwrapped(typed, U"\"'`“”‘’„«»[]/"));
  // A shell's "My\ notes" has become "My/ notes" by now.
  add(replace_all(readings.back(), "/ ", " "));
  if (!readings.back().ends_with('%')) add(percent_decode(readings.back()));
  return readings;
}

bool is_variable(std::string_view text) {
  const std::size_t dollar = text.find('$');
  const bool is_of_shell =
      dollar != std::string_view::npos && dollar + 1 < text.size() &&
      (is_ascii_letter(text[dollar + 1]) || contains("{(_", text.substr(dollar + 1, 1)));
  return is_of_shell || contains(text, "{{") || std::ranges::count(text, '%') >= 2;
}

// Without case, accents' form, punctuation, emoji or spaces.
Names words_of(std::string_view path) {
  const std::string key = name_key(path);
  Names words(1);
  for (std::size_t at = 0; at < key.size();) {
    const Utf8Char character = decode_utf8(key, at);
    if (is_word_character(character.code_point) && character.code_point != 0xFE0F) {
      words.back().append(key, at, character.size);
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
    at += character.size;
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

bool is_typo_of(const std::string& one, const std::string& other) {
  const std::size_t length = std::max(count_characters(one), count_characters(other));
  const std::size_t typos = length >= 7 ? 2 : (length >= 3 ? 1 : 0);
  return length > 0 && edit_distance(one, other, typos) <= typos;
}

// How much a name resembles the one that is wanted; 0 for not at all.
int likeness(std::string_view wanted, std::string_view name, bool is_folder) {
  const Names ours = words_of(wanted);
  const Names theirs = words_of(name);
  const std::string letters = join(ours, "");
  const std::string whole = join(theirs, "");
  const std::string stem = is_folder ? whole : join(words_of(without_extension(name)), "");
  const std::string bare = join(words_of(without_extension(wanted)), "");
  if (!letters.empty() && (letters == whole || letters == stem || bare == stem)) return 3;
  if (is_typo_of(letters, whole) || is_typo_of(letters, stem)) return 2;
  // "Private" for "99 Private", "Private Diary" for two folders, "Priv" or "Diaries".
  constexpr std::size_t kTellingStart = 4;
  const auto holds = [](const Names& all, const Names& some) {
    return !some.empty() && !std::ranges::search(all, some).empty();
  };
  const auto shared =
      static_cast<std::size_t>(std::ranges::mismatch(letters, whole).in1 - letters.begin());
  const bool starts_alike =
      shared >= kTellingStart && shared + 1 >= std::min(letters.size(), whole.size());
  return is_folder && (holds(ours, theirs) || holds(theirs, ours) || starts_alike) ? 1 : 0;
}

// Name by name from the end, so that either may have more folders in front.
int path_likeness(std::string_view wanted, const VaultEntry& entry) {
  int score = 0;
  bool is_folder = entry.is_folder;
  int least = 3;
  std::string_view path = entry.path;
  for (; !wanted.empty() && !path.empty(); is_folder = true) {
    least = std::min(least, likeness(file_name(wanted), file_name(path), is_folder));
    if (least == 0) return 0;
    score += least;
    wanted = parent_folder(wanted);
    path = parent_folder(path);
  }
  const bool is_same_depth = wanted.empty() && path.empty();
  // Among all of a vault's notes, some name is always a letter away.
  if (!is_same_depth && least < 3 && (!entry.is_folder || !wanted.empty())) return 0;
  return score * 4 + (is_same_depth ? 2 : 0) + (entry.is_folder ? 1 : 0);
}

class DenialReader {
 public:
  DenialReader(const NameSource& names, const std::function<std::vector<VaultEntry>()>& everything)
      : names_(names), everything_(everything) {}

  // Gives all that may be meant, and keeps in `unmatched` what names nothing.
  Names read(Names typed, bool at_any_depth, Names& unmatched) {
    Names meant;
    std::vector<bool> is_matched(typed.size());
    const auto take = [&](std::string_view text) {
      for (const std::string& reading : readings_of(text)) {
        Names found = at_any_depth ? folders_named(reading) : paths_named(reading);
        meant.insert(meant.end(), found.begin(), found.end());
        if (!found.empty()) return true;
      }
      return false;
    };
    const std::size_t listed = typed.size();
    for (std::size_t first = 0; first < typed.size(); ++first) {
      if (take(typed[first])) is_matched[first] = true;
      for (std::size_t end = first + 2; end <= std::min(listed, first + kMostCommas + 1); ++end) {
        const auto parts = std::span(typed).subspan(first, end - first);
        if (!take(join(parts, ", ")) && !take(join(parts, ","))) continue;
        for (std::size_t part = first; part < end; ++part) is_matched[part] = true;
      }
      if (is_matched[first]) continue;
      const Names pieces = pieces_of(typed[first]);
      typed.insert(typed.end(), pieces.begin(), pieces.end());
      is_matched.resize(typed.size());
      if (pieces.empty()) unmatched.push_back(readings_of(typed[first]).back());
      // It may be made later, as a folder or as a note.
      std::ranges::move(readings_of(typed[first]), std::back_inserter(meant));
      if (!at_any_depth) meant.push_back(meant.back() + ".md");
    }
    return meant;
  }

  // `rules` leave out what is denied anyway, so that both spellings of a name may be listed.
  Result<void> check_unmatched(const std::string& path, std::string_view what,
                               const ScopeRules& rules) {
    if (is_variable(path)) {
      return Error(Errc::invalid_arguments,
                   fmt::format("The {} {} is a variable that was not expanded, and would protect "
                               "nothing.",
                               what, quote(path)),
                   "Write the folders out, or set the variable where the server is started.");
    }
    const VaultEntry* likeliest = nullptr;
    int best = 0;
    for (const VaultEntry& entry : entries()) {
      const int score = path_likeness(path, entry);
      if (score <= best || rules.refusal(entry.path, PathAccess::list)) continue;
      likeliest = &entry;
      best = score;
    }
    if (likeliest == nullptr) return {};
    return Error(Errc::invalid_arguments,
                 fmt::format("The {} {} matches nothing, and would protect nothing.{}", what,
                             quote(path), did_you_mean({likeliest->path})),
                 "Correct it; a path starts at the vault's root. If it is right, make that folder "
                 "first.");
  }

 private:
  static constexpr std::size_t kMostCommas = 5;

  const std::vector<VaultEntry>& entries() {
    if (!entries_) entries_ = everything_();
    return *entries_;
  }

  // Nothing unless it is a list with another separator.
  static Names pieces_of(std::string text) {
    for (const std::string_view separator : {"\r", "\n", "|", ":", "，", "、", "；"}) {
      text = replace_all(text, separator, ";");
    }
    Names pieces;
    if (!contains(text, ";") || is_variable(text)) return pieces;
    for (const std::string_view piece : split(text, ";")) {
      std::string path = clean_path(trim(piece)).value_or(std::string(piece));
      if (!path.empty()) pieces.push_back(std::move(path));
    }
    return pieces;
  }

  Names folders_named(const std::string& name) {
    const std::string key = name_key(name);
    const bool exists = std::ranges::any_of(
        entries(), [&](const VaultEntry& entry) { return name_key(file_name(entry.path)) == key; });
    return exists ? Names{name} : Names();
  }

  // The path itself, or else the files that have that name and an extension.
  Names paths_named(const std::string& path) const {
    if (path.empty() || is_hidden_path(path)) return path.starts_with("./") ? Names() : Names{path};
    Names found = {""};
    const std::vector<std::string_view> parts = split(path, "/");
    for (const std::string_view& part : parts) {
      const std::string key = name_key(part);
      Names same;
      Names extended;
      for (const std::string& parent : found) {
        const std::optional<RealPath> real = find_real_path(names_, parent);
        for (const std::string& name : real ? names_.names_in(real->path) : Names()) {
          const std::string other = name_key(name);
          if (other == key) same.push_back(join_path(parent, name));
          if (other.starts_with(key + ".") && !contains(other.substr(key.size()), " ")) {
            extended.push_back(join_path(parent, name));
          }
        }
      }
      found = std::move(same.empty() && &part == &parts.back() ? extended : same);
    }
    return found;
  }

  const NameSource& names_;
  const std::function<std::vector<VaultEntry>()>& everything_;
  std::optional<std::vector<VaultEntry>> entries_;
};

}  // namespace

Result<Denials> read_denials(Scopes scopes, const NameSource& names,
                             const std::function<std::vector<VaultEntry>()>& everything) {
  // What a bundle leaves in place of a setting that the person did not fill in.
  for (Names* list : {&scopes.deny_paths, &scopes.excluded_folders}) {
    std::erase_if(*list, [](const std::string& path) {
      return path.starts_with("${user_config.") && path.find('}') == path.size() - 1;
    });
  }
  DenialReader reader(names, everything);
  Denials denials{.scopes = scopes};
  denials.scopes.deny_paths = reader.read(std::move(scopes.deny_paths), false, denials.idle_paths);
  Names idle_folders;
  if (scopes.exclusions_are_typed) {
    denials.scopes.excluded_folders =
        reader.read(std::move(scopes.excluded_folders), true, idle_folders);
  }
  const ScopeRules rules({.deny_paths = denials.scopes.deny_paths,
                          .excluded_folders = denials.scopes.excluded_folders});
  for (const std::string& path : denials.idle_paths) {
    VC_CHECK(reader.check_unmatched(path, "deny path", rules));
  }
  for (const std::string& name : idle_folders) {
    VC_CHECK(reader.check_unmatched(name, "excluded folder", rules));
  }
  return denials;
}

}  // namespace vc::policy
