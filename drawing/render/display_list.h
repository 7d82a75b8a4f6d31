// What a picture shows, with every decision made. The PNG and the SVG are both drawn from this.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "drawing/render/codec/bitmap.h"
#include "drawing/render/color.h"
#include "drawing/render/image.h"
#include "drawing/render/path.h"
#include "drawing/scene/fields.h"

namespace vc::drawing {
class FontStack;
}

namespace vc::drawing::rendering {

constexpr double kFrameRadius = 8;

struct Dashes {
  double on = 0;
  double off = 0;
};

// With round caps and joins.
struct StrokeMark {
  Path path;
  Color color;
  double width = 1;
  std::optional<Dashes> dashes{};
};

struct FillMark {
  Path path;
  Color color;
  bool even_odd = false;
};

// One line.
struct TextMark {
  std::string text;
  Point anchor;  // on the baseline
  Alignment align = Alignment::start;
  const FontStack* fonts = nullptr;
  double size = 0;
  Color color{};
};

// A PNG is drawn from `pixels`, an SVG from `bytes`.
struct LoadedImage {
  ImageInfo info;
  std::string bytes{};
  Bitmap pixels{};
};

struct ImageMark {
  std::shared_ptr<const LoadedImage> image;
  Box box;           // what is shown
  Box whole;         // where the uncropped image lies
  Point flip{1, 1};  // -1 mirrors it about the middle of `box`
  double corner_radius = 0;
  double opacity = 1;
};

using Mark = std::variant<StrokeMark, FillMark, TextMark, ImageMark>;

// One element. Its marks are turned about `pivot`, then moved by `origin`.
struct Layer {
  Point origin{};
  Point pivot{};
  double angle = 0;
  std::vector<Mark> marks{};
  // These four are in the scene's coordinates.
  Box bounds{};                // as Excalidraw counts them: without the width of strokes
  Box reach{};                 // all its ink is within this
  std::optional<Box> frame{};  // nothing shows outside it
  std::optional<Box> hole{};   // no stroke shows inside it
  std::string link{};
};

struct DisplayList {
  Box area{};  // of the scene
  Color background{};
  bool dark = false;  // colours are converted already, but vector images are not
  std::vector<Layer> layers{};
};

// The size of the picture, and how many pixels a unit of the scene takes.
struct Viewport {
  int width = 1;
  int height = 1;
  double scale = 1;
};

}  // namespace vc::drawing::rendering
