// What the parts of an Editor share: the drawing, and what has been done to it but not yet fitted
// in.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/result.h"
#include "drawing/edit/default_look.h"
#include "drawing/edit/drawing.h"
#include "drawing/edit/element_style.h"
#include "drawing/edit/follower.h"
#include "drawing/edit/patch.h"
#include "drawing/edit/placements.h"
#include "drawing/edit/scene_geometry.h"
#include "drawing/scene/graph_view.h"

namespace vc::drawing {

struct VaultImage {
  std::string path;
  std::string mime_type;
  std::string bytes;
  Size size;
};

// Looks up a node's `file`.
using ImageFinder = std::function<Result<VaultImage>(std::string_view file)>;

struct OpenEdit {
  OpenEdit(Drawing& edited, ImageFinder finder);

  void start_over(DrawingStyle pen);
  // An item in the drawing's style. Fails if the id is empty or taken.
  Result<Element*> create(std::string_view name, ElementType type);
  DefaultLook& look();
  Follower& follower();
  bool is_canvas() const { return drawing.canvas() != nullptr; }
  void warn(std::string warning) { warnings.push_back(std::move(warning)); }
  void warn_of(LayoutOutcome outcome);

  Drawing& drawing;
  Scene& scene;
  GraphView view;
  ImageFinder find_image;
  ElementStyle style;
  std::optional<DefaultLook> default_look;
  LayoutOptions layout;
  Notation notation = Notation::flowchart;
  bool is_blank;
  std::int64_t next_order = 0;
  PendingChanges pending;
  std::optional<Follower> following;  // from the first change until the edit is finished
  std::vector<PlaceRequest> placements;
  std::vector<std::pair<Element*, FramePatch>> frame_boxes;
  std::vector<Element*> added;
  std::vector<Element*> listed;  // what the Markdown lists must now name
  std::vector<std::string> warnings;
};

}  // namespace vc::drawing
