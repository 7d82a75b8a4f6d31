#include "drawing/canvas/canvas_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/json.h"
#include "base/limits.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/canvas/json_layout.h"
#include "drawing/scene/fields.h"

namespace vc::drawing {
namespace {

constexpr std::size_t kCanvasDepth = 3;
constexpr std::string_view kMemoryKey = "vaultcarver";
constexpr std::string_view kBlankCanvas = "{\n\t\"nodes\":[],\n\t\"edges\":[]\n}";
// In the order of CardKind.
constexpr std::array<std::string_view, 5> kContentKeys = {"type", "text", "file", "url", "label"};

std::string text_at(const JsonNode& item, std::string_view key) {
  return item[key].string().text();
}

double number_at(const JsonNode& item, std::string_view key) {
  const Json value = parse_json(item[key].source()).value_or(Json());
  return value.is_number() ? std::clamp(value.get<double>(), -kLargestNumber, kLargestNumber) : 0;
}

std::optional<CardSide> side_at(const JsonNode& item, std::string_view key) {
  const std::string name = text_at(item, key);
  const CardSide side = value_in(kCardSides, name);
  return name_in(kCardSides, side) == name ? std::optional(side) : std::nullopt;
}

CanvasNode node_at(const JsonNode& item) {
  const CardKind kind = value_in(kCardKinds, text_at(item, "type"));
  return {
      .id = text_at(item, "id"),
      .card = {kind, text_at(item, kContentKeys.at(static_cast<std::size_t>(kind))),
               kind == CardKind::file ? text_at(item, "subpath") : ""},
      .box = {number_at(item, "x"), number_at(item, "y"), std::max(0.0, number_at(item, "width")),
              std::max(0.0, number_at(item, "height"))},
      .color = text_at(item, "color"),
      .background = text_at(item, "background")};
}

CanvasEdge edge_at(const JsonNode& item) {
  return {.id = text_at(item, "id"),
          .from = text_at(item, "fromNode"),
          .to = text_at(item, "toNode"),
          .from_side = side_at(item, "fromSide"),
          .to_side = side_at(item, "toSide"),
          .heads = {text_at(item, "fromEnd") == "arrow" ? Arrowhead::arrow : Arrowhead::none,
                    text_at(item, "toEnd") == "none" ? Arrowhead::none : Arrowhead::arrow},
          .color = text_at(item, "color"),
          .label = text_at(item, "label")};
}

CanvasContent content_at(const JsonNode& root) {
  CanvasContent content{.memory = std::string(root[kMemoryKey].source())};
  std::unordered_set<std::string> ids;
  for (const JsonNode& item : root["nodes"].children()) {
    if (item.is_object()) ids.insert(content.nodes.emplace_back(node_at(item)).id);
  }
  for (const JsonNode& item : root["edges"].children()) {
    if (item.is_object()) ids.insert(content.edges.emplace_back(edge_at(item)).id);
  }
  std::unordered_map<std::string, std::size_t> uses{{"", 1}};
  const auto name = [&](auto& item) {
    item.name = item.id;
    for (std::size_t& number = ++uses[item.id]; number > 1; ++number) {
      item.name = fmt::format("{}#{}", item.id, number);
      if (!ids.contains(item.name)) break;
    }
  };
  std::ranges::for_each(content.nodes, name);
  std::ranges::for_each(content.edges, name);
  return content;
}

// Keys and the source of their values, in Obsidian's usual order. An empty value is left out.
using ItemFields = std::vector<std::pair<std::string_view, std::string>>;

std::string quoted_if_given(std::string_view text) {
  return text.empty() ? "" : json_quoted(text);
}

ItemFields fields_of(const CanvasNode& node) {
  const Card& card = node.card;
  const auto content = [&](CardKind kind) {
    return card.kind == kind ? json_quoted(card.content) : "";
  };
  const auto number = [](double value) { return fmt::format("{}", value + 0.0); };
  return {{"id", json_quoted(node.id)},
          {"type", json_quoted(card.kind == CardKind::unknown ? card.content
                                                              : name_in(kCardKinds, card.kind))},
          {"text", content(CardKind::text)},
          {"file", content(CardKind::file)},
          {"subpath", quoted_if_given(card.subpath)},
          {"url", content(CardKind::link)},
          {"x", number(node.box.x)},
          {"y", number(node.box.y)},
          {"width", number(node.box.width)},
          {"height", number(node.box.height)},
          {"color", quoted_if_given(node.color)},
          {"label", card.content.empty() ? "" : content(CardKind::group)}};
}

ItemFields fields_of(const CanvasEdge& edge) {
  const auto side = [](std::optional<CardSide> one) {
    return one ? json_quoted(name_in(kCardSides, *one)) : "";
  };
  return {{"id", json_quoted(edge.id)},
          {"fromNode", json_quoted(edge.from)},
          {"fromSide", side(edge.from_side)},
          {"toNode", json_quoted(edge.to)},
          {"toSide", side(edge.to_side)},
          {"fromEnd", edge.heads.start == Arrowhead::none ? "" : R"("arrow")"},
          {"toEnd", edge.heads.end == Arrowhead::none ? R"("none")" : ""},
          {"color", quoted_if_given(edge.color)},
          {"label", quoted_if_given(edge.label)}};
}

class CanvasRewriter {
 public:
  explicit CanvasRewriter(std::string_view json)
      : json_(json),
        root_(JsonNode::read(json, kCanvasDepth)),
        root_spacing_(JsonSpacing::of(json, root_, {})),
        step_(root_spacing_.lead.substr(root_spacing_.lead.find_last_of("\r\n") + 1)) {}

