#include "drawing/scene/scene.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/text/codec.h"
#include "base/text/escapes.h"
#include "base/text/unicode.h"
#include "drawing/format/drawing_file.h"
#include "drawing/format/markdown_lists.h"
#include "drawing/scene/paint_order.h"

namespace vc::drawing {
namespace {

// JavaScript strings may hold half a surrogate pair, and wrapped emoji have left some in real
// drawings. UTF-8 cannot, so each travels as a private-use character and is written back as it was.
constexpr char32_t kFirstSurrogate = 0xD800;
constexpr char32_t kFirstLowSurrogate = 0xDC00;
constexpr char32_t kSurrogateCount = 0x800;
constexpr char32_t kFirstStandIn = 0x10F000;

// The surrogate that an escape at `at` spells, or 0.
char32_t escaped_surrogate(std::string_view json, std::size_t at) {
  const char32_t unit = leading_escaped_unit(json.substr(at)).value_or(0);
  return unit - kFirstSurrogate < kSurrogateCount ? unit : 0;
}

std::string with_surrogate_stand_ins(std::string_view json) {
  std::string text;
  for (std::size_t at = 0; at < json.size();) {
    const char32_t unit = escaped_surrogate(json, at);
    std::size_t size = json[at] == '\\' ? 2 : 1;
    if (unit != 0 && unit < kFirstLowSurrogate &&
        escaped_surrogate(json, at + kUnitEscapeSize) >= kFirstLowSurrogate) {
      size = 2 * kUnitEscapeSize;
    } else if (unit != 0) {
      append_utf8(text, unit - kFirstSurrogate + kFirstStandIn);
      at += kUnitEscapeSize;
      continue;
    }
    text += json.substr(at, size);
    at += size;
  }
  return text;
}

std::string without_surrogate_stand_ins(std::string_view json) {
  std::string text;
  for (std::size_t at = 0; at < json.size();) {
    const auto [code_point, size] = decode_utf8(json, at);
    if (const unsigned offset = code_point - kFirstStandIn; offset < kSurrogateCount) {
      text += fmt::format("\\u{:04x}", offset + unsigned{kFirstSurrogate});
    } else {
      text += json.substr(at, size);
    }
    at += size;
  }
  return text;
}

Result<void> check_scene_document(const Json& document) {
  if (string_member(document, "type") != "excalidraw") {
    return damaged_drawing(R"(The JSON is not a scene: its "type" is not "excalidraw".)");
  }
  const Json& elements = member(document, "elements");
  if (!elements.is_array()) return damaged_drawing(R"(The scene has no list of "elements".)");
  if (elements.size() > limits::kDrawingElements) {
    return limit_error("The drawing", fmt::format("{} elements", limits::kDrawingElements),
                       "Split the drawing.");
  }
  for (std::size_t i = 0; i < elements.size(); ++i) {
    if (elements[i].is_object()) continue;
    return damaged_drawing(fmt::format("In the scene, elements[{}] is not an object.", i));
  }
  return {};
}

Json default_app_state() {
  return Json::object({{"theme", "light"}, {"viewBackgroundColor", "#ffffff"}, {"gridSize", 20}});
}

}  // namespace

std::string derived_id(std::string_view name) {
  constexpr std::string_view kCharacters =
      "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  std::string id = sha256(name).substr(0, kListedIdLength);
  for (char& byte : id) byte = kCharacters[static_cast<unsigned char>(byte) % kCharacters.size()];
  return id;
}

Scene::Scene(Json&& document) : document_(std::make_unique<Json>(std::move(document))) {
  Json& elements = (*document_)["elements"];
  for (Json& element : elements) adopt(std::make_unique<Element>(std::move(element)));
  elements = Json::array();
  link_parts();
  link_boxes();
}

Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

Result<Scene> Scene::parse(std::string_view json) {
  Result<Json> document = parse_json(json, Errc::drawing_invalid);
  const std::string mended = document ? "" : with_surrogate_stand_ins(json);
  const bool has_halves = !document && mended != json;
  if (has_halves) document = parse_json(mended, Errc::drawing_invalid);
  if (!document) {
    if (document.error().code != Errc::drawing_invalid) return std::move(document).error();
    return damaged_drawing("The scene is damaged. " + document.error().message);
  }
  VC_CHECK(check_scene_document(*document));
  Scene scene(*std::move(document));
  scene.has_surrogate_stand_ins_ = has_halves;
  return scene;
}

Scene Scene::blank(std::string_view source) {
  Scene scene(Json::object({{"type", "excalidraw"},
                            {"version", 2},
                            {"source", source},
                            {"elements", Json::array()},
                            {"appState", default_app_state()},
                            {"files", Json::object()}}));
  scene.document_changed_ = true;
  return scene;
}

Scene Scene::copy() const {
  Scene scene(to_json());
  scene.has_surrogate_stand_ins_ = has_surrogate_stand_ins_;
  return scene;
}

Element& Scene::adopt(std::unique_ptr<Element> element) {
  order_.push_back(element.get());
  // Of two with one id, Excalidraw keeps the first under it.
  if (!element->id().empty()) by_id_.emplace(element->id(), element.get());
  return *owned_.emplace_back(std::move(element));
}

std::vector<Element*> Scene::live() const {
  std::vector<Element*> elements = order_;
  std::erase_if(elements, [](const Element* element) { return !element->is_live(); });
  return elements;
}

Element* Scene::find_even_deleted(std::string_view id) const {
  const auto found = by_id_.find(std::string(id));
  return found != by_id_.end() ? found->second : nullptr;
}

Element* Scene::find(std::string_view id) const {
  Element* element = find_even_deleted(id);
  return element != nullptr && element->is_live() ? element : nullptr;
}

Element* Scene::label_of(const Element& container) const {
  for (const Json& item : array_member(container.json(), "boundElements")) {
    if (string_member(item, "type") != "text") continue;
    Element* text = find(string_member(item, "id"));
    if (text != nullptr && container_of(*text) == &container) return text;
  }
  return nullptr;
}

Element* Scene::container_of(const Element& text) const {
  Element* container = text.is_text() ? find(text.get(field::kContainerId)) : nullptr;
  return container != nullptr && !container->is_text() ? container : nullptr;
}

Element* Scene::target_of(const Element& arrow, ArrowEnd end) const {
  return find(arrow.bound_to(end));
}

Element& Scene::create(std::string_view name, ElementType type) {
  for (std::string id = derived_id(name);; id = derived_id(id)) {
    const auto found = by_id_.find(id);
    if (found == by_id_.end()) return adopt(std::make_unique<Element>(id, type));
    if (!found->second->is_live()) {
      found->second->renew(type);
      return *found->second;
    }
  }
}

void Scene::rename(Element& element, std::string_view name) {
  std::string id = derived_id(name);
  while (by_id_.contains(id)) id = derived_id(id);
  const auto old = by_id_.find(std::string(element.id()));
  if (old != by_id_.end() && old->second == &element) by_id_.erase(old);
  element.set(field::kId, id);
  by_id_.emplace(id, &element);
}

std::string_view Scene::background() const {
  return string_member(member(*document_, "appState"), "viewBackgroundColor", "#ffffff");
}

bool Scene::is_dark() const {
  return string_member(member(*document_, "appState"), "theme") == "dark";
}

bool Scene::shows_frame_names() const {
  return bool_member(member(member(*document_, "appState"), "frameRendering"), "name", true);
}

void Scene::hide_frame_names() {
  if (!has_app_state()) add_app_state();
  (*document_)["appState"]["frameRendering"] =
      Json::object({{"enabled", true}, {"clip", true}, {"name", false}, {"outline", true}});
  document_changed_ = true;
}

bool Scene::has_app_state() const {
  return member(*document_, "appState").is_object();
}

void Scene::add_app_state() {
  (*document_)["appState"] = default_app_state();
  document_changed_ = true;
}

bool Scene::has_file(std::string_view file_id) const {
  return member(member(*document_, "files"), file_id).is_object();
}

std::string_view Scene::file_url(std::string_view file_id) const {
  return string_member(member(member(*document_, "files"), file_id), "dataURL");
}

void Scene::add_file(std::string_view file_id, std::string_view mime_type, std::string_view bytes) {
  if (has_file(file_id)) return;
  Json& files = (*document_)["files"];
  if (!files.is_object()) files = Json::object();
  files[std::string(file_id)] =
      Json::object({{"id", file_id},
                    {"mimeType", mime_type},
                    {"dataURL", fmt::format("data:{};base64,{}", mime_type, base64_encode(bytes))},
                    {"created", 1}});
  document_changed_ = true;
}

bool Scene::is_changed() const {
  return document_changed_ || std::ranges::any_of(order_, &Element::is_changed);
}

void Scene::restack(const std::vector<Element*>& elements) {
  std::vector<Element*> order = restacked_order(*this, elements);
  if (order == order_) return;
  order_ = std::move(order);
  for (Element* element : elements) {
    if (element->is_revived()) element->erase(field::kIndex);
  }
  repair_indices(*this);
}

void Scene::seal() {
  order_ = settled_paint_order(*this);
  raise_versions();
}

void Scene::raise_versions() {
  // Later than every earlier change, yet free of the clock: a dry run and the real call agree.
  double latest = 0;
  for (const Element* element : order_) {
    if (!element->is_new()) latest = std::max(latest, element->get(field::kUpdated));
  }
  for (Element* element : order_) element->stamp(latest + 1);
  document_changed_ = false;
}

void Scene::forget_deleted() {
  order_ = live();
  Json shown = Json::object();
  for (const Element* element : order_) {
    const std::string file_id(element->get(field::kFileId));
    if (has_file(file_id)) shown[file_id] = (*document_)["files"][file_id];
  }
  (*document_)["files"] = std::move(shown);
}

Json Scene::to_json() const {
  Json document = *document_;
  auto& elements = document["elements"].get_ref<Json::array_t&>();
  elements.reserve(order_.size());
  for (const Element* element : order_) elements.push_back(element->json());
  return document;
}

std::string Scene::dump(std::string_view indent) const {
  std::string json = indent.empty()
                         ? dump_json(to_json())
                         : dump_json(to_json(), static_cast<int>(indent.size()), indent[0]);
  return has_surrogate_stand_ins_ ? without_surrogate_stand_ins(json) : std::move(json);
}

}  // namespace vc::drawing
