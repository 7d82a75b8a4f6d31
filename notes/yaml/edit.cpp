#include "notes/yaml/edit.h"

#include <algorithm>
#include <functional>
#include <initializer_list>

#include "base/json.h"
#include "base/remedy.h"
#include "notes/parse/characters.h"
#include "notes/parse/note.h"
#include "notes/parse/yaml/syntax.h"
#include "notes/yaml/properties.h"
#include "notes/yaml/splicer.h"
#include "notes/yaml/writer.h"
#include "policy/names.h"

namespace vc::notes {

using namespace chars;

namespace {

using Splices = std::vector<Splice>;
using SplicePlan = std::function<void(YamlSplicer&)>;

std::optional<std::size_t> entry_of_key(const YamlNode& map, std::string_view key) {
  for (std::size_t entry = 0; entry < yaml_entry_count(map); ++entry) {
    if (map.children[2 * entry].text == key) return entry;
  }
  return std::nullopt;
}

// Sorts the splices, and says whether they can all be applied.
bool sort_if_disjoint(Splices& splices) {
  std::ranges::stable_sort(splices, {}, [](const Splice& splice) {
    return std::pair(splice.range.begin, splice.range.end);
  });
  std::size_t end = 0;
  return std::ranges::all_of(splices, [&end](const Splice& splice) {
    return splice.range.begin >= std::exchange(end, splice.range.end) && splice.range.begin <= end;
  });
}

// The splices of the first plan after which the properties read as `expected`.
Result<Splices> first_verified(const Note& note, const Properties& before, const Json& expected,
                               std::initializer_list<SplicePlan> plans) {
  for (const SplicePlan& plan : plans) {
    YamlSplicer splicer(note.text(), note.line_break(), before.root());
    plan(splicer);
    Splices splices = std::move(splicer).take();
    if (!sort_if_disjoint(splices)) continue;
    const std::string edited = spliced(note.text(), splices);
    const auto after = Properties::read(edited);
    if (!after && after.error().code == Errc::limit_exceeded) return after.error();
    // Nor may a fence have moved, which would turn body into properties or the reverse.
    const auto fences = find_frontmatter(edited);
    const bool same_body =
        !fences || std::string_view(edited).substr(fences->range.end) == note.text(note.body());
    if (after && same_body && yaml_equals(after->root(), expected)) return splices;
  }
  return Error(Errc::patch_rejected,
               "The property cannot be changed without changing others, as when a YAML alias "
               "(*name) repeats its value.",
               Remedy::edit_yaml);
}

Result<Splices> add_property(const Note& note, const Properties& before, const Json& expected,
                             std::string_view key, const Json& value) {
  const YamlNode& root = before.root();
  const std::size_t count = yaml_entry_count(root);
  const SplicePlan after_last_entry = [&](YamlSplicer& splicer) {
    if (count > 0) splicer.reshape(root, {std::vector<bool>(count), {{count, key, &value}}});
  };
  const SplicePlan usual = [&](YamlSplicer& splicer) {
    if (!note.frontmatter()) {
      const std::size_t top = note.body().begin;
      splicer.add({top, top}, make_frontmatter(expected, note.line_break()));
    } else if (root.style == YamlStyle::block) {
      const std::size_t fence = note.frontmatter()->yaml.end;
      splicer.add({fence, fence}, yaml_writer::entry_lines(
                                      key, value, {splicer.indent_of(root), note.line_break()}));
    } else if (count == 0) {
      splicer.add(root.range, yaml_writer::inline_text(expected, splicer.context_in(root)));
    }
  };
  return first_verified(note, before, expected, {usual, after_last_entry});
}

Result<Splices> delete_only_property(const Note& note, const Properties& before) {
  const std::string_view text = note.text();
  const YamlNode& root = before.root();
  const Frontmatter& block = *note.frontmatter();
  const Range lines{line_begin(text, root.range.begin), next_line(text, root.range.end)};
  const SplicePlan only_lines = [&](YamlSplicer& splicer) { splicer.add(lines, ""); };
  const SplicePlan whole_block = [&](YamlSplicer& splicer) {
    if (!lines.contains(trim_range(text, block.yaml))) return;  // a comment remains
    const std::size_t body = line_begin(text, skip(text, block.range.end, is_ascii_space));
    splicer.add({block.range.begin, std::max(body, block.range.end)}, "");
  };
  return first_verified(note, before, Json::object(), {whole_block, only_lines});
}

// `items` with the edit applied.
Json edited_items(std::span<const YamlNode> items, const ListEdit& edit,
                  const std::vector<bool>& removed) {
  Json replaced = Json::array();
  for (const YamlNode& item : items) replaced.push_back(yaml_to_json(item));
  for (const auto& [index, text] : edit.replace) replaced.at(index) = text;
  Json kept = Json::array();
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (!removed[index]) kept.push_back(std::move(replaced[index]));
  }
  for (const std::string& text : edit.append) kept.push_back(text);
  return kept;
}

}  // namespace

