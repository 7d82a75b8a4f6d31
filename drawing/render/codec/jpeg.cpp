// libjpeg reports an error by a long jump. Every object with a destructor therefore lives in the
// caller of the function that sets the jump.
#include <csetjmp>
#include <cstdio>
#include <cstdlib>
// After <cstdio>, which it needs but does not include.
#include <jpeglib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "drawing/render/codec/codecs.h"
#include "drawing/text/owned.h"

namespace vc::drawing::rendering {
namespace {

constexpr int kJpegQuality = 85;
// A small file with thousands of scans would take minutes.
constexpr int kMostScans = 500;
constexpr J_COLOR_SPACE kPixelOrder =
    std::endian::native == std::endian::little ? JCS_EXT_BGRA : JCS_EXT_ARGB;

struct JpegErrors : jpeg_error_mgr {
  std::jmp_buf jump{};

  JpegErrors() : jpeg_error_mgr{} {
    jpeg_std_error(this);
    error_exit = [](j_common_ptr codec) {
      std::longjmp(static_cast<JpegErrors*>(codec->err)->jump, 1);
    };
    output_message = [](j_common_ptr) {};
  }
};

void refuse_endless_scans(j_common_ptr codec) {
  if (reinterpret_cast<j_decompress_ptr>(codec)->input_scan_number > kMostScans) {
    codec->err->error_exit(codec);
  }
}

// Adobe's programs, which write nearly all CMYK files, store each ink inverted.
void convert_from_cmyk(Bitmap& bitmap) {
  for (std::uint32_t& pixel : bitmap.pixels) {
    const auto inks = std::bit_cast<std::array<std::uint8_t, 4>>(pixel);
    pixel = to_pixel(inks[0], inks[1], inks[2], inks[3]) | 0xff000000U;
  }
}

bool read_jpeg(jpeg_decompress_struct& codec, JpegErrors& errors, jpeg_progress_mgr& progress,
               std::string_view bytes, double share, Bitmap& bitmap) {
  codec.err = &errors;
  if (setjmp(errors.jump) != 0) return false;
  jpeg_create_decompress(&codec);
  codec.progress = &progress;
  jpeg_mem_src(&codec, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  jpeg_read_header(&codec, TRUE);
  codec.out_color_space = codec.num_components == 4 ? JCS_CMYK : kPixelOrder;
  codec.scale_num = static_cast<unsigned>(std::clamp(std::ceil(share * 8), 1.0, 8.0));
  codec.scale_denom = 8;
  jpeg_start_decompress(&codec);
  bitmap =
      Bitmap::filled(static_cast<int>(codec.output_width), static_cast<int>(codec.output_height));
  for (int y = 0; y < bitmap.height; ++y) {
    auto* row = reinterpret_cast<JSAMPROW>(bitmap.row(y));
    jpeg_read_scanlines(&codec, &row, 1);
  }
  return true;
}

bool write_jpeg(jpeg_compress_struct& codec, JpegErrors& errors, const Bitmap& bitmap,
                unsigned char** bytes, unsigned long* size) {
  codec.err = &errors;
  if (setjmp(errors.jump) != 0) return false;
  jpeg_create_compress(&codec);
  jpeg_mem_dest(&codec, bytes, size);
  codec.image_width = bitmap.width;
  codec.image_height = bitmap.height;
  codec.input_components = 4;
  codec.in_color_space = kPixelOrder;
  jpeg_set_defaults(&codec);
  jpeg_set_quality(&codec, kJpegQuality, TRUE);
  jpeg_start_compress(&codec, TRUE);
  for (int y = 0; y < bitmap.height; ++y) {
    auto* row = reinterpret_cast<JSAMPROW>(const_cast<std::uint32_t*>(bitmap.row(y)));
    jpeg_write_scanlines(&codec, &row, 1);
  }
  jpeg_finish_compress(&codec);
  return true;
}

}  // namespace

std::optional<Bitmap> decode_jpeg(std::string_view bytes, double share) {
  JpegErrors errors;
  jpeg_progress_mgr progress{.progress_monitor = refuse_endless_scans};
  jpeg_decompress_struct codec{};
  const Owned<jpeg_decompress_struct, jpeg_destroy_decompress> cleanup(&codec);
  Bitmap bitmap;
  if (!read_jpeg(codec, errors, progress, bytes, share, bitmap)) return std::nullopt;
  if (codec.out_color_space == JCS_CMYK) convert_from_cmyk(bitmap);
  return upright(std::move(bitmap), jpeg_orientation(bytes));
}

Result<std::string> encode_jpeg(const Bitmap& bitmap) {
  JpegErrors errors;
  jpeg_compress_struct codec{};
  const Owned<jpeg_compress_struct, jpeg_destroy_compress> cleanup(&codec);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  if (!write_jpeg(codec, errors, bitmap, &bytes, &size)) {
    return Error(Errc::internal_error, "The JPEG could not be written.", "Try a smaller image.");
  }
  const Owned<unsigned char, std::free> owner(bytes);
  return std::string(reinterpret_cast<const char*>(bytes), size);
}

}  // namespace vc::drawing::rendering
