// The fields with some structure that say how an element looks.

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/json.h"
#include "drawing/scene/element.h"
#include "drawing/scene/tags.h"

namespace vc::drawing {
namespace {

// Any other name gives the plain head. Later versions say "cardinality" for "crowfoot".
constexpr Named<Arrowhead> kOtherHeadNames[] = {
    {"arrow", Arrowhead::arrow},
    {"", Arrowhead::none},
    {"dot", Arrowhead::circle},
    {"cardinality_one", Arrowhead::one},
    {"cardinality_many", Arrowhead::many},
    {"cardinality_one_or_many", Arrowhead::one_or_many}};
constexpr TextField kStartHead{{"startArrowhead"}, true};
constexpr TextField kEndHead{{"endArrowhead"}, true};

Arrowhead stored_head(std::string_view name) {
  const Arrowhead head = value_in(kArrowheadNames, name);
  return head == Arrowhead::arrow || head == Arrowhead::none ? value_in(kOtherHeadNames, name)
                                                             : head;
}

std::string_view stored_name(Arrowhead head) {
  return head == Arrowhead::none ? "" : name_in(kArrowheadNames, head);
}

// Excalidraw 0.18 would draw its later heads as plain arrows. These four still differ.
Arrowhead drawable_head(Arrowhead head) {
  if (head == Arrowhead::exactly_one) return Arrowhead::one;
  if (head == Arrowhead::zero_or_one) return Arrowhead::hollow_circle;
  return head == Arrowhead::zero_or_many ? Arrowhead::many : head;
}

}  // namespace

EdgeHeads Element::drawn_heads() const {
  return {stored_head(get(kStartHead)),
          mentions(kEndHead) ? stored_head(get(kEndHead)) : Arrowhead::arrow};
}

EdgeHeads Element::heads() const {
  const EdgeHeads drawn = drawn_heads();
  const std::string_view asked = tag(tags::kHeads);
  const std::size_t comma = asked.find(',');
  if (comma == std::string_view::npos) return drawn;
  const auto if_still = [](std::string_view name, Arrowhead now) {
    const Arrowhead head = stored_head(name);
    return drawable_head(head) == now ? head : now;
  };
  return {if_still(asked.substr(0, comma), drawn.start),
          if_still(asked.substr(comma + 1), drawn.end)};
}

void Element::set_heads(EdgeHeads wanted) {
  const EdgeHeads now = heads();
  for (const TextField& head : {kStartHead, kEndHead}) {
    if (!mentions(head)) set(head, "arrow");
  }
  if (wanted.start != now.start || now.start == Arrowhead::none) {
    set(kStartHead, stored_name(drawable_head(wanted.start)));
  }
  if (wanted.end != now.end) set(kEndHead, stored_name(drawable_head(wanted.end)));
  std::string asked(stored_name(wanted.start));
  asked.append(",").append(stored_name(wanted.end));
  set_tag(tags::kHeads, drawn_heads() == wanted ? "" : asked);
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

void Element::set_roundness(int type, int radius) {
  erase({"strokeSharpness"});
  Json roundness = type == 0 ? Json() : Json::object({{"type", type}});
  if (radius > 0) roundness["value"] = radius;
  set_json("roundness", std::move(roundness));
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
