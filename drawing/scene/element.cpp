#include "drawing/scene/element.h"

#include <algorithm>
#include <cmath>

#include "base/hash.h"
#include "base/json.h"

namespace vc::drawing {
namespace {

constexpr std::string_view kTagsKey = "vaultcarver";
// Tags of a later version are ignored rather than misread.
constexpr int kTagsVersion = 1;
// Room for every field, since a growing JSON object copies all of its members.
constexpr std::size_t kUsualFields = 40;

// From 1 to 2^31 - 1, as seeds and nonces are.
std::int64_t random_looking(std::string_view source) {
  return 1 +
         static_cast<std::int64_t>((stable_hash(source) * 0x9e3779b97f4a7c15 >> 32) % 0x7FFFFFFF);
}

Json new_element_json(std::string_view id, std::string_view type) {
  static const Json kCommon = Json::parse(R"({"x":0,"y":0,"width":0,"height":0,"angle":0,
    "strokeColor":"#1e1e1e","backgroundColor":"transparent","fillStyle":"solid","strokeWidth":2,
    "strokeStyle":"solid","roughness":1,"opacity":100,"groupIds":[],"frameId":null,"index":null,
    "roundness":null,"seed":1,"version":1,"versionNonce":0,"isDeleted":false,"boundElements":[],
    "updated":1,"link":null,"locked":false})");
  static const Json kByType = Json::parse(R"({
    "text":{"text":"","fontSize":20,"fontFamily":5,"textAlign":"center","verticalAlign":"middle",
      "containerId":null,"originalText":"","rawText":"","autoResize":true,"lineHeight":1.25},
    "arrow":{"points":[],"lastCommittedPoint":null,"startBinding":null,"endBinding":null,
      "startArrowhead":null,"endArrowhead":"arrow","elbowed":false},
    "image":{"fileId":null,"status":"saved","scale":[1,1],"crop":null},
    "frame":{"name":null}})");
  Json element = Json::object();
  element.get_ref<Json::object_t&>().reserve(kUsualFields);
  append_member(element, "id", id);
  append_member(element, "type", type);
  for (const Json* fields : {&kCommon, &member(kByType, type)}) {
    for (const auto& field : fields->items()) append_member(element, field.key(), field.value());
  }
  element["seed"] = random_looking(id);
  return element;
}

// Equal whatever the order of the members.
bool same_fields(const Json& left, const Json& right) {
  if (!left.is_object() || !right.is_object()) return left == right;
  if (left.size() != right.size()) return false;
  return left == right ||
         std::ranges::all_of(left.get_ref<const Json::object_t&>(), [&](const auto& field) {
           return same_fields(field.second, member(right, field.first));
         });
}

std::vector<Point> absolute_points(const Json& element) {
  const Point origin{number_member(element, "x"), number_member(element, "y")};
  std::vector<Point> points;
  for (const Json& pair : array_member(element, "points")) {
    if (!pair.is_array() || pair.size() < 2 || !pair[0].is_number() || !pair[1].is_number())
      continue;
    points.push_back(origin + Point{pair[0].get<double>(), pair[1].get<double>()});
  }
  return points;
}

}  // namespace

std::string_view binding_key(ArrowEnd end) {
  return end == ArrowEnd::start ? "startBinding" : "endBinding";
}

Json rounded_number(double value, double steps) {
  const double rounded = std::round(value * steps) / steps;
  if (std::abs(rounded) < 1e15 && rounded == std::floor(rounded)) {
    return static_cast<std::int64_t>(rounded);
  }
  return rounded;
}

Element::Element(Json&& stored) : json_(std::make_unique<Json>(std::move(stored))) {}

Element::Element(std::string_view id, std::string_view type)
    : json_(std::make_unique<Json>(new_element_json(id, type))), is_new_(true) {}

Element::~Element() = default;

bool Element::is_shape() const {
  const std::string_view kind = type();
  return kind == "rectangle" || kind == "ellipse" || kind == "diamond";
}

bool Element::has_points() const {
  const std::string_view kind = type();
  return kind == "arrow" || kind == "line" || kind == "freedraw" || kind == "draw";
}

bool Element::mentions(std::string_view key) const {
  return json_->contains(std::string(key));
}

bool Element::has(std::string_view key) const {
  return !member(*json_, key).is_null();
}

bool Element::has_number(std::string_view key) const {
  return member(*json_, key).is_number();
}

std::string_view Element::text(std::string_view key, std::string_view fallback) const {
  return string_member(*json_, key, fallback);
}

std::string_view Element::nested_text(std::string_view key, std::string_view inner_key) const {
  return string_member(member(*json_, key), inner_key);
}

double Element::number(std::string_view key, double fallback) const {
  return number_member(*json_, key, fallback);
}

bool Element::flag(std::string_view key, bool fallback) const {
  return bool_member(*json_, key, fallback);
}

