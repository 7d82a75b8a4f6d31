// The references in a note's frontmatter.

#include <algorithm>
#include <array>

#include "base/text/strings.h"
#include "notes/formats/format_readers.h"
#include "notes/formats/formats.h"
#include "notes/links/link_encoding.h"
#include "notes/parse/link_syntax.h"
#include "notes/parse/note.h"
#include "notes/parse/yaml/syntax.h"
#include "notes/references/in_yaml.h"
#include "notes/references/link_reference.h"
#include "notes/yaml/properties.h"

namespace vc::notes {
namespace {

// A key with one of these in it, such as `cover_image`, holds a picture's path.
constexpr std::array<std::string_view, 14> kPictureKeyWords{
    "banner",  "cover", "image",  "img",  "thumb", "poster",     "photo",
    "picture", "icon",  "avatar", "logo", "hero",  "background", "portrait"};

// The Tasks plugin adds these lines to each query of the note.
constexpr std::string_view kTasksInstructionsKey = "TQ_extra_instructions";

bool is_picture_key(std::string_view key) {
  const std::string lower = ascii_lower(key);
  return std::ranges::any_of(kPictureKeyWords,
                             [&](std::string_view word) { return contains(lower, word); });
}

// Paths and URLs that stand bare in the values below `collection`.
void add_bare_values(References& references, std::string_view text, const YamlNode& collection,
                     bool holds_pictures, const Reading& reading) {
  const std::size_t step = collection.kind == YamlKind::map ? 2 : 1;
  for (std::size_t at = step - 1; at < collection.children.size(); at += step) {
    const YamlNode& value = collection.children[at];
    const auto is_picture_place = [&] {
      return holds_pictures || (step == 2 && is_picture_key(collection.children[at - 1].text));
    };
    const Range whole{0, value.text.size()};
    References inner;
    if (!value.is_scalar() && value.style != YamlStyle::alias) {
      add_bare_values(references, text, value, is_picture_place(), reading);
    } else if (step == 2 && collection.children[at - 1].text == kTasksInstructionsKey) {
      inner = reading.tasks(value.text);
    } else if (link_syntax::is_external(value.text)) {
      add_app_url(inner, value.text, whole, reading);
    } else if (contains(value.text, ".") && format_of(value.text).is_picture) {
      inner.push_back({.match = is_picture_place() ? Match::whole : Match::uncertain,
                       .name = value.text,
                       .range = whole,
                       .is_literal = true});
    }
    add_in_yaml(references, std::move(inner), text, value, collection);
  }
}

void add_valid_properties(References& references, std::string_view text,
                          const Properties& properties, const Reading& reading) {
  const std::vector<YamlNode>& members = properties.root().children;
  std::size_t key = 0;
  for (const PropertyLink& found : properties.links(text)) {
    while (key + 2 < members.size() && members[key + 2].range.begin < found.link.range.begin) {
      key += 2;
    }
    References inner;
    inner.push_back(link_reference(found.scalar->text, found.in_scalar));
    inner.back().property = members[key].text;
    add_in_yaml(references, std::move(inner), text, *found.scalar, properties.root());
  }
  add_bare_values(references, text, properties.root(), false, reading);
}

std::optional<std::string> spell_in_single_quoted_wikilink(std::string_view path) {
  return spell_in_wikilink(yaml_syntax::escape_single_quoted(path));
}

// One key with its value. If even that is no YAML, every link in it counts.
void add_lone_entry(References& references, std::string_view text, Range entry,
                    const Reading& reading) {
  constexpr std::string_view kOpening = "---\n";
  const std::string alone = std::string(kOpening).append(entry.of(text)) + "\n---\n";
  References inner;
  if (const Result<Properties> properties = Properties::read(alone)) {
    add_valid_properties(inner, alone, *properties, reading);
  } else {
    for (const Link& link : scan_inline_links(alone)) {
      Reference& reference = inner.emplace_back(link_reference(alone, link));
      if (link.form == LinkForm::wikilink && alone[link.range.begin - 1] == '\'') {
        reference.name = replace_all(reference.name, "''", "'");
        reference.spell = spell_in_single_quoted_wikilink;
      }
    }
  }
  add_at(references, std::move(inner), entry.begin - kOpening.size());
}

// A template's YAML is often not valid until it is filled in, but most of its entries are.
void add_invalid_properties(References& references, const Note& note, const Reading& reading) {
  const Range yaml = note.frontmatter()->yaml;
  std::size_t begin = yaml.begin;
  for (std::size_t number = note.line_of(yaml.begin) + 1; begin < yaml.end; ++number) {
    const std::size_t next = note.line(number).begin;
    const char first = note.text()[next];
    if (next < yaml.end && (is_ascii_space(first) || first == '-')) continue;
    if (note.text({begin, next}).find_first_of("[./") != std::string_view::npos) {
      add_lone_entry(references, note.text(), {begin, next}, reading);
    }
    begin = next;
  }
}

}  // namespace

void add_property_references(References& references, const Note& note, const Properties* properties,
                             const Reading& reading) {
  if (properties != nullptr) {
    add_valid_properties(references, note.text(), *properties, reading);
  } else if (note.frontmatter()) {
    add_invalid_properties(references, note, reading);
  }
}

}  // namespace vc::notes
