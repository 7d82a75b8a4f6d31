// Drawings as bytes, edits of them as values, and a line of text that says what one holds.
#pragma once

#include <fmt/core.h>

#include <string>
#include <vector>

#include "base/text/strings.h"
#include "drawing/check/validate.h"
#include "drawing/edit/editor.h"
#include "tests/support/results.h"

namespace vc::drawing {

inline constexpr std::string_view kEditedPath = "A.excalidraw.md";

struct TestEdit {
  Graph add{};
  GraphPatch update{};
  std::vector<std::string> remove{};
};

// Empty `bytes` start a new drawing.
inline Result<std::string> after_edit(std::string_view bytes, const TestEdit& edit) {
  Drawing drawing = bytes.empty() ? Drawing::blank(kEditedPath, false)
                                  : testing::must(Drawing::parse(kEditedPath, bytes));
  Editor editor(drawing);
  VC_CHECK(editor.add(edit.add));
  VC_CHECK(editor.update(edit.update));
  VC_CHECK(editor.remove(edit.remove));
  VC_CHECK(editor.finish());
  return drawing.save();
}

// a, in the frame f, leads to b, which leads to c.
inline std::string three_steps() {
  return testing::must(after_edit(
      "", {.add = {.nodes = {{.id = "a", .frame = "f"}, {.id = "b"}, {.id = "c"}},
                   .edges = {{.from = "a", .to = "b"}, {.from = "b", .to = "c", .label = "go"}},
                   .frames = {{.id = "f"}}}}));
}

// Its items, each with the fields that are not the usual ones, and then its faults.
inline std::string contents_of(std::string_view bytes) {
  Drawing drawing = testing::must(Drawing::parse(kEditedPath, bytes));
  const GraphView view(drawing.scene());
  std::vector<std::string> items;
  for (const Element* element : view.items()) {
    std::string item = view.name_of(*element);
    const auto add = [&](std::string_view value, std::string_view usual = "") {
      if (value != usual) item += fmt::format(":{}", value);
    };
    if (view.kind_of(*element) == ItemKind::node) {
      const Node node = view.node(*element);
      add(*node.label, node.id);
      add(name_in(kNodeShapes, node.shape), "rectangle");
      for (const std::string& value : {node.color, node.link, node.frame, node.group}) add(value);
      for (const auto& rows : node.compartments) add("[" + join(rows, ",") + "]");
    } else if (view.kind_of(*element) == ItemKind::edge) {
      const Edge edge = view.edge(*element);
      add(edge.from + "->" + edge.to, edge.id);
      add(edge.label);
      add(name_in(kLineStyles, edge.line), "solid");
    } else if (element->is_frame()) {
      add(*view.frame(*element).label, view.name_of(*element));
    }
    items.push_back(item);
  }
  for (const Problem& problem : testing::must(check_drawing(drawing, false))) {
    items.push_back("FAULT:" + problem.kind);
  }
  return join(items, " ");
}

}  // namespace vc::drawing