Json& Element::edit() {
  if (!is_new_ && !original_) original_ = std::make_unique<Json>(*json_);
  return *json_;
}

void Element::set(std::string_view key, Json value) {
  if (member(*json_, key) != value) edit()[std::string(key)] = std::move(value);
}

void Element::set_text(std::string_view key, std::string_view value) {
  set(key, value);
}

void Element::set_text_or_null(std::string_view key, std::string_view value) {
  set(key, value.empty() ? Json() : Json(value));
}

void Element::set_number(std::string_view key, double value) {
  if (!has_number(key) || std::abs(number(key) - value) > 1e-6) set(key, rounded_number(value));
}

void Element::set_flag(std::string_view key, bool value) {
  set(key, value);
}

void Element::erase(std::string_view key) {
  if (mentions(key)) edit().erase(std::string(key));
}

Box Element::box() const {
  if (has_points()) {
    if (const auto points = absolute_points(*json_); !points.empty()) return bounds_of(points);
  }
  const Box stored{number("x"), number("y"), number("width"), number("height")};
  if (stored.width >= 0 && stored.height >= 0) return stored;
  return Box::spanning(stored.corner(), {stored.right(), stored.bottom()});
}

Figure Element::figure() const {
  const std::string_view kind = type();
  const Form form = kind == "ellipse"   ? Form::ellipse
                    : kind == "diamond" ? Form::diamond
                                        : Form::rectangle;
  return {box(), form, number("angle")};
}

void Element::set_box(const Box& box) {
  set_number("x", box.x);
  set_number("y", box.y);
  set_number("width", box.width);
  set_number("height", box.height);
}

void Element::move_by(Point offset) {
  for (const auto& [key, step] : {std::pair{"x", offset.x}, std::pair{"y", offset.y}}) {
    if (std::abs(step) < 1e-6) continue;
    // What a person drew keeps its fractions, so that things that move together stay together.
    const double moved = number(key) + step;
    Json rounded = rounded_number(moved);
    set(key, std::abs(rounded.get<double>() - moved) < 1e-6 ? std::move(rounded) : Json(moved));
  }
}

void Element::set_roundness(int type) {
  erase("strokeSharpness");
  set("roundness", type == 0 ? Json() : Json::object({{"type", type}}));
}

ArrowPath Element::path() const {
  ArrowPath path{absolute_points(*json_)};
  if (flag("elbowed")) {
    path.style = PathStyle::elbow;
  } else if (has("roundness") || text("strokeSharpness") == "round") {
    path.style = PathStyle::rounded;
  }
  if (const double angle = number("angle"); angle != 0 && !path.points.empty()) {
    const Point centre = bounds_of(path.traced()).centre();
    for (Point& point : path.points) point = rotated(point, centre, angle);
  }
  return path;
}

void Element::set_path(const ArrowPath& path) {
  const Point origin = path.points.front();
  const Box extent = bounds_of(path.points);
  set_box({origin.x, origin.y, extent.width, extent.height});
  set_number("angle", 0);
  Json points = Json::array();
  for (const Point point : path.points) {
    points.push_back({rounded_number(point.x - origin.x), rounded_number(point.y - origin.y)});
  }
  set("points", std::move(points));
  set_roundness(path.style == PathStyle::rounded ? 2 : 0);
  const bool elbow = path.style == PathStyle::elbow;
  if (elbow != flag("elbowed")) set_flag("elbowed", elbow);
  for (const char* key : {"fixedSegments", "startIsSpecial", "endIsSpecial"}) {
    if (!elbow) {
      erase(key);
    } else if (has(key) || !mentions(key)) {
      edit()[key] = nullptr;
    }
  }
}

std::string_view Element::bound_to(ArrowEnd end) const {
  return nested_text(binding_key(end), "elementId");
}

bool Element::has_fixed_point(ArrowEnd end) const {
  return member(member(*json_, binding_key(end)), "fixedPoint").is_array();
}

void Element::set_binding(ArrowEnd end, const std::optional<Binding>& binding) {
  if (!binding) return set(binding_key(end), Json());
  // Excalidraw avoids the exact middle, where it could not tell which side is meant.
  const auto fraction = [](double value) {
    return rounded_number(std::abs(value - 0.5) < 1e-4 ? 0.5001 : value, 1e4);
  };
  Json fields = Json::object();
  fields.get_ref<Json::object_t&>().reserve(5);
  append_member(fields, "elementId", binding->element_id);
  append_member(fields, "focus", rounded_number(binding->focus, 1e4));
  append_member(fields, "gap", rounded_number(binding->gap));
  append_member(fields, "fixedPoint",
                Json::array({fraction(binding->fixed_point.x), fraction(binding->fixed_point.y)}));
  append_member(fields, "mode", "orbit");
  set(binding_key(end), std::move(fields));
}

void Element::retarget(ArrowEnd end, std::string_view id) {
  if (bound_to(end) != id) edit()[std::string(binding_key(end))]["elementId"] = id;
}

