#include "notes/yaml/properties.h"

#include <algorithm>
#include <span>

#include "base/json.h"
#include "notes/parse/characters.h"
#include "notes/parse/note.h"
#include "notes/parse/yaml/readers.h"

namespace vc::notes {

namespace {

// Each link repeats the keys above it, so an absurd one is cut.
constexpr std::size_t kLongestLinkKey = 2048;

void collect_property_link(std::string_view text, const YamlNode& scalar, const std::string& key,
                           std::vector<PropertyLink>& found) {
  const std::string_view value = scalar.text;
  const Range whole = chars::trim_range(value, {0, value.size()});
  for (const Link& link : scan_inline_links(value)) {
    if (link.range != whole) continue;
    Link placed = link;
    for (Range* range : {&placed.range, &placed.path, &placed.subpath, &placed.alias}) {
      *range = yaml_source_range(text, scalar, *range);
    }
    found.push_back({key.substr(0, kLongestLinkKey), link_path(value, link),
                     link_subpath(value, link), placed, link, &scalar});
  }
}

// An alias is passed over: its link is written, and counted, where the anchor is.
void collect_property_links(std::string_view text, const YamlNode& collection, std::string& key,
                            std::vector<PropertyLink>& found) {
  const bool is_map = collection.kind == YamlKind::map;
  const std::size_t key_size = key.size();
  for (std::size_t index = is_map ? 1 : 0; index < collection.children.size();
       index += is_map ? 2 : 1) {
    const YamlNode& value = collection.children[index];
    const bool may_be_link = value.text.starts_with('[') || value.text.starts_with("![");
    if (value.style == YamlStyle::alias || (value.is_scalar() && !may_be_link)) continue;
    if (key_size > 0) key += '.';
    key += is_map ? collection.children[index - 1].text : std::to_string(index);
    if (value.is_scalar()) {
      collect_property_link(text, value, key, found);
    } else {
      collect_property_links(text, value, key, found);
    }
    key.resize(key_size);
  }
}

}  // namespace

Result<Properties> Properties::read(const Note& note) {
  return read(note.text());
}

Result<Properties> Properties::read(std::string_view note_text) {
  Properties properties;
  if (const auto frontmatter = find_frontmatter(note_text)) {
    VC_TRY(properties.root_, read_yaml_mapping(note_text, frontmatter->yaml));
  }
  return properties;
}

Properties Properties::read_or_empty(const Note& note) {
  return read(note).value_or({});
}

const YamlNode* Properties::find(std::string_view key) const {
  for (std::size_t index = 0; index < root_.children.size(); index += 2) {
    if (root_.children[index].text == key) return &root_.children[index + 1];
  }
  return nullptr;
}

std::string_view Properties::spelling_of(std::string_view special_key) const {
  if (find(special_key) != nullptr) return special_key;
  for (std::size_t index = 0; index < root_.children.size(); index += 2) {
    const std::string& key = root_.children[index].text;
    if (equals_ignoring_ascii_case(key, special_key)) return key;
  }
  return special_key;
}

std::vector<std::string_view> Properties::keys() const {
  std::vector<std::string_view> keys;
  for (std::size_t index = 0; index < root_.children.size(); index += 2) {
    keys.emplace_back(root_.children[index].text);
  }
  return keys;
}

Json Properties::to_json() const {
  return yaml_to_json(root_);
}

std::span<const YamlNode> Properties::items(std::string_view key) const {
  const YamlNode* value = find(key);
  if (value == nullptr || value->kind == YamlKind::null) return {};
  if (value->kind == YamlKind::list) return value->children;
  return {value, 1};
}

std::vector<std::string> Properties::tags() const {
  std::vector<std::string> tags;
  for (const YamlNode& item : items(spelling_of("tags"))) {
    const std::string_view name = tag_name_in(item.text);
    if (item.kind == YamlKind::string && is_valid_tag(name)) tags.emplace_back(name);
  }
  return tags;
}

std::vector<std::string> Properties::aliases() const {
  std::vector<std::string> aliases;
  for (const YamlNode& item : items(spelling_of("aliases"))) {
    const std::string_view alias = trim(item.text);
    if (item.kind != YamlKind::null && !alias.empty()) aliases.emplace_back(alias);
  }
  return aliases;
}

std::vector<PropertyLink> Properties::links(std::string_view note_text) const {
  std::vector<PropertyLink> found;
  std::string key;
  collect_property_links(note_text, root_, key, found);
  return found;
}

std::string_view tag_name_in(std::string_view text) {
  text = trim(text);
  return text.substr(text.starts_with('#') ? 1 : 0);
}

}  // namespace vc::notes
