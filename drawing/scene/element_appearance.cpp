// The fields with some structure that say how an element looks.

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/json.h"
#include "drawing/scene/element.h"

namespace vc::drawing {
namespace {

// Any other name gives the plain head. Later versions say "cardinality" for "crowfoot".
constexpr Named<Arrowhead> kArrowheads[] = {{"arrow", Arrowhead::arrow},
                                            {"", Arrowhead::none},
                                            {"bar", Arrowhead::bar},
                                            {"circle", Arrowhead::circle},
                                            {"dot", Arrowhead::circle},
                                            {"circle_outline", Arrowhead::hollow_circle},
                                            {"triangle", Arrowhead::triangle},
                                            {"triangle_outline", Arrowhead::hollow_triangle},
                                            {"diamond", Arrowhead::diamond},
                                            {"diamond_outline", Arrowhead::hollow_diamond},
                                            {"crowfoot_one", Arrowhead::one},
                                            {"cardinality_one", Arrowhead::one},
                                            {"crowfoot_many", Arrowhead::many},
                                            {"cardinality_many", Arrowhead::many},
                                            {"crowfoot_one_or_many", Arrowhead::one_or_many},
                                            {"cardinality_one_or_many", Arrowhead::one_or_many},
                                            {"cardinality_exactly_one", Arrowhead::exactly_one},
                                            {"cardinality_zero_or_one", Arrowhead::zero_or_one},
                                            {"cardinality_zero_or_many", Arrowhead::zero_or_many}};
constexpr TextField kStartHead{{"startArrowhead"}, true};
constexpr TextField kEndHead{{"endArrowhead"}, true};

}  // namespace

EdgeHeads Element::heads() const {
  return {value_in(kArrowheads, get(kStartHead)),
          mentions(kEndHead) ? value_in(kArrowheads, get(kEndHead)) : Arrowhead::arrow};
}

void Element::set_heads(EdgeHeads wanted) {
  const EdgeHeads now = heads();
  for (const TextField& head : {kStartHead, kEndHead}) {
    if (!mentions(head)) set(head, "arrow");
  }
  if (wanted.start != now.start || now.start == Arrowhead::none) {
    set(kStartHead, name_in(kArrowheads, wanted.start));
  }
  if (wanted.end != now.end) set(kEndHead, name_in(kArrowheads, wanted.end));
}

std::optional<double> Element::largest_corner_radius() const {
  constexpr double kUnlimited = std::numeric_limits<double>::max();
  const Json& roundness = member(*json_, "roundness");
  if (number_member(roundness, "type") == 3)
    return std::max(0.0, number_member(roundness, "value", 32));
  if (roundness.is_object() || string_member(*json_, "strokeSharpness") == "round")
    return kUnlimited;
  return std::nullopt;
}

void Element::set_roundness(int type) {
  erase({"strokeSharpness"});
  set_json("roundness", type == 0 ? Json() : Json::object({{"type", type}}));
}

std::uint32_t Element::seed() const {
  // As JavaScript makes 32 bits of a number.
  const double whole = std::fmod(number_member(*json_, "seed", 1), 0x1p32);
  const auto bits = static_cast<std::uint32_t>(static_cast<std::int64_t>(whole));
  return bits == 0 ? 1 : bits;
}

std::vector<double> Element::pressures() const {
  std::vector<double> all;
  if (bool_member(*json_, "simulatePressure")) return all;
  for (const Json& pressure : array_member(*json_, "pressures")) {
    all.push_back(pressure.is_number() ? std::clamp(pressure.get<double>(), -kLargestNumber, 1.0)
                                       : 0.5);
  }
  return all;
}

Point Element::flip() const {
  const Json& scale = array_member(*json_, "scale");
  const auto sign = [](const Json& factor) {
    return factor.is_number() && factor < 0 ? -1.0 : 1.0;
  };
  return scale.size() == 2 ? Point{sign(scale[0]), sign(scale[1])} : Point{1, 1};
}

Box Element::crop() const {
  const auto pixels = [&](std::string_view key) {
    return std::clamp(number_member(member(*json_, "crop"), key), -kLargestNumber, kLargestNumber);
  };
  const Size whole{pixels("naturalWidth"), pixels("naturalHeight")};
  const Size part{pixels("width"), pixels("height")};
  if (std::min({whole.width, whole.height, part.width, part.height}) < 1) return {0, 0, 1, 1};
  return {pixels("x") / whole.width, pixels("y") / whole.height, part.width / whole.width,
          part.height / whole.height};
}

void Element::uncrop() {
  set_json("crop", Json());
}

std::string_view Element::frame_title() const {
  return string_member(*json_, field::kName.key,
                       get(field::kTypeName) == "magicframe" ? "AI Frame" : "Frame");
}

}  // namespace vc::drawing
