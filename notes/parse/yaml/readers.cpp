#include "notes/parse/yaml/readers.h"

#include <unordered_set>

#include "base/limits.h"
#include "base/text/unicode.h"

namespace vc::notes {
namespace {

const YamlNode* repeated_key_of(const YamlNode& map) {
  constexpr std::size_t kFewChildren = 48;  // up to here, comparing all pairs beats hashing
  const auto& children = map.children;
  std::unordered_set<std::string_view> seen;
  for (std::size_t key = 0; key < children.size(); key += 2) {
    if (children.size() > kFewChildren) {
      if (!seen.insert(children[key].text).second) return &children[key];
      continue;
    }
    for (std::size_t earlier = 0; earlier < key; earlier += 2) {
      if (children[earlier].text == children[key].text) return &children[key];
    }
  }
  return nullptr;
}

const YamlNode* find_repeated_key(const YamlNode& node) {
  const YamlNode* repeated = node.kind == YamlKind::map ? repeated_key_of(node) : nullptr;
  for (const YamlNode& child : node.children) {
    if (repeated == nullptr && !child.is_scalar()) repeated = find_repeated_key(child);
  }
  return repeated;
}

}  // namespace

Result<YamlNode> read_yaml_mapping(std::string_view text, Range yaml) {
  if (yaml.size() > limits::kFrontmatterBytes) {
    return limit_error("The frontmatter", "1 MiB", "Move the long values into the note's body.");
  }
  std::optional<YamlNode> root = read_simple_yaml(text, yaml);
  if (!root) {
    VC_TRY(root, read_any_yaml(text, yaml));
  }
  if (root->kind != YamlKind::map) {
    return invalid_yaml(text, root->range.begin, "it must consist of `key: value` pairs");
  }
  if (const YamlNode* key = find_repeated_key(*root)) {
    return invalid_yaml(text, key->range.begin, "the key " + quote(key->text) + " is repeated");
  }
  return std::move(*root);
}

}  // namespace vc::notes
