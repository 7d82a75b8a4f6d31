#include "drawing/canvas/canvas.h"

#include <doctest/doctest.h>

#include "drawing/canvas/card_text.h"
#include "drawing/canvas/from_canvas.h"
#include "drawing/canvas/picture.h"
#include "drawing/edit/relayout.h"
#include "tests/drawing/edit/edits.h"

namespace vc::drawing {

TEST_CASE("canvas: a label is escaped only where Markdown would hide or restyle it") {
  const struct {
    std::string_view label, markdown;
  } cases[] = {
      {"a_b * 2 < 3, $5", "a_b * 2 < 3, $5"}, {"- one\n2. [[Two]]", "- one\n2. [[Two]]"},
      {"# of items", R"(\# of items)"},       {"> 5\n---", "\\> 5\n\\---"},
      {"- List<T>", R"(- List\<T>)"},         {"a %%b%% c", R"(a %\%b%\% c)"},
  };
  for (const auto& row : cases) CHECK(literal_markdown(row.label) == row.markdown);
}

TEST_CASE("canvas: odd items are drawn, converted and laid out, and outlast an edit") {
  const std::string box = R"("x":0,"y":0,"width":300,"height":200)";
  const std::string card = R"({"id":"a","type":"text","text":"A",)" + box;
  const struct {
    std::string why, nodes, edges;
  } cases[] = {
      {"an edge to itself", "", R"({"id":"e","fromNode":"a","toNode":"a"})"},
      {"an edge to its own group", R"(,{"id":"g","type":"group",)" + box + "}",
       R"({"id":"e","fromNode":"a","toNode":"g"})"},
      {"two groups alike",
       R"(,{"id":"g","type":"group",)" + box + R"(},{"id":"h","type":"group",)" + box + "}", ""},
      {"a group without a size", R"(,{"id":"g","type":"group"})", ""},
      {"no id, type or size", ",{}", "{}"},
      {"items that are no objects", ",null,7", "[]"},
      {"values of the wrong type", R"(,{"id":"b","type":"text","text":7,"x":"1","color":3})", ""},
      {"an edge with a card's id", "", R"({"id":"a","fromNode":"a","toNode":"a","toSide":"up"})"},
  };
  for (const auto& row : cases) {
    CAPTURE(row.why);
    const auto bytes = [&](std::string_view more) {
      return fmt::format(R"({{"nodes":[{}{}}}{}],"edges":[{}]}})", card, more, row.nodes,
                         row.edges);
    };
    Drawing drawing = testing::must(open_canvas(bytes("")));
    const CanvasContent& content = drawing.canvas()->content;
    CHECK(canvas_picture(content, [](const Card&) { return CardFile{}; }));
    Drawing converted = Drawing::blank(kEditedPath, false);
    std::vector<std::string> warnings;
    CHECK(draw_canvas(content, converted, {}, warnings));
    CHECK(!contains(contents_of(converted.save()), "FAULT"));

    Editor editor(drawing);
    REQUIRE(editor.update({.nodes = {{.id = "a", .color = "red"}}}));
    REQUIRE(editor.finish());
    CHECK(saved_canvas(drawing) == bytes(R"(,"color":"1")"));
    CHECK(lay_out_again(drawing.scene(), editor.view(), {}));
    CHECK(open_canvas(saved_canvas(drawing)));
  }
}

}  // namespace vc::drawing
