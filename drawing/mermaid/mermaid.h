// Mermaid text to a Graph and back. Pure functions.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "drawing/model/graph.h"

namespace vc::drawing {

struct Sequence;

// Reads any kind that docs/mermaid.md lists, with or without its code fence. Items come
// in the order written, edges have no ids, and warnings name their line.
// Fails with `mermaid_invalid` (line and column, from 1), `mermaid_unsupported` or
// `limit_exceeded`.
Result<SourceGraph> parse_mermaid(std::string_view text);

// Writes the graph in its notation, or as a flowchart if that cannot hold it, so that
// `parse_mermaid` reads back the same labels, shapes, frames, colours and links. An id that Mermaid
// cannot spell is replaced by a similar one.
std::string to_mermaid(const Graph& graph, LayoutDirection direction);
// The sequence is mended.
std::string to_mermaid(const Sequence& sequence, std::string_view title);

}  // namespace vc::drawing
