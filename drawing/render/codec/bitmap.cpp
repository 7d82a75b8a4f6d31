#include "drawing/render/codec/bitmap.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>

namespace vc::drawing::rendering {
namespace {

using ChannelSums = std::array<float, 4>;

// Calls `visit(old, share)` for the old pixels that lie under the new pixel `index`.
template <typename Visit>
void for_each_covered(int index, int old_size, int new_size, const Visit& visit) {
  const double span = static_cast<double>(old_size) / new_size;
  const double begin = index * span;
  const double end = std::min<double>(begin + span, old_size);
  for (int old = static_cast<int>(begin); old < end; ++old) {
    visit(old, static_cast<float>((std::min<double>(old + 1, end) - std::max<double>(old, begin)) /
                                  span));
  }
}

std::uint32_t pixel_from_sums(const ChannelSums& sums) {
  std::uint32_t pixel = 0;
  for (std::size_t channel = 0; channel < 4; ++channel) {
    pixel |= static_cast<std::uint32_t>(std::min(sums[channel] + 0.5F, 255.0F)) << (8 * channel);
  }
  return pixel;
}

}  // namespace

bool Bitmap::is_opaque() const {
  return std::reduce(pixels.begin(), pixels.end(), ~0U, std::bit_and<>()) >> 24 == 0xff;
}

std::uint32_t to_pixel(Color color) {
  return to_pixel(color.red, color.green, color.blue, std::lround(color.alpha * 255));
}

Color from_pixel(std::uint32_t pixel) {
  const unsigned alpha = pixel >> 24;
  if (alpha == 0) return kNoColor;
  const auto channel = [&](int shift) {
    const unsigned value = (((pixel >> shift & 0xff) * 255) + (alpha / 2)) / alpha;
    return static_cast<std::uint8_t>(std::min(value, 255U));
  };
  return {channel(16), channel(8), channel(0), alpha / 255.0};
}

Bitmap bitmap_from_bytes(const std::uint8_t* bytes, int width, int height, int channels,
                         std::size_t stride) {
  Bitmap bitmap = Bitmap::filled(width, height);
  for (int y = 0; y < height; ++y) {
    const std::uint8_t* from = bytes + (y * stride);
    std::uint32_t* row = bitmap.row(y);
    for (int x = 0; x < width; ++x, from += channels) {
      row[x] = to_pixel(from[0], from[1], from[2], channels == 4 ? from[3] : 255);
    }
  }
  return bitmap;
}

Bitmap shrunk(Bitmap bitmap, int width, int height) {
  width = std::clamp(width, 1, bitmap.width);
  height = std::clamp(height, 1, bitmap.height);
  if (width == bitmap.width && height == bitmap.height) return bitmap;
  Bitmap result = Bitmap::filled(width, height);
  std::vector<ChannelSums> columns;
  for (int y = 0; y < height; ++y) {
    columns.assign(bitmap.width, {});
    for_each_covered(y, bitmap.height, height, [&](int old_y, float share) {
      const std::uint32_t* pixel = bitmap.row(old_y);
      for (ChannelSums& sums : columns) {
        for (std::size_t channel = 0; channel < 4; ++channel) {
          sums[channel] += share * static_cast<float>(*pixel >> (8 * channel) & 0xff);
        }
        ++pixel;
      }
    });
    for (int x = 0; x < width; ++x) {
      ChannelSums sums{};
      for_each_covered(x, bitmap.width, width, [&](int old_x, float share) {
        for (std::size_t channel = 0; channel < 4; ++channel)
          sums[channel] += share * columns[old_x][channel];
      });
      result.row(y)[x] = pixel_from_sums(sums);
    }
  }
  return result;
}

Bitmap upright(Bitmap bitmap, int orientation) {
  if (orientation < 2 || orientation > 8) return bitmap;
  const bool swapped = orientation >= 5;
  const bool mirror_x =
      orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
  const bool mirror_y =
      orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Bitmap result = swapped ? Bitmap::filled(bitmap.height, bitmap.width)
                          : Bitmap::filled(bitmap.width, bitmap.height);
  for (int y = 0; y < bitmap.height; ++y) {
    const int new_y = mirror_y ? bitmap.height - 1 - y : y;
    for (int x = 0; x < bitmap.width; ++x) {
      const int new_x = mirror_x ? bitmap.width - 1 - x : x;
      (swapped ? result.row(new_x)[new_y] : result.row(new_y)[new_x]) = bitmap.row(y)[x];
    }
  }
  return result;
}

}  // namespace vc::drawing::rendering
