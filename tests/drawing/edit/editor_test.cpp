#include <doctest/doctest.h>

#include "base/json.h"
#include "tests/drawing/edit/edits.h"

namespace vc::drawing {
namespace {

using testing::must;

TEST_CASE("the editor changes what it is asked to") {
  const struct {
    std::string why;
    TestEdit edit;
    std::string contents;
  } rows[] = {
      {"nothing", {}, "f a:f b c a->b b->c:go"},
      {"adds a node and its edge",
       {.add = {.nodes = {{.id = "d", .label = "Done", .color = "green"}},
                .edges = {{.from = "c", .to = "d", .line = LineStyle::dotted}}}},
       "f a:f b c a->b b->c:go d:Done:green c->d:dotted"},
      {"writes compartments under the label",
       {.add = {.nodes = {{.id = "d", .compartments = {{"x", "y"}, {"z"}}}}}},
       "f a:f b c a->b b->c:go d:[x,y]:[z]"},
      {"numbers a second edge",
       {.add = {.edges = {{.from = "a", .to = "b"}}}},
       "f a:f b c a->b b->c:go a->b#2:a->b"},
      {"joins a node to a frame",
       {.add = {.edges = {{.from = "c", .to = "f"}}}},
       "f a:f b c a->b b->c:go c->f"},
      {"relabels, with room for the label",
       {.update = {.nodes = {{.id = "b", .label = "A far longer label than before"}}}},
       "f a:f b:A far longer label than before c a->b b->c:go"},
      {"keeps a label that looks like the file's own syntax",
       {.update = {.nodes = {{.id = "c", .label = "x ^12345678\n## Drawing"}}}},
       "f a:f b c:x ^12345678\n## Drawing a->b b->c:go"},
      {"reshapes",
       {.update = {.nodes = {{.id = "b", .shape = NodeShape::diamond}}}},
       "f a:f b:diamond c a->b b->c:go"},
      {"turns a shape into a text, with its arrows",
       {.update = {.nodes = {{.id = "b", .shape = NodeShape::text}}}},
       "f a:f b:text c a->b b->c:go"},
      {"stores a path as a wikilink",
       {.update = {.nodes = {{.id = "c", .link = "Notes/Plan.md", .group = "g"}}}},
       "f a:f b c:[[Notes/Plan]]:g a->b b->c:go"},
      {"clears with an empty string",
       {.update = {.nodes = {{.id = "a", .frame = ""}}, .edges = {{.id = "b->c", .label = ""}}}},
       "f a b c a->b b->c"},
      {"gives an edge another end",
       {.update = {.edges = {{.id = "a->b", .to = "c"}}}},
       "f a:f b c a->b:a->c b->c:go"},
      {"retitles a frame",
       {.update = {.frames = {{.id = "f", .label = "First"}}}},
       "f:First a:f b c a->b b->c:go"},
      {"deletes a node with its arrows", {.remove = {"b"}}, "f a:f c"},
      {"deletes a frame without its members", {.remove = {"f"}}, "a b c a->b b->c:go"},
  };
  const std::string start = three_steps();
  for (const auto& row : rows) {
    CAPTURE(row.why);
    CHECK(contents_of(must(after_edit(start, row.edit))) == row.contents);
  }
}

TEST_CASE("the editor draws an edge's heads, which keep their form when it is turned") {
  const EdgeHeads heads{Arrowhead::hollow_diamond, Arrowhead::many};
  const auto heads_in = [](std::string_view bytes) {
    const Drawing drawing = must(Drawing::parse(kEditedPath, bytes));
    return GraphView(drawing.scene()).find("c->a")->heads();
  };
  const std::string drawn = must(
      after_edit(three_steps(), {.add = {.edges = {{.from = "c", .to = "a", .heads = heads}}}}));
  CHECK(contains(drawn, R"("endArrowhead": "crowfoot_many")"));
  CHECK(heads_in(drawn) == heads);
  CHECK(heads_in(must(after_edit(
            drawn, {.update = {.edges = {{.id = "c->a", .arrow = EdgeArrow::start}}}}))) ==
        EdgeHeads{Arrowhead::hollow_diamond, Arrowhead::none});
}

TEST_CASE("the editor refuses what it cannot draw") {
  const struct {
    std::string why;
    TestEdit edit;
    std::string reason;
  } rows[] = {
      {"an id in use", {.add = {.nodes = {{.id = "f"}}}}, "duplicate_id"},
      {"an empty id", {.add = {.nodes = {{.id = ""}}}}, "invalid_arguments"},
      {"x without y", {.add = {.nodes = {{.id = "d", .x = 1}}}}, "invalid_arguments"},
      {"an unknown end", {.add = {.edges = {{.from = "a", .to = "z"}}}}, "element_missing"},
      {"an edge to its own frame",
       {.add = {.edges = {{.from = "a", .to = "f"}}}},
       "invalid_arguments"},
      {"an edge as a frame",
       {.update = {.nodes = {{.id = "a", .frame = "b->c"}}}},
       "element_missing"},
      {"an edge as a node", {.update = {.nodes = {{.id = "a->b"}}}}, "element_missing"},
      {"an unknown colour",
       {.update = {.nodes = {{.id = "a", .color = "puce"}}}},
       "invalid_arguments"},
      {"a script",
       {.update = {.nodes = {{.id = "a", .link = "javascript:x"}}}},
       "invalid_arguments"},
      {"no width", {.update = {.nodes = {{.id = "a", .width = 0}}}}, "invalid_arguments"},
      {"deleting what is not there", {.remove = {"z"}}, "element_missing"},
  };
  const std::string start = three_steps();
  for (const auto& row : rows) {
    CAPTURE(row.why);
    CHECK(testing::outcome(after_edit(start, row.edit)) == row.reason);
  }
}

TEST_CASE("the editor raises the version of what it changes, and touches nothing else") {
  const struct {
    std::string why;
    TestEdit edit;
    std::string changed;
  } rows[] = {
      {"the values that it has", {.update = {.nodes = {{.id = "c", .label = "c"}}}}, ""},
      {"a colour", {.update = {.nodes = {{.id = "c", .color = "red"}}}}, "c"},
      {"a move takes the arrows along", {.update = {.nodes = {{.id = "c", .x = 500}}}}, "c b->c"},
      {"a delete tells the neighbours", {.remove = {"b->c"}}, "b c b->c"},
  };
  // With a field that only a later Excalidraw knows.
  const std::string start = replace_all(three_steps(), R"("locked")", R"("later": [1], "locked")");
  const Drawing before = must(Drawing::parse(kEditedPath, start));
  const GraphView view(before.scene());
  for (const auto& row : rows) {
    CAPTURE(row.why);
    const Drawing after = must(Drawing::parse(kEditedPath, must(after_edit(start, row.edit))));
    std::vector<std::string> changed;
    for (const Element* was : view.items()) {
      const Json& is = after.scene().find_even_deleted(was->id())->json();
      CHECK(is["later"] == Json::array({1}));
      CHECK(is["version"] == (is == was->json() ? 1 : 2));
      if (is != was->json()) changed.push_back(view.name_of(*was));
    }
    CHECK(join(changed, " ") == row.changed);
  }
}

}  // namespace
}  // namespace vc::drawing
