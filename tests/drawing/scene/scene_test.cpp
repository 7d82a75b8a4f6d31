#include "drawing/scene/scene.h"

#include <algorithm>

#include "drawing/model/palette.h"
#include "drawing/scene/fractional_index.h"
#include "drawing/scene/paint_order.h"
#include "tests/support/random.h"
#include "tests/support/results.h"

namespace vc::drawing {

using testing::must;

TEST_CASE("fractional indices fall between their bounds") {
  using Keys = std::vector<std::string>;
  CHECK(indices_between("", "", 2) == Keys{"a0", "a1"});
  CHECK(indices_between("az", "", 1) == Keys{"b00"});
  CHECK(indices_between("", "a0", 1) == Keys{"Zz"});
  CHECK(indices_between("a0", "a1", 1) == Keys{"a0V"});
  CHECK(indices_between("a0", "a1", 5000).back().size() < 8);

  testing::Random random(2);
  Keys keys;
  for (int round = 0; round < 1500; ++round) {
    const std::size_t at = random.below(keys.size() + 1);
    const Keys added = indices_between(at > 0 ? keys[at - 1] : "", at < keys.size() ? keys[at] : "",
                                       1 + random.below(3));
    keys.insert(keys.begin() + static_cast<std::ptrdiff_t>(at), added.begin(), added.end());
  }
  CHECK(std::ranges::all_of(keys, is_valid_index));
  CHECK(std::ranges::adjacent_find(keys, std::greater_equal()) == keys.end());
}

TEST_CASE("new elements go where Excalidraw expects them, and no other changes") {
  Scene scene = must(Scene::parse(R"({"type":"excalidraw","elements":[
    {"id":"member","type":"rectangle","index":"a0","groupIds":["g"]},
    {"id":"frame","type":"frame","index":"a1"},
    {"id":"last","type":"rectangle","index":"a2"}]})"));
  const auto add = [&](const char* name, ElementType type) -> Element& {
    Element& element = scene.create(name, type);
    element.set(field::kName, name);
    return element;
  };
  add("free", ElementType::ellipse);
  add("child", ElementType::ellipse).set(field::kFrameId, "frame");
  add("grouped", ElementType::ellipse).set_groups({"g"});
  add("label", ElementType::text).set(field::kContainerId, "member");
  scene.seal();
  std::string order;
  for (const Element* element : scene.all()) {
    order.append(element->has(field::kName) ? element->get(field::kName) : element->id())
        .append(" ");
  }
  CHECK(order == "member label grouped child frame last free ");
  CHECK(misindexed_elements(scene).empty());
  CHECK_FALSE(scene.find("frame")->has(field::kVersion));
}

TEST_CASE("a change that is taken back leaves an element as it was") {
  const std::string json =
      R"({"type":"excalidraw","elements":[{"id":"a","x":0.123456789,"text":"\ud83d!","odd":[1]}]})";
  Scene scene = must(Scene::parse(json));
  scene.find("a")->move_by({8, 0});
  CHECK(scene.is_changed());
  scene = must(Scene::parse(json));
  scene.find("a")->set(field::kId, "b");
  scene.all()[0]->set(field::kId, "a");
  CHECK_FALSE(scene.is_changed());
  scene.seal();
  CHECK(scene.dump("") == json);
}

TEST_CASE("text stays readable on any colour") {
  CHECK(swatch_of("#102030", "#ffffff")->label == "#ffffff");
  CHECK(swatch_of("#FFFF00", "#ffffff")->label == "#1e1e1e");
  CHECK(swatch_of("#ffff00", "#ffffff")->text == "#666600");
  CHECK(swatch_of("", "#000000")->text == "#ffffff");
  CHECK_FALSE(swatch_of("#12345", "#ffffff"));
}

}  // namespace vc::drawing
