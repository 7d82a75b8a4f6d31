#include "drawing/render/codec/codecs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/limits.h"

namespace vc::drawing::rendering {
namespace {

constexpr double kMostVectorPixels = 32'000'000;

int whole_pixels(double length) {
  return static_cast<int>(std::clamp<double>(std::ceil(length - 1e-6), 1, kLongestBitmapSide));
}

Result<Bitmap> decode_whole(std::string_view bytes, const ImageInfo& info, Size wanted) {
  if (info.type != ImageType::png && info.type != ImageType::jpeg) {
    return decode_with_optional_library(bytes, info.type, info.width, info.height);
  }
  const double share = std::max(wanted.width / info.width, wanted.height / info.height);
  std::optional<Bitmap> bitmap =
      info.type == ImageType::png ? decode_png(bytes) : decode_jpeg(bytes, share);
  if (!bitmap) return damaged_image_error(info.type);
  return *std::move(bitmap);
}

}  // namespace

Result<Bitmap> decode_image(std::string_view bytes, const ImageInfo& info, Size wanted) {
  if (info.type == ImageType::svg) {
    const double share =
        std::min(1.0, std::sqrt(kMostVectorPixels / (wanted.width * wanted.height)));
    return decode_with_optional_library(bytes, info.type, whole_pixels(wanted.width * share),
                                        whole_pixels(wanted.height * share));
  }
  if (static_cast<std::size_t>(info.width) * info.height > limits::kPicturePixels) {
    return limit_error(fmt::format("An image of {} by {} pixels", info.width, info.height),
                       "64 megapixels", "Make a smaller copy of it.");
  }
  VC_TRY(Bitmap bitmap, decode_whole(bytes, info, wanted));
  return shrunk(std::move(bitmap), whole_pixels(wanted.width), whole_pixels(wanted.height));
}

double share_to_fit(std::size_t bytes, std::size_t max_bytes) {
  return 0.93 * std::sqrt(static_cast<double>(max_bytes) / static_cast<double>(bytes));
}

Error tiny_budget_error(std::size_t max_bytes) {
  return {Errc::invalid_arguments, fmt::format("No picture fits in {} bytes.", max_bytes),
          "Allow more bytes."};
}

Error damaged_image_error(ImageType type) {
  return {Errc::invalid_arguments, fmt::format("The {} file is damaged.", mime_type(type)),
          "Open it in an image editor and save it again."};
}

}  // namespace vc::drawing::rendering
