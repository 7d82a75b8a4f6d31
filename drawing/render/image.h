// Recognises image files and shrinks them to what a model can be shown.
// Everything here may be called from any thread, and with any bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"

namespace vc::drawing {

enum class ImageType : std::uint8_t { png, jpeg, gif, webp, bmp, svg };

std::string_view mime_type(ImageType type);

struct ImageInfo {
  ImageType type = ImageType::png;
  // As shown, so after a photo's EXIF rotation. An SVG that states no size counts as 300 by 150.
  int width = 0;
  int height = 0;

  bool operator==(const ImageInfo&) const = default;
};

// Reads the header alone. Nothing if `bytes` is not an image of a known type.
std::optional<ImageInfo> sniff_image(std::string_view bytes);

struct ImageBudget {
  int max_size = 2000;  // of the longer side
  std::size_t max_bytes = 700'000;
};

struct FittedImage {
  std::string bytes{};
  ImageInfo info{};
  bool changed = false;  // false: these are the bytes that were given
};

// Returns a PNG, JPEG, GIF or WebP that fits `budget` as it is. Any other image is scaled down or
// converted, to a PNG or a JPEG. Fails with `invalid_arguments` if the bytes are no image or are
// damaged, and with `limit_exceeded` past the limit on pixels.
Result<FittedImage> fit_image(std::string_view bytes, const ImageBudget& budget = {});

}  // namespace vc::drawing
