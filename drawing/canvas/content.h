// What a JSON Canvas holds, as plain values.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "drawing/geometry/geometry.h"
#include "drawing/model/graph.h"

namespace vc::drawing {

enum class CardKind : std::uint8_t { unknown, text, file, link, group };
inline constexpr Named<CardKind> kCardKinds[] = {{"unknown", CardKind::unknown},
                                                 {"text", CardKind::text},
                                                 {"file", CardKind::file},
                                                 {"link", CardKind::link},
                                                 {"group", CardKind::group}};

struct Card {
  CardKind kind = CardKind::text;
  std::string content{};  // Markdown, a vault path, a URL, a group's label, or an unknown type
  std::string subpath{};  // of a file, with its '#'

  // "Plan.md#Goals", or "C# notes.md".
  static Card of_file(std::string_view path_and_subpath);

  // The fields of the node that stands for it. A text's link is the first in it.
  std::string label() const;
  std::string link() const;
  std::string file() const { return kind == CardKind::file ? content + subpath : ""; }
  bool operator==(const Card&) const = default;
};

enum class CardSide : std::uint8_t { top, right, bottom, left };
inline constexpr Named<CardSide> kCardSides[] = {{"top", CardSide::top},
                                                 {"right", CardSide::right},
                                                 {"bottom", CardSide::bottom},
                                                 {"left", CardSide::left}};

// An item's `name` is its `id`, unless that is missing or was used before.
struct CanvasNode {
  std::string name{};
  std::string id{};
  Card card{};
  Box box{};
  std::string color{};       // "1" to "6", or #rrggbb
  std::string background{};  // a group's picture; only read
};

struct CanvasEdge {
  std::string name{};
  std::string id{};
  std::string from{}, to{};  // ids, which may lead nowhere
  std::optional<CardSide> from_side{}, to_side{};
  EdgeHeads heads{};
  std::string color{};
  std::string label{};
};

struct CanvasContent {
  std::vector<CanvasNode> nodes{};  // groups among them
  std::vector<CanvasEdge> edges{};
  std::string memory{};  // our own JSON, for what a refresh or a new layout needs to know
};

// From a palette name or #rrggbb to the nearest that a canvas has, and back.
std::string canvas_color(std::string_view color);
std::string palette_color(std::string_view canvas_color);

bool is_web_address(std::string_view link);

}  // namespace vc::drawing
