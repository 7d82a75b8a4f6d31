// The elements of a drawing, with the rest of its JSON. Not for use from several threads at once.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/json_fwd.h"
#include "base/result.h"
#include "drawing/scene/element.h"

namespace vc::drawing {

// Elements are never removed, only marked as deleted, so a pointer to one lasts as long as the
// scene does. Constness is shallow: whoever finds an element may change it.
class Scene {
 public:
  // Fails with `drawing_invalid`, saying where, or `limit_exceeded`.
  static Result<Scene> parse(std::string_view json);
  static Scene blank(std::string_view source);
  Scene(Scene&& other) noexcept;
  Scene& operator=(Scene&& other) noexcept;
  ~Scene();
  // In which nothing counts as changed.
  Scene copy() const;

  // In paint order, with and without the deleted ones.
  const std::vector<Element*>& all() const { return order_; }
  std::vector<Element*> live() const;

  Element* find_even_deleted(std::string_view id) const;
  // Null unless it is live.
  Element* find(std::string_view id) const;
  Element* label_of(const Element& container) const;
  Element* container_of(const Element& text) const;
  // The innermost frame or box.
  Element* frame_of(const Element& element) const;
  Element* target_of(const Element& arrow, ArrowEnd end) const;

  // See parts.h. A label is no part, but `whole_of` gives the item that either belongs to, and for
  // any other element itself.
  Element* owner_of(const Element& part) const;
  const Element* whole_of(const Element& element) const;
  std::vector<Element*> parts(const Element& owner) const;
  Element* part_of(const Element& owner, std::string_view role) const;
  Element& create_part(Element& owner, std::string_view role, ElementType type);

  // A new element whose id derives from `name`. A deleted one of that id comes back instead.
  Element& create(std::string_view name, ElementType type);
  // Gives the element an unused id. References to the old one are the caller's concern.
  void rename(Element& element, std::string_view name);
  // Gives each an id that the Markdown lists can list, and has all references follow. A tombstone
  // keeps the old id, or an open Obsidian would show both.
  void reissue_ids(const std::vector<Element*>& elements);
  // Has these painted in this order, in the places that they take among the others.
  void restack(const std::vector<Element*>& elements);
  // Puts these elements of an `earlier` state back where they stood in the order. Those that have
  // been deleted since return as they were, with their images.
  void recall(const Scene& earlier, const std::vector<const Element*>& elements);

  // Paints these just before `next`, or last if that is null.
  void restack(const std::vector<Element*>& elements, const Element* next);

  std::string_view background() const;
  bool is_dark() const;
  bool shows_frame_names() const;
  void hide_frame_names();
  bool has_app_state() const;
  void add_app_state();

  // The images that a scene carries itself, as data URLs.
  bool has_file(std::string_view file_id) const;
  std::string_view file_url(std::string_view file_id) const;
  void add_file(std::string_view file_id, std::string_view mime_type, std::string_view bytes);

  bool is_changed() const;
  // Ends an edit: puts new elements in their place in the order, and raises the version of each
  // that changed.
  void seal();
  void raise_versions();

  Json to_json() const;
  // For a copy to share: leaves out the deleted elements, and the images that nothing shows.
  void forget_deleted();
  // `indent` is one step of indentation, or empty for one line.
  std::string dump(std::string_view indent) const;

 private:
  explicit Scene(Json&& document);
  Element& adopt(std::unique_ptr<Element> element);
  void link_parts() const;
  void link_boxes() const;

  std::unique_ptr<Json> document_;  // with an empty list of elements
  std::vector<std::unique_ptr<Element>> owned_;
  std::vector<Element*> order_;
  std::unordered_map<std::string, Element*> by_id_;
  bool document_changed_ = false;
  bool has_surrogate_stand_ins_ = false;
};

// Eight letters and digits that depend only on `name`.
std::string derived_id(std::string_view name);

}  // namespace vc::drawing
