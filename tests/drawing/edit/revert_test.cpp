#include "drawing/edit/revert.h"

#include <doctest/doctest.h>

#include <map>

#include "base/json.h"
#include "tests/drawing/edit/edits.h"

namespace vc::drawing {
namespace {

using testing::must;

Json elements_in(std::string_view bytes) {
  return must(Drawing::parse(kEditedPath, bytes)).scene().to_json()["elements"];
}

// What an open view shows once `incoming` is on disk, in no order and without versions.
nlohmann::json merged_into_view(std::string_view open, std::string_view incoming) {
  std::map<std::string, Json> view;
  for (const std::string_view bytes : {open, incoming}) {
    for (const Json& element : elements_in(bytes)) {
      Json& held = view[element["id"].get<std::string>()];
      if (held.is_null() || held["version"] < element["version"]) held = element;
    }
  }
  nlohmann::json shown;
  for (auto& [id, element] : view) {
    for (const char* key : {"version", "versionNonce", "updated"}) element.erase(key);
    if (element["isDeleted"] == false) shown[id] = nlohmann::json::parse(element.dump());
  }
  return shown;
}

// As the plugin saves what it has only opened.
std::string saved_by_plugin(std::string_view bytes) {
  const Drawing drawing = must(Drawing::parse(kEditedPath, bytes));
  Json scene = drawing.scene().to_json();
  auto& elements = scene["elements"].get_ref<Json::array_t&>();
  std::erase_if(elements, [](const Json& element) { return element["isDeleted"] == true; });
  for (Json& element : elements) {
    element["version"] = element["version"].get<int>() + 5;
    element["hasTextLink"] = false;
    if (element["boundElements"].empty()) element["boundElements"] = nullptr;
    if (element["type"] == "text") element["width"] = element["width"].get<double>() + 0.37;
    if (element["type"] == "arrow") element["endBinding"].erase("focus");
  }
  return drawing.file().write(scene.dump(), drawing.file().lists());
}

TestEdit node_edit(NodePatch patch) {
  return {.update = {.nodes = {std::move(patch)}}};
}

TestEdit adding_d() {
  return {.add = {.nodes = {{.id = "d"}}, .edges = {{.from = "c", .to = "d"}}}};
}

TEST_CASE("an open view keeps a reverted edit, and its redo") {
  const TestEdit edits[] = {
      adding_d(),
      node_edit({.id = "b", .label = "A far longer label than before", .color = "red"}),
      node_edit({.id = "b", .label = ""}),
      node_edit({.id = "b", .shape = NodeShape::text}),
      node_edit({.id = "c", .link = "[[Plan]]", .x = 700}),
      node_edit({.id = "c", .frame = "f"}),
      node_edit({.id = "a", .frame = ""}),
      {.update = {.edges = {{.id = "b->c", .to = "a", .label = "back"}}}},
      {.remove = {"b"}},
      {.remove = {"f"}},
  };
  const std::string before = three_steps();
  for (const TestEdit& edit : edits) {
    const std::string after = must(after_edit(before, edit));
    CAPTURE(contents_of(after));
    REQUIRE(edits_elements(kEditedPath, before, after));
    const std::string undone = revert_drawing(kEditedPath, before, after, after).value();
    CHECK(merged_into_view(after, undone) == merged_into_view(before, before));
    CHECK(contents_of(undone) == contents_of(before));
    CHECK(is_same_drawing(kEditedPath, before, undone));
    CHECK_FALSE(is_same_drawing(kEditedPath, before, after));
    CHECK(revert_drawing(kEditedPath, before, after, undone) == undone);

    const std::string redone = revert_drawing(kEditedPath, after, undone, undone).value();
    CHECK(merged_into_view(undone, redone) == merged_into_view(after, after));

    const std::string saved = saved_by_plugin(after);
    const std::string late = revert_drawing(kEditedPath, before, after, saved).value();
    CHECK(contents_of(late) == contents_of(before));
    CHECK(merged_into_view(saved, late) == merged_into_view(late, late));
  }
}

TEST_CASE("reverting an edit keeps later work, or gives up") {
  const struct {
    std::string why;
    TestEdit edit, later;
    std::string contents;
  } rows[] = {
      {"another node", node_edit({.id = "b", .color = "red"}), node_edit({.id = "c", .label = "C"}),
       "f a:f b c:C a->b b->c:go"},
      {"another field", node_edit({.id = "b", .color = "red"}), node_edit({.id = "b", .x = 600}),
       "f a:f b c a->b b->c:go"},
      {"a label in a node that has moved", node_edit({.id = "c", .label = "C"}),
       node_edit({.id = "c", .x = 600}), "f a:f b c a->b b->c:go"},
      {"a later arrow on a node that goes back", node_edit({.id = "c", .x = 900}), adding_d(),
       "f a:f b c a->b b->c:go d c->d"},
      {"an arrow returns to a node that has moved",
       {.remove = {"c"}},
       node_edit({.id = "b", .x = 600}),
       "f a:f b c a->b b->c:go"},
      {"an added arrow that only followed its node", adding_d(), node_edit({.id = "c", .x = 600}),
       "f a:f b c a->b b->c:go"},
      {"the same field", node_edit({.id = "b", .color = "red"}),
       node_edit({.id = "b", .color = "blue"}), "conflict"},
      {"the same label", node_edit({.id = "b", .label = "1"}), node_edit({.id = "b", .label = "2"}),
       "conflict"},
      {"moved again", node_edit({.id = "c", .x = 600}), node_edit({.id = "c", .y = 900}),
       "conflict"},
      {"changed, then deleted",
       node_edit({.id = "c", .color = "red"}),
       {.remove = {"c"}},
       "conflict"},
      {"added, then reworded", adding_d(), node_edit({.id = "d", .label = "D"}), "conflict"},
      {"added, then built on",
       adding_d(),
       {.add = {.edges = {{.from = "d", .to = "a"}}}},
       "conflict"},
      {"an arrow whose node has gone", {.remove = {"b->c"}}, {.remove = {"c"}}, "conflict"},
  };
  const std::string before = three_steps();
  for (const auto& row : rows) {
    CAPTURE(row.why);
    const std::string after = must(after_edit(before, row.edit));
    const auto undone =
        revert_drawing(kEditedPath, before, after, must(after_edit(after, row.later)));
    CHECK((undone ? contents_of(*undone) : "conflict") == row.contents);
    if (!undone) continue;
    const Drawing drawing = must(Drawing::parse(kEditedPath, *undone));
    for (const Element* arrow : drawing.scene().live()) {
      if (!arrow->is_arrow()) continue;
      const std::vector<Point> points = arrow->path().points;
      CHECK(drawing.scene()
                .target_of(*arrow, ArrowEnd::start)
                ->box()
                .grown(10)
                .holds(points.front()));
      CHECK(drawing.scene().target_of(*arrow, ArrowEnd::end)->box().grown(10).holds(points.back()));
    }
  }
}

TEST_CASE("only a change of elements needs reverting by element") {
  const std::string linked =
      must(after_edit(three_steps(), node_edit({.id = "c", .link = "[[Old]]"})));
  CHECK_FALSE(edits_elements(kEditedPath, linked, replace_all(linked, ": [[Old]]", ": [[New]]")));
  CHECK_FALSE(edits_elements(kEditedPath, linked, replace_all(linked, "---\n\n", "---\nBack\n\n")));
  CHECK_FALSE(edits_elements("Note.md", "About excalidraw\n", "About excalidraw files\n"));
}

}  // namespace
}  // namespace vc::drawing
