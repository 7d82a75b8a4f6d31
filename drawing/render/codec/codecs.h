// Image files to pixels and back. Any thread may call these.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "drawing/geometry/geometry.h"
#include "drawing/render/codec/bitmap.h"
#include "drawing/render/image.h"

namespace vc::drawing::rendering {

// `info` is what sniff_image says of `bytes`. A vector image is drawn `wanted` large; any other is
// shrunk to that size, and never enlarged.
Result<Bitmap> decode_image(std::string_view bytes, const ImageInfo& info, Size wanted);

// Quick, unless that gives more than `max_bytes` (0: any size) and more effort may help.
std::string encode_png(Bitmap bitmap, std::size_t max_bytes = 0);
void append_png_chunk(std::string& png, std::string_view type, std::string_view content);
// `bitmap` is opaque.
Result<std::string> encode_jpeg(const Bitmap& bitmap);

// By how much to scale a picture of `bytes` for it to fit `max_bytes`, probably. Below 1.
double share_to_fit(std::size_t bytes, std::size_t max_bytes);
Error tiny_budget_error(std::size_t max_bytes);

// From 1 to 8, as in EXIF.
int jpeg_orientation(std::string_view bytes);

// Each gives nothing for a damaged file. A JPEG may come at a fraction of its size, if that is
// still at least `share` of it.
std::optional<Bitmap> decode_png(std::string_view bytes);
std::optional<Bitmap> decode_jpeg(std::string_view bytes, double share);

// For the rarer types, whose libraries are loaded on first use.
Result<Bitmap> decode_with_optional_library(std::string_view bytes, ImageType type, int width,
                                            int height);
Error damaged_image_error(ImageType type);

}  // namespace vc::drawing::rendering
