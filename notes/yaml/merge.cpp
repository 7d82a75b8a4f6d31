#include "notes/yaml/merge.h"

#include <algorithm>

#include "base/json.h"
#include "notes/parse/characters.h"
#include "notes/parse/note.h"
#include "notes/yaml/edit.h"
#include "notes/yaml/properties.h"

namespace vc::notes {
namespace {

bool is_special_list(std::string_view key) {
  return key == "tags" || key == "aliases" || key == "cssclasses";
}

Result<Json> merged_value(const std::string& key, const Json& own, const Json& other,
                          PropertyClash clash) {
  const auto is_empty = [](const Json& value) {
    return value.is_null() || (value.is_string() && value.get_ref<const std::string&>().empty());
  };
  if (own == other || is_empty(other)) return own;
  if (is_empty(own)) return other;
  if (own.is_array() || other.is_array() || is_special_list(ascii_lower(key))) {
    Json joined = own.is_array() ? own : Json::array({own});
    for (const Json& item : other.is_array() ? other : Json::array({other})) {
      if (std::find(joined.begin(), joined.end(), item) == joined.end()) joined.push_back(item);
    }
    return joined;
  }
  if (clash == PropertyClash::overwrite) return other;
  return Error(Errc::conflict,
               "The notes have different values for the property " + quote(key) + ": " +
                   quote(own.is_string() ? own.get<std::string>() : dump_json(own)) + " and " +
                   quote(other.is_string() ? other.get<std::string>() : dump_json(other)) + ".",
               "Make them equal, or delete one, and repeat the call.")
      .with("property", key);
}

Result<void> set_in_text(std::string& text, std::string_view key, const Json& value) {
  VC_TRY(std::vector<Splice> splices, set_property(Note::scan(text), key, value));
  text = spliced(text, std::move(splices));
  return {};
}

// `text` with these lines of YAML last in its frontmatter.
std::string with_yaml_lines(std::string_view text, const std::string& lines) {
  const auto block = find_frontmatter(text);
  const std::size_t at = block ? block->yaml.end : chars::bom_size(text);
  return spliced(
      text,
      {{{at, at},
        with_line_breaks(block ? lines : "---\n" + lines + "---\n", chars::line_break_of(text))}});
}

}  // namespace

Result<std::string> with_properties_of(std::string text, std::string_view other,
                                       PropertyClash clash) {
  const auto block = find_frontmatter(other);
  if (!block || trim(block->yaml.of(other)).empty()) return text;
  VC_TRY(const Properties theirs, Properties::read(other));
  VC_TRY(const Properties ours, Properties::read(text));

  Json missing = Json::object();
  std::string lines;  // all of their YAML but the entries that both have
  std::size_t copied = block->yaml.begin;
  const std::vector<YamlNode>& entries = theirs.root().children;
  for (std::size_t index = 0; index < entries.size(); index += 2) {
    const std::string& their_key = entries[index].text;
    const std::string lower = ascii_lower(their_key);
    const std::string key(is_special_list(lower) ? ours.spelling_of(lower)
                                                 : std::string_view(their_key));
    const YamlNode* own = ours.find(key);
    if (own == nullptr) {
      append_member(missing, their_key, yaml_to_json(entries[index + 1]));
      continue;
    }
    VC_TRY(const Json value,
           merged_value(key, yaml_to_json(*own), yaml_to_json(entries[index + 1]), clash));
    VC_CHECK(set_in_text(text, key, value));
    lines +=
        Range{copied, std::max(copied, chars::line_begin(other, entries[index].range.begin))}.of(
            other);
    copied = chars::next_line(other, entries[index + 1].range.end);
  }
  lines += Range{copied, block->yaml.end}.of(other);
  if (trim(lines).empty() && missing.empty()) return text;

  // Lines cannot simply be copied from or into a block that is indented or written as JSON.
  VC_TRY(const Properties before, Properties::read(text));
  Json wanted = before.to_json();
  for (const auto& [key, value] : missing.items()) append_member(wanted, key, value);
  std::string copy = with_yaml_lines(text, lines);
  if (const auto after = Properties::read(copy); after && after->to_json() == wanted) return copy;
  for (const auto& [key, value] : missing.items()) VC_CHECK(set_in_text(text, key, value));
  return text;
}

}  // namespace vc::notes
