#include "drawing/scene/element.h"

#include <algorithm>
#include <cmath>

#include "base/hash.h"
#include "base/json.h"
#include "drawing/scene/tags.h"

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

Json new_element_json(std::string_view id, ElementType kind) {
  const std::string_view type = name_in(kElementTypes, kind);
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
    "line":{"points":[],"lastCommittedPoint":null,"startBinding":null,"endBinding":null,
      "startArrowhead":null,"endArrowhead":null},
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

Element::Element(std::string_view id, ElementType type)
    : json_(std::make_unique<Json>(new_element_json(id, type))), is_new_(true) {}

Element::~Element() = default;

bool Element::is_box() const {
  return get(field::kTypeName) == "rectangle" && tag(tags::kShape) == tags::kBoxShape;
}

bool Element::is_shape() const {
  const ElementType kind = type();
  return (kind == ElementType::rectangle && !is_box()) || kind == ElementType::ellipse ||
         kind == ElementType::diamond;
}

bool Element::is_linear() const {
  const ElementType kind = type();
  return kind == ElementType::arrow || kind == ElementType::line;
}

bool Element::mentions(const Field& which) const {
  return json_->contains(std::string(which.key));
}

bool Element::has(const Field& which) const {
  return !member(*json_, which.key).is_null();
}

std::optional<double> Element::stored(const NumberField& which) const {
  const Json& value = member(*json_, which.key);
  return value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
}

std::string_view Element::get(const TextField& which) const {
  return which.inner_key.empty() ? string_member(*json_, which.key)
                                 : string_member(member(*json_, which.key), which.inner_key);
}

double Element::get(const NumberField& which) const {
  const double value = number_member(*json_, which.key, which.fallback);
  return which.is_positive && value <= 0 ? which.fallback
                                         : std::clamp(value, which.least, which.most);
}

bool Element::get(const FlagField& which) const {
  return bool_member(*json_, which.key, which.fallback);
}

Json& Element::edit() {
  if (!is_new_ && !original_) original_ = std::make_unique<Json>(*json_);
  return *json_;
}

void Element::set_json(std::string_view key, Json value) {
  if (member(*json_, key) != value) edit()[std::string(key)] = std::move(value);
}

void Element::set(const TextField& which, std::string_view value) {
  set_json(which.key, value.empty() && which.is_nullable ? Json() : Json(value));
}

void Element::set(const NumberField& which, double value) {
  const std::optional<double> now = stored(which);
  if (!now || std::abs(*now - value) > 1e-6) set_json(which.key, rounded_number(value));
}

void Element::set(const FlagField& which, bool value) {
  set_json(which.key, value);
}

void Element::erase(const Field& which) {
  if (mentions(which)) edit().erase(std::string(which.key));
}

std::vector<BoundElement> Element::bound_elements() const {
  std::vector<BoundElement> bound;
  // Excalidraw prefers the old field where both are present.
  for (const Json& id : array_member(*json_, "boundElementIds")) {
    if (id.is_string()) bound.push_back({id.get<std::string>(), "arrow"});
  }
  if (has({"boundElementIds"})) return bound;
  for (const Json& item : array_member(*json_, "boundElements")) {
    bound.push_back(
        {std::string(string_member(item, "id")), std::string(string_member(item, "type"))});
  }
  return bound;
}

bool Element::lists(std::string_view id) const {
  if (has({"boundElementIds"})) {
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
  erase({"boundElementIds"});
  set_json("boundElements", std::move(items));
}

void Element::list(std::string_view id, std::string_view type) {
  if (lists(id)) return;
  if (has({"boundElementIds"}) || !member(*json_, "boundElements").is_array()) {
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
  if (groups != this->groups()) set_json("groupIds", groups);
}

std::string Element::outer_group() const {
  std::vector<std::string> all = groups();
  std::erase_if(all, [](const std::string& group) { return group.starts_with(kOwnGroupPrefix); });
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

void Element::renew(ElementType type) {
  is_revived_ = is_revived_ || (original_ ? bool_member(*original_, "isDeleted") : !is_live());
  Json fresh = new_element_json(id(), type);
  for (const char* key : {"index", "version", "versionNonce", "updated"}) {
    if (has({key})) fresh[key] = member(*json_, key);
  }
  edit() = std::move(fresh);
  links_ = {};
}

void Element::convert(ElementType type) {
  const Json old = *json_;
  ElementLinks links = links_;
  renew(type);
  links_ = std::move(links);
  for (const char* key :
       {"x", "y", "width", "height", "angle", "seed", "opacity", "locked", "link", "frameId",
        "groupIds", "boundElements", "boundElementIds", "customData"}) {
    set_json(key, member(old, key).is_null() ? member(*json_, key) : member(old, key));
  }
}

void Element::restore(Json&& fields) {
  for (const char* key : {"version", "versionNonce", "updated"}) {
    if (has({key})) fields[key] = member(*json_, key);
  }
  edit() = std::move(fields);
}

void Element::outdate(const Element& other) {
  set(field::kVersion, std::max(get(field::kVersion), other.get(field::kVersion)));
}

bool Element::is_changed() const {
  return is_new_ || (original_ && !same_fields(*original_, *json_));
}

bool Element::is_regrouped() const {
  return original_ && (string_member(*original_, "frameId") != get(field::kFrameId) ||
                       array_member(*original_, "groupIds") != array_member(*json_, "groupIds"));
}

void Element::stamp(double updated) {
  if (is_changed()) {
    set(field::kVersion, is_new_ ? 1 : get(field::kVersion) + 1);
    set(field::kUpdated, updated);
    set_json("versionNonce", random_looking(dump_json(*json_)));
  } else if (original_) {
    json_ = std::move(original_);  // with its members in their old order
  }
  original_.reset();
  is_new_ = is_revived_ = false;
}

}  // namespace vc::drawing