std::string key_meant_by(const Properties& properties, std::string_view typed) {
  if (properties.find(typed) != nullptr) return std::string(typed);
  const std::vector<std::string_view> keys = properties.keys();
  const auto found = std::ranges::find(keys, policy::normal_name(typed), policy::normal_name);
  return std::string(found == keys.end() ? typed : *found);
}

Result<Splices> set_property(const Note& note, std::string_view key, const Json& value) {
  VC_TRY(const Properties before, Properties::read(note));
  const YamlNode& root = before.root();
  Json expected = before.to_json();
  expected[std::string(key)] = value;
  const auto entry = entry_of_key(root, key);
  if (!entry) return add_property(note, before, expected, key, value);
  return first_verified(note, before, expected,
                        {[&](YamlSplicer& splicer) { splicer.assign(root, *entry, value); },
                         [&](YamlSplicer& splicer) { splicer.overwrite(root, *entry, value); }});
}

Result<Splices> delete_property(const Note& note, std::string_view key) {
  VC_TRY(const Properties before, Properties::read(note));
  const YamlNode& root = before.root();
  const auto entry = entry_of_key(root, key);
  if (!entry) return Splices();
  if (yaml_entry_count(root) == 1) return delete_only_property(note, before);

  Json expected = Json::object();
  YamlSplicer::Reshaping change;
  for (std::size_t index = 0; index < yaml_entry_count(root); ++index) {
    change.removed.push_back(index == *entry);
    if (index == *entry) continue;
    append_member(expected, root.children[2 * index].text,
                  yaml_to_json(yaml_entry_value(root, index)));
  }
  return first_verified(note, before, expected,
                        {[&](YamlSplicer& splicer) { splicer.reshape(root, change); }});
}

Result<Splices> rename_property(const Note& note, std::string_view from, std::string_view to) {
  VC_TRY(const Properties before, Properties::read(note));
  const YamlNode& root = before.root();
  const auto entry = entry_of_key(root, from);
  if (!entry || from == to) return Splices();
  if (before.find(to) != nullptr) {
    return Error(Errc::destination_exists, "The note already has a property " + quote(to) + ".",
                 "Choose another name, or delete one of the two properties first.");
  }
  Json expected = Json::object();
  for (std::size_t index = 0; index < yaml_entry_count(root); ++index) {
    append_member(expected, index == *entry ? std::string(to) : root.children[2 * index].text,
                  yaml_to_json(yaml_entry_value(root, index)));
  }
  const YamlNode& key = root.children[2 * *entry];
  return first_verified(note, before, expected, {[&](YamlSplicer& splicer) {
                          splicer.add(key.range, splicer.requoted(root, key, to));
                        }});
}

Result<Splices> edit_property_list(const Note& note, std::string_view key, const ListEdit& edit) {
  VC_TRY(const Properties before, Properties::read(note));
  if (edit.replace.empty() && edit.remove.empty() && edit.append.empty()) return Splices();
  const std::span<const YamlNode> items = before.items(key);
  YamlSplicer::Reshaping change{std::vector<bool>(items.size()), {}};
  for (const std::size_t index : edit.remove) change.removed.at(index) = true;
  const Json kept = edited_items(items, edit, change.removed);
  if (kept.empty()) return delete_property(note, key);

  const YamlNode* list = before.find(key);
  const bool is_list = list != nullptr && list->kind == YamlKind::list;
  if (!is_list || list->style == YamlStyle::alias || kept.size() == edit.append.size()) {
    return set_property(note, key, is_list || !edit.append.empty() ? kept : kept[0]);
  }
  for (std::size_t index = kept.size() - edit.append.size(); index < kept.size(); ++index) {
    change.added.push_back({items.size(), {}, &kept[index]});
  }
  Json expected = before.to_json();
  expected[std::string(key)] = kept;
  return first_verified(note, before, expected, {[&](YamlSplicer& splicer) {
                          for (const auto& [index, text] : edit.replace) {
                            if (!change.removed[index]) splicer.assign(*list, index, text);
                          }
                          splicer.reshape(*list, change);
                        }});
}

std::string make_frontmatter(const Json& properties, std::string_view line_break) {
  const std::string fence = "---" + std::string(line_break);
  return fence + yaml_writer::collection_lines(properties, {0, line_break}) + fence;
}

}  // namespace vc::notes
