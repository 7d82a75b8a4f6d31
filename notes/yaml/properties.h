// A note's properties: its frontmatter, read.
//
// Everyday blocks take a hand-written reader (about a microsecond); the rest go through yaml-cpp.
// A Properties value owns its data and never changes, so threads may share it.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/json_fwd.h"
#include "base/result.h"
#include "notes/parse/link.h"
#include "notes/parse/yaml/node.h"

namespace vc::notes {

class Note;

// A string, at any depth, that is wholly one link.
struct PropertyLink {
  std::string key;                   // "related", "related.0" or "source.url"
  std::string path;                  // decoded from YAML and from the link's own escapes
  std::string subpath;               // likewise
  Link link;                         // ranges into the note's text
  Link in_scalar;                    // the same with ranges into the scalar's text
  const YamlNode* scalar = nullptr;  // the value, and so its quoting; owned by the Properties
};

class Properties {
 public:
  // No properties.
  Properties() { root_.kind = YamlKind::map; }

  // A note without frontmatter has none. Fails with frontmatter_invalid, naming the line, unless
  // the YAML is a mapping with unique keys; or with limit_exceeded.
  static Result<Properties> read(const Note& note);
  // The same from a note's whole text, without scanning its body.
  static Result<Properties> read(std::string_view note_text);
  // As Obsidian sees a note: YAML that cannot be read gives no properties.
  static Properties read_or_empty(const Note& note);

  const YamlNode& root() const { return root_; }  // always a map
  const YamlNode* find(std::string_view key) const;
  // How this note spells `tags`, `aliases` or `cssclasses`, which count in any case.
  std::string_view spelling_of(std::string_view special_key) const;
  std::vector<std::string_view> keys() const;
  Json to_json() const;

  // A list's items; any other value as the only item; none if the key is absent or empty.
  std::span<const YamlNode> items(std::string_view key) const;

  // The valid tags under `tags`, in order, without '#'. Repeats are kept.
  std::vector<std::string> tags() const;
  std::vector<std::string> aliases() const;
  // `note_text` is the text that these properties were read from.
  std::vector<PropertyLink> links(std::string_view note_text) const;

 private:
  YamlNode root_;
};

// An item of `tags`, or a tag that a caller names, without surrounding spaces and its optional '#'.
std::string_view tag_name_in(std::string_view text);

}  // namespace vc::notes
