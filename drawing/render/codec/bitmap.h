// Pixels in memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "drawing/render/color.h"

namespace vc::drawing::rendering {

constexpr int kLongestBitmapSide = 32'767;  // cairo's limit

// Rows from the top, in cairo's ARGB32 form: 0xAARRGGBB with the colour multiplied by the alpha.
struct Bitmap {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels{};

  static Bitmap filled(int width, int height, std::uint32_t pixel = 0) {
    return {width, height, std::vector(static_cast<std::size_t>(width) * height, pixel)};
  }

  std::uint32_t* row(int y) { return pixels.data() + (static_cast<std::size_t>(y) * width); }
  [[nodiscard]] const std::uint32_t* row(int y) const {
    return pixels.data() + (static_cast<std::size_t>(y) * width);
  }
  [[nodiscard]] bool is_opaque() const;
};

// Some of a bitmap's rows.
struct Band {
  std::uint32_t* pixels = nullptr;
  int width = 0;
  int height = 0;
};

constexpr std::uint32_t to_pixel(unsigned red, unsigned green, unsigned blue, unsigned alpha) {
  const auto times_alpha = [alpha](unsigned channel) { return ((channel * alpha) + 127) / 255; };
  return alpha << 24 | times_alpha(red) << 16 | times_alpha(green) << 8 | times_alpha(blue);
}
std::uint32_t to_pixel(Color color);
Color from_pixel(std::uint32_t pixel);

// From rows of red, green, blue and perhaps alpha bytes, `stride` bytes apart.
Bitmap bitmap_from_bytes(const std::uint8_t* bytes, int width, int height, int channels,
                         std::size_t stride);

// Each new pixel is the mean of the area that it covers. Never enlarges.
Bitmap shrunk(Bitmap bitmap, int width, int height);

// Upright, by an EXIF orientation from 1 to 8.
Bitmap upright(Bitmap bitmap, int orientation);

}  // namespace vc::drawing::rendering
