#include <png.h>
#include <zlib.h>

#include <memory>
#include <new>

#include "base/limits.h"
#include "drawing/render/codec/codecs.h"
#include "drawing/text/owned.h"

namespace vc::drawing::rendering {
namespace {

// More effort rarely packs a picture tighter than this, and takes several times as long.
constexpr std::size_t kMostGainByEffort = 4;

void append_big_endian(std::string& bytes, std::size_t value) {
  for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(value >> shift);
}

std::string write_png(png_image image, const std::uint8_t* channels) {
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  const auto packed = std::make_unique_for_overwrite<char[]>(size);
  // With room for the worst case, only memory can be lacking.
  if (png_image_write_to_memory(&image, packed.get(), &size, 0, channels, 0, nullptr) == 0) {
    throw std::bad_alloc();
  }
  return {packed.get(), size};
}

}  // namespace

void append_png_chunk(std::string& png, std::string_view type, std::string_view content) {
  append_big_endian(png, content.size());
  const std::size_t start = png.size();
  png.append(type).append(content);
  append_big_endian(png, crc32_z(0, reinterpret_cast<Bytef*>(&png[start]), png.size() - start));
}

std::optional<Bitmap> decode_png(std::string_view bytes) {
  png_image image{.version = PNG_IMAGE_VERSION};
  const Owned<png_image, png_image_free> owner(&image);
  if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) == 0 ||
      std::size_t{image.width} * image.height > limits::kPicturePixels) {
    return std::nullopt;
  }
  image.format = PNG_FORMAT_RGBA;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // as browsers take it
  const std::size_t stride = std::size_t{4} * image.width;
  std::vector<std::uint8_t> rgba(stride * image.height);
  if (png_image_finish_read(&image, nullptr, rgba.data(), 0, nullptr) == 0) return std::nullopt;
  return bitmap_from_bytes(rgba.data(), static_cast<int>(image.width),
                           static_cast<int>(image.height), 4, stride);
}

std::string encode_png(Bitmap bitmap, std::size_t max_bytes) {
  const bool opaque = bitmap.is_opaque();
  // In place: touching new memory would take longer than the conversion.
  auto* const channels = reinterpret_cast<std::uint8_t*>(bitmap.pixels.data());
  std::uint8_t* out = channels;
  for (const std::uint32_t pixel : bitmap.pixels) {
    if (opaque) {
      *out++ = static_cast<std::uint8_t>(pixel >> 16);
      *out++ = static_cast<std::uint8_t>(pixel >> 8);
      *out++ = static_cast<std::uint8_t>(pixel);
      continue;
    }
    const Color color = from_pixel(pixel);
    for (const std::uint8_t channel : {color.red, color.green, color.blue}) *out++ = channel;
    *out++ = static_cast<std::uint8_t>(pixel >> 24);
  }
  // Flat colour packs best unfiltered, which is also quickest. A photograph needs the filters.
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(bitmap.width),
                  .height = static_cast<png_uint_32>(bitmap.height),
                  .format = opaque ? PNG_FORMAT_RGB : PNG_FORMAT_RGBA,
                  .flags = PNG_IMAGE_FLAG_FAST};
  std::string quick = write_png(image, channels);
  if (quick.size() <= max_bytes || quick.size() > kMostGainByEffort * max_bytes) return quick;
  image.flags = 0;
  std::string thorough = write_png(image, channels);
  return thorough.size() < quick.size() ? std::move(thorough) : std::move(quick);
}

}  // namespace vc::drawing::rendering
