#include "notes/references/in_json.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/json_tree.h"
#include "base/text/unicode.h"

namespace vc::notes {
namespace {

constexpr std::size_t kDeepestJsonPlace = 64;

using TakenKeys = std::shared_ptr<const std::set<std::string>>;

class JsonStringLayer final : public Layer {
 public:
  JsonStringLayer(JsonString string, TakenKeys taken)
      : string_(std::move(string)), taken_(std::move(taken)) {}

  Range source(Range inner) const override { return string_.source(inner); }

  std::optional<std::vector<Splice>> lift(std::vector<Splice> inner) const override {
    if (taken_ && taken_->contains(spliced(string_.text(), inner))) return std::nullopt;
    for (Splice& splice : inner) splice = {source(splice.range), json_escaped(splice.text)};
    return inner;
  }

 private:
  JsonString string_;
  TakenKeys taken_;  // if the string is a key: all those of its object
};

std::optional<std::string> spell_in_json(std::string_view name) {
  return json_escaped(name);
}

References whole_string(Named named, std::string_view text) {
  const std::size_t mark = named == Named::tag && text.starts_with('#') ? 1 : 0;
  if (text.size() == mark) return {};
  const bool ignores_case = named == Named::tag || named == Named::property;
  return {{.named = named,
           .name = std::string(text.substr(mark)),
           .range = {mark, text.size()},
           .fold = ignores_case ? fold_case : nullptr}};
}

void add_json_string(References& references, const JsonString& string, const JsonPlace& place,
                     const TakenKeys& taken = nullptr) {
  if (string.text().empty()) return;
  References inner =
      place.read != nullptr ? place.read(string.text()) : whole_string(place.named, string.text());
  if (inner.empty()) return;
  add_within(references, std::move(inner), std::make_shared<JsonStringLayer>(string, taken));
}

void add_json_keys(References& references, const JsonNode& object, const JsonPlace& place) {
  const auto taken = std::make_shared<std::set<std::string>>();
  for (const JsonNode& member : object.children()) {
    taken->insert(member.key().text());
    add_json_string(references, member.key(), place, taken);
  }
}

// `keys` is what remains of the place's way, from `node` on.
void add_json_place(References& references, const JsonNode& node, std::string_view keys,
                    const JsonPlace& place) {
  const std::string_view step = keys.substr(0, keys.find('/'));
  const std::string_view rest = keys.substr(std::min(keys.size(), step.size() + 1));
  if (keys.empty()) {
    add_json_string(references, node.string(), place);
  } else if (step == "@") {
    add_json_keys(references, node, place);
  } else if (step == "*" || step == "**") {
    if (step == "**") add_json_place(references, node, rest, place);
    for (const JsonNode& child : node.children()) {
      add_json_place(references, child, step == "*" ? rest : keys, place);
    }
  } else if (keys == "path" && !node["subpath"].range().empty()) {
    references.push_back(json_path_reference(place.named, node["path"], node["subpath"]));
  } else {
    add_json_place(references, node[step], rest, place);
  }
}

}  // namespace

void add_in_json(References& outer, References inner, const JsonString& string) {
  if (inner.empty()) return;
  add_within(outer, std::move(inner), std::make_shared<JsonStringLayer>(string, nullptr));
}

Reference json_path_reference(Named named, const JsonNode& path, const JsonNode& subpath) {
  const JsonString name = path.string();
  Reference reference{.named = named,
                      .name = name.text(),
                      .range = name.source({0, name.text().size()}),
                      .spell = spell_in_json,
                      .spell_subpath = spell_in_json};
  if (const JsonString anchor = subpath.string(); anchor.text().starts_with('#')) {
    reference.subpath = anchor.text().substr(1);
    reference.subpath_range = anchor.source({1, anchor.text().size()});
  }
  return reference;
}

References references_in_json(std::string_view json, std::span<const JsonPlace> places) {
  const JsonNode root = JsonNode::read(json, kDeepestJsonPlace);
  References references;
  for (const JsonPlace& place : places) add_json_place(references, root, place.keys, place);
  return references;
}

std::span<const JsonPlace> kanban_settings_places() {
  static constexpr std::array<JsonPlace, 4> kPlaces{{
      {"new-note-folder", Named::folder},
      {"new-note-template", Named::file},
      {"metadata-keys/*/metadataKey", Named::property},
      {"tag-colors/*/tagKey", Named::tag},
  }};
  return kPlaces;
}

}  // namespace vc::notes
