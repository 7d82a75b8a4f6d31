#include "drawing/render/image.h"

#include <algorithm>
#include <cmath>

#include "drawing/render/codec/codecs.h"

namespace vc::drawing {
namespace {

using rendering::Bitmap;

// A PNG keeps text sharp, but a photograph is better as a JPEG than as a much smaller PNG.
Result<FittedImage> encoded_image(const Bitmap& bitmap, ImageType original, std::size_t max_bytes) {
  FittedImage image{.info = {ImageType::png, bitmap.width, bitmap.height}, .changed = true};
  if (original != ImageType::jpeg) {
    image.bytes = rendering::encode_png(bitmap, max_bytes);
    if (image.bytes.size() <= max_bytes || !bitmap.is_opaque()) return image;
  }
  image.info.type = ImageType::jpeg;
  VC_TRY(image.bytes, rendering::encode_jpeg(bitmap));
  return image;
}

}  // namespace

std::string_view mime_type(ImageType type) {
  constexpr std::array<std::string_view, 6> kNames = {"image/png",  "image/jpeg", "image/gif",
                                                      "image/webp", "image/bmp",  "image/svg+xml"};
  return kNames.at(static_cast<std::size_t>(type));
}

Result<FittedImage> fit_image(std::string_view bytes, const ImageBudget& budget) {
  const std::optional<ImageInfo> info = sniff_image(bytes);
  if (!info) {
    return Error(Errc::invalid_arguments,
                 "The file is not a PNG, JPEG, GIF, WebP, BMP or SVG image.",
                 "Save it in one of these formats.");
  }
  const int longer = std::max(info->width, info->height);
  const bool widely_read = info->type != ImageType::bmp && info->type != ImageType::svg;
  if (widely_read && longer <= budget.max_size && bytes.size() <= budget.max_bytes) {
    return FittedImage{std::string(bytes), *info};
  }
  const double scale = std::min(1.0, 1.0 * budget.max_size / longer);
  VC_TRY(Bitmap bitmap,
         rendering::decode_image(
             bytes, *info, {std::round(info->width * scale), std::round(info->height * scale)}));
  for (ImageType type = info->type;;) {
    VC_TRY(FittedImage image, encoded_image(bitmap, type, budget.max_bytes));
    if (image.bytes.size() <= budget.max_bytes) return image;
    if (bitmap.pixels.size() == 1) return rendering::tiny_budget_error(budget.max_bytes);
    type = image.info.type;
    const double share = rendering::share_to_fit(image.bytes.size(), budget.max_bytes);
    bitmap = shrunk(std::move(bitmap), static_cast<int>(image.info.width * share),
                    static_cast<int>(image.info.height * share));
  }
}

}  // namespace vc::drawing
