#include "base/json.h"

#include <doctest/doctest.h>

#include "base/limits.h"
#include "tests/support/results.h"

namespace vc {
namespace {

using testing::must;
using testing::outcome;

TEST_CASE("JSON keeps its order, and the last of repeated keys") {
  CHECK(dump_json(must(parse_json("\xEF\xBB\xBF"
                                  R"({"b":[1,{"c":null}],"a":1,"a":2.5,"d":{}})"))) ==
        R"({"b":[1,{"c":null}],"a":2.5,"d":{}})");
  std::string wide = "{";
  for (int i = 0; i < 200; ++i)
    wide += "\"k" + std::to_string(i % 100) + "\":" + std::to_string(i) + ",";
  wide.back() = '}';
  const Json parsed = must(parse_json(wide));
  CHECK(parsed.size() == 100);
  CHECK(number_member(parsed, "k3") == 103);
}

TEST_CASE("bad JSON says where, without quoting it") {
  const std::string message = parse_json("{\n\"a\": \"secret").error().message;
  CHECK(message.find("line 2") != std::string::npos);
  CHECK(message.find("secret") == std::string::npos);
  CHECK(outcome(parse_json("", Errc::drawing_invalid)) == "drawing_invalid");
}

TEST_CASE("JSON nests up to the limit") {
  const auto nested = [](std::size_t depth) {
    return std::string(depth, '[') + std::string(depth, ']');
  };
  CHECK(outcome(parse_json(nested(limits::kJsonDepth))) == "ok");
  CHECK(outcome(parse_json(nested(limits::kJsonDepth + 1))) == "limit_exceeded");
}

TEST_CASE("invalid UTF-8 is written as U+FFFD") {
  CHECK(dump_json("a\xFF") == "\"a\uFFFD\"");
}

}  // namespace
}  // namespace vc
