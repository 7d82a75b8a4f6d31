#include <doctest/doctest.h>

#include "src/tools/core/tool.h"
#include "tests/support/results.h"

namespace vc {
namespace {

using testing::must;

enum class Pace : std::uint8_t { slow, fast };

struct Stop {
  std::string name;
  std::optional<double> height;
};

struct TripArgs {
  std::vector<Stop> stops;
  Pace pace = Pace::fast;
  std::size_t days = 2;
  bool camping = false;
  std::optional<Json> extra;
};

const tools::Params<TripArgs>& trip_params() {
  static const tools::Params<TripArgs> kParams = {
      tools::required("stops", &TripArgs::stops, "In order.",
                      {tools::required("name", &Stop::name, "").min_size(1),
                       tools::optional("height", &Stop::height, "")})
          .min_size(1),
      tools::optional("pace", &TripArgs::pace, "", {{"slow", Pace::slow}, {"fast", Pace::fast}}),
      tools::optional("days", &TripArgs::days, "").range(1, 20),
      tools::optional("camping", &TripArgs::camping, ""),
      tools::optional("extra", &TripArgs::extra, "")};
  return kParams;
}

Result<Json> checked_trip(std::string_view arguments) {
  return tools::check_arguments(trip_params().bound().schema, must(parse_json(arguments)));
}

TEST_CASE("the schema comes from the declaration, and the defaults from the struct") {
  CHECK(tools::to_json_schema(trip_params().bound().schema) ==
        must(parse_json(R"({"type": "object", "properties": {
    "stops": {"type": "array", "description": "In order.", "minItems": 1, "items": {
      "type": "object",
      "properties": {"name": {"type": "string", "minLength": 1}, "height": {"type": "number"}},
      "required": ["name"]}},
    "pace": {"type": "string", "enum": ["slow", "fast"], "default": "fast"},
    "days": {"type": "integer", "default": 2, "minimum": 1, "maximum": 20},
    "camping": {"type": "boolean", "default": false},
    "extra": {"type": ["string", "number", "boolean", "array", "object", "null"], "items": {}}},
    "required": ["stops"]})")));
}

TEST_CASE("arguments reach the struct, also when a client sends them as JSON text") {
  TripArgs trip;
  trip_params().bound().read(
      &trip, must(checked_trip(R"({"stops": "[{\"name\": \"Hut\", \"height\": 1.5, \"other\": 1}]",
    "pace": "slow", "days": "3.0", "camping": null, "extra": "[1]"})")));
  REQUIRE(trip.stops.size() == 1);
  CHECK(trip.stops[0].name == "Hut");
  CHECK(trip.stops[0].height == 1.5);
  CHECK(trip.pace == Pace::slow);
  CHECK(trip.days == 3);
  CHECK_FALSE(trip.camping);
  CHECK(dump_json(trip.extra.value()) == R"("[1]")");
}

TEST_CASE("a wrong argument is named, with what is wrong") {
  const struct {
    std::string arguments, message;
  } cases[] = {
      {"{}", "Argument `stops` is missing."},
      {"[]", "Argument `arguments` must be of type object, not array."},
      {R"({"stops": []})", "Argument `stops` must have at least 1 item."},
      {R"({"stops": [{"name": 1}]})",
       "Argument `stops[0].name` must be of type string, not number."},
      {R"({"stops": [{"name": ""}]})", "Argument `stops[0].name` must have at least 1 character."},
      {R"({"stops": [{"name": "a"}], "days": 1.5})",
       "Argument `days` must be of type integer, not number."},
      {R"({"stops": [{"name": "a"}], "days": 21})", "Argument `days` must be at most 20."},
      {R"({"stops": [{"name": "a"}], "pace": "run"})",
       R"(Argument `pace` must be one of slow, fast, not "run".)"},
      {R"({"stop": []})", R"(There is no argument "stop". Did you mean: "stops"?)"},
  };
  for (const auto& row : cases) {
    CAPTURE(row.arguments);
    const auto checked = checked_trip(row.arguments);
    REQUIRE(testing::outcome(checked) == "invalid_arguments");
    CHECK(checked.error().message == row.message);
  }
}

}  // namespace
}  // namespace vc
