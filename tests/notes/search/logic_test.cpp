#include "notes/search/logic/logic.h"

#include <doctest/doctest.h>

#include "base/json.h"
#include "tests/support/results.h"

namespace vc::testing {
namespace {

Result<Json> apply_rule(std::string_view rule) {
  static const std::string_view names[] = {"a", "list", "map"};
  const Json values = must(parse_json(R"(["x/y.md", [1, 2, 3], {"k": {"n": null}, "e": ""}])"));
  VC_TRY(const notes::Logic logic, notes::Logic::compile(must(parse_json(rule))));
  return logic.apply({names, [&](std::size_t index) -> const Json& { return values[index]; }},
                     RegexBudget());
}

TEST_CASE("JSONLogic") {
  const std::pair<std::string, std::string> cases[] = {
      {R"({"var": "a"})", R"("x/y.md")"},
      {R"({"var": ["list.1"]})", "2"},
      {R"({"var": "list.length"})", "3"},
      {R"({"var": ["map.x.y", 7]})", "7"},
      {R"({"var": ["map.k.n", 7]})", "null"},
      {R"({"missing": ["a", "b", "map.e"]})", R"(["b","map.e"])"},
      {R"({"missing_some": [1, ["a", "b"]]})", "[]"},
      {R"({"missing_some": [2, ["a", "b"]]})", R"(["b"])"},
      {R"({"if": [0, "a", [], "b", "c"]})", R"("c")"},
      {R"({"if": ["0", "a"]})", R"("a")"},
      {R"({"or": [0, "", "x", 1]})", R"("x")"},
      {R"({"and": [1, [], 2]})", "[]"},
      {R"([{"==": [1, "1"]}, {"==": [0, false]}, {"==": [null, 0]}, {"==": [["a"], "a"]}])",
       "[true,true,false,true]"},
      {R"([{"===": [1, "1"]}, {"===": [1, 1.0]}, {"!==": [1, 2]}, {"!=": ["a", "a"]}])",
       "[false,true,true,false]"},
      {R"([{"!": [[]]}, {"!!": "0"}])", "[true,true]"},
      {R"([{"<": ["10", 9]}, {"<": ["10", "9"]}, {">=": ["x", 1]}, {"<=": [1, 1, 0]}])",
       "[false,true,false,false]"},
      {R"([{"+": ["1.5kg", 2]}, {"-": 2}, {"-": [5, 2]}, {"*": [2, 3]}, {"/": [1, 4]}])",
       "[3.5,-2,3,6,0.25]"},
      {R"([{"%": [7, 4]}, {"min": [3, 1]}, {"max": [3, "4"]}])", "[3,1,4]"},
      {R"({"map": [{"var": "list"}, {"*": [{"var": ""}, 2]}]})", "[2,4,6]"},
      {R"({"filter": [{"var": "list"}, {"%": [{"var": ""}, 2]}]})", "[1,3]"},
      {R"({"reduce": [{"var": "list"}, {"+": [{"var": "current"}, {"var": "accumulator"}]}, 4]})",
       "10"},
      {R"([{"all": [[], 1]}, {"none": [null, 1]}, {"some": [[0, 1], {"var": ""}]}])",
       "[false,true,true]"},
      {R"({"merge": [1, [2, [3]]]})", "[1,2,[3]]"},
      {R"([{"in": ["/y", {"var": "a"}]}, {"in": ["1", {"var": "list"}]}, {"in": [1, null]}])",
       "[true,false,false]"},
      {R"({"cat": ["a", 1, [2, 3], null, true]})", R"("a12,3true")"},
      {R"([{"substr": ["héllo", 1, 2]}, {"substr": ["hello", -3]}, {"substr": ["hello", 1, -2]}])",
       R"(["él","llo","el"])"},
      {R"([{"glob": ["*.md", {"var": "a"}]}, {"glob": ["x", "x/y"]}, {"glob": ["x?y", "x/y"]}])",
       "[true,false,false]"},
      {R"([{"glob": ["a*b*b", "ab"]}, {"glob": ["A*", "a"]}, {"glob": ["*", 1]}])",
       "[false,false,false]"},
      {R"([{"regexp": ["^x/", {"var": "a"}]}, {"regexp": ["X", "x"]}, {"regexp": ["1", 1]}])",
       "[true,false,false]"},
  };
  for (const auto& [rule, result] : cases) {
    CAPTURE(rule);
    CHECK(dump_json(must(apply_rule(rule))) == result);
  }
}

TEST_CASE("a bad rule says where it is bad, even in a branch that is never taken") {
  const std::pair<std::string, std::string> cases[] = {
      {R"({"or": [true, {"equals": [1, 1]}]})", "/or/1/equals"},
      {R"({"if": [false, {"regexp": ["(", "a"]}]})", "/if/1/regexp/0"},
      {R"({"var": "a", "in": []})", "/"},
      {R"({"and": [{"var": "a", "x": 1}]})", "/and/0"},
  };
  for (const auto& [rule, at] : cases) {
    const Result<Json> result = apply_rule(rule);
    REQUIRE(outcome(result) == "logic_invalid");
    CHECK(std::get<std::string>(*result.error().detail("at")) == at);
  }
}

TEST_CASE("a rule that builds an enormous value is stopped") {
  const std::string turns = dump_json(Json(std::vector<int>(200, 0)));
  for (const std::string step : {R"({"cat": [{"var": "accumulator"}, {"var": "accumulator"}]})",
                                 R"([{"var": "accumulator"}])"}) {
    CHECK(outcome(apply_rule(R"({"reduce": [)" + turns + "," + step + R"(, "x"]})")) ==
          "limit_exceeded");
  }
}

}  // namespace
}  // namespace vc::testing