std::vector<BoundElement> Element::bound_elements() const {
  std::vector<BoundElement> bound;
  // Excalidraw prefers the old field where both are present.
  for (const Json& id : array_member(*json_, "boundElementIds")) {
    if (id.is_string()) bound.push_back({id.get<std::string>(), "arrow"});
  }
  if (has("boundElementIds")) return bound;
  for (const Json& item : array_member(*json_, "boundElements")) {
    bound.push_back(
        {std::string(string_member(item, "id")), std::string(string_member(item, "type"))});
  }
  return bound;
}

bool Element::lists(std::string_view id) const {
  if (has("boundElementIds")) {
    const Json& ids = array_member(*json_, "boundElementIds");
    return std::find(ids.begin(), ids.end(), Json(id)) != ids.end();
  }
  const Json& items = array_member(*json_, "boundElements");
  return std::any_of(items.begin(), items.end(),
                     [&](const Json& item) { return string_member(item, "id") == id; });
}

void Element::set_bound_elements(const std::vector<BoundElement>& bound) {
  if (bound == bound_elements()) return;
  Json items = Json::array();
  for (const auto& [id, type] : bound) items.push_back(Json::object({{"id", id}, {"type", type}}));
  erase("boundElementIds");
  set("boundElements", std::move(items));
}

void Element::list(std::string_view id, std::string_view type) {
  if (lists(id)) return;
  if (has("boundElementIds") || !member(*json_, "boundElements").is_array()) {
    std::vector<BoundElement> bound = bound_elements();
    bound.push_back({std::string(id), std::string(type)});
    return set_bound_elements(bound);
  }
  edit()["boundElements"].push_back(Json::object({{"id", id}, {"type", type}}));
}

void Element::unlist(std::string_view id) {
  std::vector<BoundElement> bound = bound_elements();
  std::erase_if(bound, [&](const BoundElement& item) { return item.id == id; });
  set_bound_elements(bound);
}

std::vector<std::string> Element::groups() const {
  std::vector<std::string> groups;
  for (const Json& group : array_member(*json_, "groupIds")) {
    if (group.is_string()) groups.push_back(group.get<std::string>());
  }
  return groups;
}

void Element::set_groups(const std::vector<std::string>& groups) {
  if (groups != this->groups()) set("groupIds", groups);
}

std::string Element::outer_group() const {
  const std::vector<std::string> all = groups();
  return all.empty() ? "" : all.back();
}

std::string_view Element::tag(std::string_view key) const {
  const Json& tags = member(member(*json_, "customData"), kTagsKey);
  return number_member(tags, "version") == kTagsVersion ? string_member(tags, key) : "";
}

void Element::set_tag(std::string_view key, std::string_view value) {
  if (tag(key) == value) return;
  Json owned = value;  // `value` may point into this element
  Json& custom = edit()["customData"];
  if (!custom.is_object()) custom = Json::object();
  Json& tags = custom[std::string(kTagsKey)];
  if (number_member(tags, "version") != kTagsVersion) {
    tags = Json::object({{"version", kTagsVersion}});
  }
  if (value.empty()) {
    tags.erase(std::string(key));
  } else {
    tags[std::string(key)] = std::move(owned);
  }
}

void Element::renew(std::string_view type) {
  Json fresh = new_element_json(id(), type);
  for (const char* key : {"index", "version", "versionNonce", "updated"}) {
    if (has(key)) fresh[key] = member(*json_, key);
  }
  edit() = std::move(fresh);
}

void Element::convert(std::string_view type) {
  const Json old = *json_;
  renew(type);
  for (const char* key :
       {"x", "y", "width", "height", "angle", "seed", "opacity", "locked", "link", "frameId",
        "groupIds", "boundElements", "boundElementIds", "customData"}) {
    set(key, member(old, key).is_null() ? member(*json_, key) : member(old, key));
  }
}

void Element::restore(Json&& fields) {
  for (const char* key : {"version", "versionNonce", "updated"}) {
    if (has(key)) fields[key] = member(*json_, key);
  }
  edit() = std::move(fields);
}

void Element::outdate(const Element& other) {
  set_number("version", std::max(number("version", 1), other.number("version", 1)));
}

bool Element::is_changed() const {
  return is_new_ || (original_ && !same_fields(*original_, *json_));
}

bool Element::is_regrouped() const {
  return original_ && (string_member(*original_, "frameId") != text("frameId") ||
                       array_member(*original_, "groupIds") != array_member(*json_, "groupIds"));
}

void Element::stamp(double updated) {
  if (is_changed()) {
    set_number("version", is_new_ ? 1 : number("version", 1) + 1);
    set_number("updated", updated);
    set("versionNonce", random_looking(dump_json(*json_)));
  } else if (original_) {
    json_ = std::move(original_);  // with its members in their old order
  }
  original_.reset();
  is_new_ = false;
}

}  // namespace vc::drawing
