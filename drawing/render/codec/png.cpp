// lodepng reads. Writing goes through ISA-L, as zlib alone takes longer to pack a preview than
// a browser takes to export it.
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <lodepng.h>

#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <span>
#include <utility>

#include "base/limits.h"
#include "drawing/render/codec/codecs.h"
#include "drawing/text/owned.h"

namespace vc::drawing::rendering {
namespace {

enum class Effort : std::uint8_t { quick, thorough };

void append_big_endian(std::string& bytes, std::size_t value) {
  for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(value >> shift);
}

// Writes one byte too many after an opaque row, which lets each pixel be a single store.
void write_png_row(std::uint8_t* out, std::span<const std::uint32_t> row, bool opaque) {
  if (opaque) {
    for (const std::uint32_t pixel : row) {
      const std::uint32_t bytes =
          std::endian::native == std::endian::little ? __builtin_bswap32(pixel << 8) : pixel << 8;
      std::memcpy(out, &bytes, 4);
      out += 3;
    }
    return;
  }
  for (const std::uint32_t pixel : row) {
    const Color color = from_pixel(pixel);
    *out++ = color.red;
    *out++ = color.green;
    *out++ = color.blue;
    *out++ = static_cast<std::uint8_t>(pixel >> 24);
  }
}

// A zlib stream.
class Deflater {
 public:
  explicit Deflater(Effort effort)
      : scratch_(effort == Effort::quick ? ISAL_DEF_LVL1_DEFAULT : ISAL_DEF_LVL2_DEFAULT) {
    isal_deflate_init(stream_.get());
    stream_->level = effort == Effort::quick ? 1 : 2;
    stream_->level_buf = scratch_.data();
    stream_->level_buf_size = scratch_.size();
    stream_->gzip_flag = IGZIP_ZLIB;
  }

  void add(std::span<std::uint8_t> bytes, bool last) {
    stream_->next_in = bytes.data();
    stream_->avail_in = bytes.size();
    stream_->end_of_stream = last ? 1 : 0;
    std::array<std::uint8_t, 1 << 15> out;
    do {
      stream_->next_out = out.data();
      stream_->avail_out = out.size();
      isal_deflate(stream_.get());
      packed_.append(reinterpret_cast<const char*>(out.data()), out.size() - stream_->avail_out);
    } while (stream_->avail_out == 0);
  }

  [[nodiscard]] const std::string& packed() const { return packed_; }

 private:
  std::unique_ptr<isal_zstream> stream_ = std::make_unique<isal_zstream>();
  std::vector<std::uint8_t> scratch_;
  std::string packed_;
};

// Flat colour packs best unfiltered. A photograph needs each row as its difference from the last.
std::string write_png(const Bitmap& bitmap, Effort effort) {
  constexpr std::size_t kBandBytes = 1 << 18;
  constexpr std::uint8_t kFilterUp = 2;
  const bool opaque = bitmap.is_opaque();
  const std::size_t stride = 1 + (static_cast<std::size_t>(bitmap.width) * (opaque ? 3 : 4));
  std::vector<std::uint8_t> band(kBandBytes + stride + 1);
  std::vector<std::uint8_t> above(stride);
  Deflater deflater(effort);
  std::size_t filled = 0;
  for (int y = 0; y < bitmap.height; ++y) {
    std::uint8_t* row = band.data() + filled;
    row[0] = effort == Effort::quick ? 0 : kFilterUp;
    write_png_row(row + 1, {bitmap.row(y), bitmap.row(y + 1)}, opaque);
    if (effort == Effort::thorough) {
      for (std::size_t at = 1; at < stride; ++at) row[at] -= std::exchange(above[at], row[at]);
    }
    filled += stride;
    const bool last = y + 1 == bitmap.height;
    if (last || filled >= kBandBytes) deflater.add({band.data(), std::exchange(filled, 0)}, last);
  }

  std::string header;
  append_big_endian(header, bitmap.width);
  append_big_endian(header, bitmap.height);
  header += {8, static_cast<char>(opaque ? LCT_RGB : LCT_RGBA), 0, 0, 0};
  std::string png = "\x89PNG\r\n\x1a\n";
  append_png_chunk(png, "IHDR", header);
  append_png_chunk(png, "IDAT", deflater.packed());
  append_png_chunk(png, "IEND", {});
  return png;
}

}  // namespace

void append_png_chunk(std::string& png, std::string_view type, std::string_view content) {
  append_big_endian(png, content.size());
  const std::size_t start = png.size();
  png.append(type).append(content);
  append_big_endian(png, crc32_gzip_refl(0, reinterpret_cast<unsigned char*>(png.data() + start),
                                         png.size() - start));
}

std::optional<Bitmap> decode_png(std::string_view bytes) {
  lodepng::State state;
  state.decoder.read_text_chunks = 0;
  state.decoder.zlibsettings.max_output_size = 9 * limits::kPicturePixels;
  unsigned char* rgba = nullptr;
  unsigned width = 0;
  unsigned height = 0;
  const unsigned failure =
      lodepng_decode(&rgba, &width, &height, &state,
                     reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  const Owned<unsigned char, std::free> owner(rgba);
  if (failure != 0) return std::nullopt;
  return bitmap_from_bytes(rgba, static_cast<int>(width), static_cast<int>(height), 4,
                           width * std::size_t{4});
}

std::string encode_png(const Bitmap& bitmap, std::size_t max_bytes) {
  std::string quick = write_png(bitmap, Effort::quick);
  if (max_bytes == 0 || quick.size() <= max_bytes) return quick;
  std::string thorough = write_png(bitmap, Effort::thorough);
  return thorough.size() < quick.size() ? std::move(thorough) : std::move(quick);
}

}  // namespace vc::drawing::rendering
