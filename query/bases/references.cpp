#include "query/bases/references.h"

#include <algorithm>

#include "base/limits.h"
#include "base/text/unicode.h"
#include "notes/references/in_yaml.h"
#include "notes/references/link_reference.h"
#include "query/bases/expression_references.h"
#include "query/bases/syntax/base.h"

namespace vc::query::bases {
namespace {

using notes::YamlKind;
using notes::YamlNode;

// Without its prefix, a name such as `file.size` would mean something else.
std::optional<std::string> spell_bare_id(std::string_view name) {
  return (Id::of(name).name == name ? "" : "note.") + std::string(name);
}

// Calls `visit(key, value)` for each member, if it is a map.
template <typename Visit>
void for_each_member(const YamlNode& map, Visit visit) {
  // An alias's references are those of its anchor.
  if (map.kind != YamlKind::map || map.style == notes::YamlStyle::alias) return;
  for (std::size_t at = 0; at + 1 < map.children.size(); at += 2) {
    visit(map.children[at], map.children[at + 1]);
  }
}

std::span<const YamlNode> items_of(const YamlNode& list) {
  if (list.kind != YamlKind::list || list.style == notes::YamlStyle::alias) return {};
  return list.children;
}

class BaseWalker {
 public:
  BaseWalker(std::string_view yaml, FormulaRoles& roles) : yaml_(yaml), roles_(roles) {}

  notes::References walk(const YamlNode& root) && {
    for_each_member(root, [&](const YamlNode& key, const YamlNode& value) {
      if (key.text == "formulas" || key.text == "summaries") {
        const bool are_summaries = key.text == "summaries";
        for_each_member(value, [&](const YamlNode& name, const YamlNode& body) {
          expression(body, value, are_summaries ? std::string_view() : name.text, are_summaries);
        });
      } else if (key.text == "properties" || key.text == "display") {
        ids_as_keys(value);
      } else if (key.text == "views") {
        for (const YamlNode& item : items_of(value)) view(item);
      } else {
        shared_key(key.text, value, root);
      }
    });
    return std::move(found_);
  }

 private:
  void view(const YamlNode& map) {
    for_each_member(map, [&](const YamlNode& key, const YamlNode& value) {
      const std::string_view name = key.text;
      if (name == "order") {
        for (const YamlNode& item : items_of(value)) id(item, value);
      } else if (name == "sort") {
        for (const YamlNode& item : items_of(value)) sort_key(item);
      } else if (name == "groupBy") {
        sort_key(value);
      } else if (name == "groupOrder") {
        group_values(value);
      } else if (name == "summaries" || name == "columnSize") {
        ids_as_keys(value);
      } else if (name == "image" || name == "coordinates" || name == "markerIcon" ||
                 name == "markerColor") {
        id(value, map);
      } else if (name != "name") {
        shared_key(name, value, map);
      }
    });
  }

  void shared_key(std::string_view key, const YamlNode& value, const YamlNode& map) {
    if (key == "filters") {
      filter(value, map);
    } else if (key == "newItemFolder" || key == "newItemTemplate") {
      if (value.kind == YamlKind::null || value.text.empty()) return;
      add({{.named = key == "newItemFolder" ? notes::Named::folder : notes::Named::file,
            .name = value.text,
            .range = {0, value.text.size()}}},
          value, map);
    } else {
      plugin_setting(value, map);
    }
  }

  // The views of plugins keep ids under keys of their own, always with the prefix.
  void plugin_setting(const YamlNode& node, const YamlNode& parent) {
    if (node.text.starts_with("note.")) id(node, parent);
    if (node.style == notes::YamlStyle::alias) return;
    for (const YamlNode& child : node.children) plugin_setting(child, node);
  }

  void filter(const YamlNode& node, const YamlNode& parent) {
    expression(node, parent);
    for (const YamlNode& item : items_of(node)) filter(item, node);
    for_each_member(node, [&](const YamlNode&, const YamlNode& value) { filter(value, node); });
  }

  void expression(const YamlNode& scalar, const YamlNode& parent, std::string_view formula = {},
                  bool is_summary = false) {
    if (scalar.kind != YamlKind::string || scalar.style == notes::YamlStyle::alias) return;
    const auto parsed = parse_expression(scalar.text, is_summary);
    notes::References inner;
    if (const Node* root = std::get_if<Node>(&parsed)) {
      inner = expression_references(*root, scalar.text, formula, roles_);
    } else {
      notes::add_uncertain_lines(inner, scalar.text, {0, scalar.text.size()});
    }
    add(std::move(inner), scalar, parent);
  }

  void sort_key(const YamlNode& map) {
    for_each_member(map, [&](const YamlNode& key, const YamlNode& value) {
      if (key.text == "property" || key.text == "column") id(value, map);
    });
  }

  void group_values(const YamlNode& list) {
    for (const YamlNode& item : items_of(list)) {
      group_values(item);
      if (!item.text.starts_with("[[") || !parse_wikilink(item.text, {})) continue;
      add({notes::wikilink_reference(item.text, {0, item.text.size()})}, item, list);
    }
  }

  void ids_as_keys(const YamlNode& map) {
    for_each_member(map, [&](const YamlNode& key, const YamlNode&) { id(key, map); });
  }

  void id(const YamlNode& scalar, const YamlNode& parent) {
    Id read = Id::of(scalar.text);
    if (read.root != Form::note || read.name.empty() || scalar.kind == YamlKind::null) return;
    const std::size_t prefix = scalar.text.size() - read.name.size();
    add({{.named = notes::Named::property,
          .name = std::move(read.name),
          .range = {prefix, scalar.text.size()},
          .spell = prefix == 0 ? spell_bare_id : notes::spell_as_is,
          .fold = fold_case}},
        scalar, parent);
  }

  void add(notes::References inner, const YamlNode& scalar, const YamlNode& parent) {
    notes::add_in_yaml(found_, std::move(inner), yaml_, scalar, parent);
  }

  std::string_view yaml_;
  FormulaRoles& roles_;
  notes::References found_;
};

}  // namespace
}  // namespace vc::query::bases

namespace vc::query {

notes::References base_references(std::string_view yaml) {
  constexpr int kMostPasses = 4;
  notes::References found;
  const auto read =
      yaml.size() <= limits::kQueryBytes ? bases::read_base_yaml(yaml) : bases::Fault();
  const auto* root = std::get_if<notes::YamlNode>(&read);
  if (root == nullptr || root->kind != notes::YamlKind::map) {
    notes::add_uncertain_lines(found, yaml, {0, yaml.size()});
    return found;
  }
  bases::FormulaRoles roles;
  const auto learnt = [&] { return roles.derived_from.size() + roles.used_as.size(); };
  for (int pass = 0; pass < kMostPasses; ++pass) {
    const std::size_t known = learnt();
    found = bases::BaseWalker(yaml, roles).walk(*root);
    if (learnt() == known) break;
  }
  return found;
}

}  // namespace vc::query
