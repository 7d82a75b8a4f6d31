#include "base/json_tree.h"

#include <doctest/doctest.h>

namespace vc {
namespace {

TEST_CASE("a JSON tree knows the bytes of each value") {
  const std::string json =
      "\xEF\xBB\xBF"
      R"( {"a": [1, -2.5e3, {"x": "]"}], "\u0062": "q\n\ud83d\ude00z", "c": false, "c": true} )";
  const JsonNode root = JsonNode::read(json, 2);
  REQUIRE(root["a"].children().size() == 3);
  CHECK(root["a"].children()[1].source() == "-2.5e3");
  CHECK(root["a"].children()[2].source() == R"({"x": "]"})");
  CHECK(root["a"].children()[2].children().empty());
  CHECK(root["c"].is_true());
  CHECK(root["d"]["e"].range().empty());
  const JsonString value = root["b"].string();
  CHECK(value.text() == "q\n😀z");
  CHECK(value.source({2, 6}).of(json) == R"(\ud83d\ude00)");
  CHECK(root["b"].key().text() == "b");
}

TEST_CASE("nesting past the depth asked for takes no stack") {
  CHECK(JsonNode::read(std::string(1'000'000, '['), 3).is_list());
}

TEST_CASE("strings are escaped as JavaScript escapes them") {
  CHECK(json_escaped("\"\\/\n\x01é") == R"(\"\\/\n\u0001é)");
}

}  // namespace
}  // namespace vc
