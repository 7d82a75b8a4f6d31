#include "drawing/render/render.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/limits.h"
#include "drawing/render/codec/codecs.h"
#include "drawing/render/compose/compose.h"
#include "drawing/render/compose/images.h"
#include "drawing/render/output/raster.h"
#include "drawing/render/output/svg.h"

namespace vc::drawing {
namespace {

using rendering::Color;
using rendering::DisplayList;
using rendering::PlacedLayer;
using rendering::Viewport;

Result<void> check_render_options(const RenderOptions& options) {
  if (!std::isfinite(options.scale) || options.scale <= 0 || !std::isfinite(options.padding) ||
      options.padding < 0 || options.max_size < 0) {
    return Error(Errc::invalid_arguments, "The picture's scale, padding or size is out of range.",
                 "Give a scale above 0, and a padding and a size of 0 or more.");
  }
  return {};
}

// Fractions of a pixel are cut off, as on a browser's canvas.
Result<Viewport> viewport_for(const Box& area, double scale, const RenderOptions& options) {
  const double longer = std::max(area.width, area.height);
  if (options.max_size > 0) scale = std::min(scale, options.max_size / longer);
  const double width = std::max(1.0, std::floor((area.width * scale) + 1e-6));
  const double height = std::max(1.0, std::floor((area.height * scale) + 1e-6));
  const bool png = options.format == PictureFormat::png;
  if (std::max(width, height) > (png ? rendering::kLongestBitmapSide : 2e9) ||
      (png && width * height > limits::kPicturePixels)) {
    return limit_error(fmt::format("A picture of {:.0f} by {:.0f} pixels", width, height),
                       png ? "64 megapixels, and 32,767 pixels a side" : "2 billion pixels a side",
                       png ? "Lower the scale, or export an SVG." : "Lower the scale.");
  }
  return Viewport{static_cast<int>(width), static_cast<int>(height), scale};
}

// Shrinks `viewport` until the PNG fits.
Result<std::string> png_within_budget(const DisplayList& list, Viewport& viewport,
                                      const RenderOptions& options, const Progress& progress) {
  while (true) {
    VC_TRY(rendering::Bitmap bitmap, rendering::rasterize(list, viewport, progress));
    std::string png = rendering::encode_png(std::move(bitmap), options.max_bytes);
    if (options.max_bytes == 0 || png.size() <= options.max_bytes) return png;
    if (viewport.width == 1 && viewport.height == 1) {
      return rendering::tiny_budget_error(options.max_bytes);
    }
    const double share = rendering::share_to_fit(png.size(), options.max_bytes);
    VC_TRY(viewport, viewport_for(list.area, viewport.scale * share, options));
  }
}

}  // namespace

Theme theme_of(const Scene& scene, const RenderOptions& options) {
  return options.theme.value_or(scene.is_dark() ? Theme::dark : Theme::light);
}

Result<Picture> render_scene(const Scene& scene, const RenderOptions& options,
                             const ImageLoader& load_image) {
  VC_CHECK(check_render_options(options));
  const Progress unheard;
  const Progress& progress = options.progress != nullptr ? *options.progress : unheard;
  const bool dark = theme_of(scene, options) == Theme::dark;
  const Color canvas = rendering::parse_color(scene.background()).value_or(rendering::kWhite);

  VC_TRY(std::vector<PlacedLayer> layers, rendering::place_layers(scene, canvas, dark, progress));
  VC_TRY(const Box covered, rendering::covered_area(layers, options.ids));
  DisplayList list{covered.grown(options.padding), dark ? for_dark_theme(canvas) : canvas, dark};
  if (options.transparent) list.background = rendering::kNoColor;
  VC_TRY(Viewport viewport, viewport_for(list.area, options.scale, options));
  std::erase_if(layers,
                [&](const PlacedLayer& placed) { return !placed.layer.reach.overlaps(list.area); });

  Picture picture;
  VC_TRY(picture.placeholders,
         add_images(layers, rendering::ImageSupply{load_image, scene, options.format,
                                                   viewport.scale, dark}));
  VC_CHECK(progress.check());
  for (PlacedLayer& placed : layers) list.layers.push_back(finished_layer(std::move(placed), dark));
  if (options.format == PictureFormat::svg) {
    picture.bytes = write_svg(list, viewport);
  } else {
    VC_TRY(picture.bytes, png_within_budget(list, viewport, options, progress));
  }
  picture.width = viewport.width;
  picture.height = viewport.height;
  picture.scale = viewport.scale;
  picture.left = list.area.x;
  picture.top = list.area.y;
  return picture;
}

}  // namespace vc::drawing
