#include "drawing/render/image.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "base/text/codec.h"
#include "drawing/render/codec/codecs.h"
#include "tests/support/random.h"
#include "tests/support/results.h"

namespace vc::drawing {
namespace {

using namespace std::string_literals;
using rendering::Bitmap;

// Red, 3 by 2.
const std::string kTinyGif = *base64_decode("R0lGODlhAwACAIAAAP8AAAAAACwAAAAAAwACAAACAoRfADs=");
const std::string kTinyWebp = *base64_decode("UklGRhwAAABXRUJQVlA4TA8AAAAvAkAAAAcQ/Y/+ByKi/wEA");
const std::string kTinyBmp = *base64_decode(
    "Qk1OAAAAAAAAADYAAAAoAAAAAwAAAAIAAAABABgAAAAAABgAAAAA"
    "AAAAAAAAAAAAAAAAAAAAAAD/AAD/AAD/AAAAAAD/AAD/AAD/AAAA");

Bitmap noise_bitmap(int width, int height, std::uint32_t alpha = 0xff) {
  Bitmap bitmap = Bitmap::filled(width, height);
  testing::Random random(1);
  for (std::uint32_t& pixel : bitmap.pixels) {
    pixel = rendering::to_pixel(random.below(256), random.below(256), random.below(256), alpha);
  }
  return bitmap;
}

std::string jpeg_with_orientation(const Bitmap& bitmap, char orientation) {
  const std::string exif =
      "\xff\xe1\0\x1e"
      "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s +
      orientation + "\0\0"s;
  return testing::must(rendering::encode_jpeg(bitmap)).insert(2, exif);
}

std::string image_in_brief(const std::optional<ImageInfo>& info) {
  return info ? fmt::format("{} {}x{}", mime_type(info->type), info->width, info->height) : "none";
}

TEST_CASE("an image's type and size are read from its header") {
  const Bitmap wide = Bitmap::filled(30, 20, 0xff000000);
  const struct {
    std::string bytes, expected;
  } cases[] = {
      {rendering::encode_png(wide), "image/png 30x20"},
      {jpeg_with_orientation(wide, 1), "image/jpeg 30x20"},
      {jpeg_with_orientation(wide, 6), "image/jpeg 20x30"},
      {kTinyGif, "image/gif 3x2"},
      {kTinyWebp, "image/webp 3x2"},
      {kTinyBmp, "image/bmp 3x2"},
      {R"(<svg stroke-width="9" width='1in' height = "20px">)", "image/svg+xml 96x20"},
      {"\xEF\xBB\xBF<?xml?>\n<!-- > --><!DOCTYPE svg [<!ENTITY a 'b'>]><svg width='100%' "
       "viewBox='0,0,40,10'>",
       "image/svg+xml 40x10"},
      {"<svg height='20' viewBox='0 0 40 10'/>", "image/svg+xml 80x20"},
      {"<svg>", "image/svg+xml 300x150"},
      {"<html><svg>", "none"},
      {"BMW is a make of car", "none"},
      {"\x89PNG\r\n\x1a\n", "none"},
      {"", "none"},
  };
  for (const auto& row : cases) CHECK(image_in_brief(sniff_image(row.bytes)) == row.expected);
}

TEST_CASE("the rarer types are decoded") {
  for (const std::string& bytes : {kTinyGif, kTinyWebp, kTinyBmp}) {
    const Bitmap bitmap =
        testing::must(rendering::decode_image(bytes, *sniff_image(bytes), {3, 2}));
    CHECK(bitmap.pixels == std::vector<std::uint32_t>(6, 0xffff0000));
  }
}

TEST_CASE("a photo is turned upright") {
  const Bitmap stored{3, 2, {1, 2, 3, 4, 5, 6}};
  const std::vector<std::uint32_t> shown[] = {
      {1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1}, {4, 5, 6, 1, 2, 3},
      {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3}, {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};
  for (int orientation = 1; orientation <= 8; ++orientation) {
    CHECK(upright(stored, orientation).pixels == shown[orientation - 1]);
  }
}

TEST_CASE("fitting an image to a budget") {
  constexpr ImageBudget kBudget{.max_size = 100, .max_bytes = 12'000};
  const Bitmap flat = Bitmap::filled(400, 200, 0xff336699);
  const struct {
    std::string why, bytes, expected;
  } cases[] = {
      {"keeps what fits", kTinyGif, "image/gif 3x2"},
      {"converts what few can read", kTinyBmp, "image/png 3x2"},
      {"scales a PNG", rendering::encode_png(flat), "image/png 100x50"},
      {"scales and turns a JPEG", jpeg_with_orientation(flat, 8), "image/jpeg 50x100"},
      {"makes a JPEG of a heavy PNG", rendering::encode_png(noise_bitmap(100, 100)),
       "image/jpeg 100x100"},
  };
  for (const auto& row : cases) {
    CAPTURE(row.why);
    const FittedImage image = testing::must(fit_image(row.bytes, kBudget));
    CHECK(image_in_brief(image.info) == row.expected);
    CHECK(sniff_image(image.bytes) == image.info);
    CHECK(image.changed == (image.bytes != row.bytes));
    CHECK(image.bytes.size() <= kBudget.max_bytes);
  }
  const FittedImage scaled = testing::must(fit_image(cases[2].bytes, kBudget));
  CHECK(rendering::decode_png(scaled.bytes)->pixels ==
        std::vector<std::uint32_t>(5000, 0xff336699));

  const FittedImage clear =
      testing::must(fit_image(rendering::encode_png(noise_bitmap(100, 100, 0x80)), kBudget));
  CHECK(clear.bytes.size() <= kBudget.max_bytes);
  CHECK((rendering::decode_png(clear.bytes)->pixels[0] >> 24) == 0x80);
}

TEST_CASE("a damaged or enormous image is refused") {
  const std::string png = rendering::encode_png(noise_bitmap(50, 50));
  CHECK(testing::outcome(fit_image("not an image")) == "invalid_arguments");
  CHECK(testing::outcome(fit_image(png.substr(0, 200), {.max_size = 10})) == "invalid_arguments");
  CHECK(testing::outcome(fit_image(std::string(png).replace(16, 8, "\0\1\0\0\0\1\0\0"s))) ==
        "limit_exceeded");

  testing::Random random(2);
  for (const std::string& whole :
       {png, jpeg_with_orientation(noise_bitmap(50, 50), 6), kTinyWebp}) {
    for (int round = 0; round < 100; ++round) {
      std::string bytes = whole.substr(0, whole.size() - random.below(whole.size() / 2));
      bytes[random.below(std::min<std::size_t>(bytes.size(), 300))] =
          static_cast<char>(random.below(8));
      if (const auto image = fit_image(bytes, {.max_size = 2})) CHECK(image->info.width <= 2);
    }
  }
}

}  // namespace
}  // namespace vc::drawing