  std::string rewritten(const CanvasContent& wanted) const {
    const CanvasContent old = content_at(root_);
    ItemFields changes;
    const auto rewrite_list = [&](std::string_view key, const auto& before, const auto& after) {
      const std::string list = rewritten_list(root_[key], before, after);
      if (list != root_[key].source()) changes.emplace_back(key, list);
    };
    rewrite_list("nodes", old.nodes, wanted.nodes);
    rewrite_list("edges", old.edges, wanted.edges);
    const Json memory = parse_json(wanted.memory).value_or(Json());
    if (memory != parse_json(old.memory).value_or(Json())) {
      changes.emplace_back(kMemoryKey,
                           memory.is_null() ? "" : printed_json(memory, root_spacing_.lead, step_));
    }
    return std::string(json_).replace(root_.range().begin, root_.range().size(),
                                      with_changes(root_, changes));
  }

 private:
  std::string with_changes(const JsonNode& object, const ItemFields& changes) const {
    const JsonSpacing spacing = JsonSpacing::of(json_, object, {});
    std::vector<std::optional<std::string>> values;
    for (const JsonNode& child : object.children()) {
      const auto change =
          std::ranges::find(changes, child.key().text(), &ItemFields::value_type::first);
      if (change == changes.end()) {
        values.emplace_back(child.source());
      } else {
        values.push_back(change->second.empty() ? std::nullopt : std::optional(change->second));
      }
    }
    std::vector<std::string> added;
    for (const auto& [key, value] : changes) {
      if (!value.empty() && object[key].source().empty())
        added.push_back(spacing.member(key, value));
    }
    return rewritten_json(json_, object, values, added, spacing);
  }

  // That of the last item. One that Obsidian spread out for a container in it sets no example.
  JsonSpacing new_item_spacing(const JsonNode& list) const {
    for (const JsonNode* items : {&list, &root_["nodes"], &root_["edges"]}) {
      if (items->children().empty() || !items->children().back().is_object()) continue;
      const JsonNode& last = items->children().back();
      const JsonSpacing spacing = JsonSpacing::of(json_, last, {});
      const bool is_nested = std::ranges::any_of(last.children(), [](const JsonNode& part) {
        return part.is_object() || part.is_list() || part.source() == "null";
      });
      return is_nested && spacing.colon == ":" ? JsonSpacing{} : spacing;
    }
    return {};
  }

  template <typename Item>
  std::string rewritten_list(const JsonNode& list, const std::vector<Item>& before,
                             const std::vector<Item>& after) const {
    std::unordered_map<std::string_view, const Item*> wanted;
    for (const Item& item : after) wanted[item.name] = &item;
    std::vector<std::optional<std::string>> values;
    auto old = before.begin();
    for (const JsonNode& child : list.children()) {
      values.emplace_back(child.source());
      if (!child.is_object()) continue;
      const Item& was = *old++;
      const auto stays = wanted.extract(was.name);
      if (!stays) {
        values.back().reset();
        continue;
      }
      ItemFields changes = fields_of(*stays.mapped());
      const ItemFields had = fields_of(was);
      std::erase_if(changes, [&](const auto& field) { return std::ranges::count(had, field) > 0; });
      if (!changes.empty()) values.back() = with_changes(child, changes);
    }
    const JsonSpacing item_spacing = new_item_spacing(list);
    std::vector<std::string> added;
    for (const Item& item : after) {
      if (!wanted.contains(item.name)) continue;
      std::vector<std::string> members;
      for (const auto& [key, value] : fields_of(item)) {
        if (!value.empty()) members.push_back(item_spacing.member(key, value));
      }
      added.push_back(item_spacing.joined("{}", members));
    }
    const std::string margin = root_spacing_.lead + step_;
    const JsonSpacing usual{margin, "," + margin, ":", root_spacing_.lead};
    return rewritten_json(json_, list, values, added, JsonSpacing::of(json_, list, usual));
  }

  std::string_view json_;
  JsonNode root_;
  JsonSpacing root_spacing_;
  std::string step_;  // of indentation
};

}  // namespace

Result<CanvasContent> read_canvas(std::string_view bytes) {
  const std::string_view json = without_bom(bytes);
  if (trim(json).empty()) return CanvasContent{};
  VC_TRY(const Json checked, parse_json(json, Errc::drawing_invalid));
  const auto is_list = [&](std::string_view key) {
    return member(checked, key).is_array() || member(checked, key).is_null();
  };
  if (!checked.is_object() || !is_list("nodes") || !is_list("edges")) {
    return Error(Errc::drawing_invalid,
                 "A canvas is a JSON object with the lists `nodes` and `edges`, and this is not.",
                 "Mend it in a text editor, or create it anew with overwrite: true.");
  }
  if (member(checked, "nodes").size() + member(checked, "edges").size() > limits::kDrawingElements)
    return limit_error("The canvas", counted(limits::kDrawingElements, "item"), "Split it.");
  return content_at(JsonNode::read(json, kCanvasDepth));
}

std::vector<std::string_view> canvas_item_sources(std::string_view bytes) {
  const JsonNode root = JsonNode::read(without_bom(bytes), kCanvasDepth - 1);
  std::vector<std::string_view> sources;
  for (const std::string_view list : {"nodes", "edges"}) {
    for (const JsonNode& item : root[list].children()) {
      if (item.is_object()) sources.push_back(item.source());
    }
  }
  return sources;
}

std::string rewritten_canvas(std::string_view bytes, const CanvasContent& wanted) {
  std::string_view json = without_bom(bytes);
  const std::string bom(bytes.substr(0, bytes.size() - json.size()));
  if (JsonNode::read(json, 1).children().empty()) json = kBlankCanvas;
  return bom + CanvasRewriter(json).rewritten(wanted);
}

}  // namespace vc::drawing
