// Mermaid text to a Graph and back. Pure functions.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "drawing/layout/layout.h"
#include "drawing/scene/graph.h"

namespace vc::drawing {

struct MermaidDiagram {
  Graph graph{};                        // in the order written; edges have no ids
  LayoutOptions layout{};               // the type and direction that the diagram asks for
  std::vector<std::string> warnings{};  // what was dropped or approximated, with its line
};

// Reads a flowchart, graph, stateDiagram or mindmap, with or without its code fence.
// Fails with `mermaid_invalid` (line and column, from 1), `mermaid_unsupported` or
// `limit_exceeded`.
Result<MermaidDiagram> parse_mermaid(std::string_view text);

// Writes a flowchart that `parse_mermaid` reads back with the same labels, shapes, frames, colours
// and links. An id that Mermaid cannot spell is replaced by a similar one.
std::string to_mermaid(const Graph& graph, LayoutDirection direction);

}  // namespace vc::drawing
