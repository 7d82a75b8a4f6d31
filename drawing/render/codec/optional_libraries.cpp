// SVG, WebP, GIF and BMP. Linking their libraries would slow every start for the sake of rare
// files, so they are loaded when first needed. The few functions used are declared here.
#include <fmt/format.h>
#include <glib-object.h>

#include "drawing/render/codec/codecs.h"
#include "drawing/render/output/canvas.h"
#include "platform/shared_library.h"
#include "platform/system_images.h"

namespace vc::drawing::rendering {
namespace {

class OptionalLibrary : public platform::SharedLibrary {
 public:
  OptionalLibrary(std::string_view name, int version) : SharedLibrary(name, version), name_(name) {}

  [[nodiscard]] Error missing(ImageType type) const {
    return {Errc::io_error, fmt::format("Reading {} needs {}.", mime_type(type), name_),
            fmt::format("Install {}, or save the image as a PNG.", name_)};
  }

 private:
  std::string_view name_;
};

// With no address of its own, the document can refer to nothing but data URLs.
Result<Bitmap> draw_svg(std::string_view bytes, int width, int height) {
  static const OptionalLibrary library("librsvg-2", 2);
  const auto load =
      library.function<void*(const char*, gsize, GError**)>("rsvg_handle_new_from_data");
  const auto set_dpi = library.function<void(void*, double)>("rsvg_handle_set_dpi");
  const auto draw = library.function<gboolean(void*, cairo_t*, const cairo_rectangle_t*, GError**)>(
      "rsvg_handle_render_document");
  if (load == nullptr || set_dpi == nullptr || draw == nullptr)
    return library.missing(ImageType::svg);

  const Owned<void, g_object_unref> document(load(bytes.data(), bytes.size(), nullptr));
  const std::optional<ImageInfo> natural = sniff_image(bytes);
  if (!document || !natural) return damaged_image_error(ImageType::svg);
  set_dpi(document.get(), 96);
  Bitmap bitmap = Bitmap::filled(width, height);
  {
    const Canvas canvas = canvas_on(bitmap);
    const cairo_rectangle_t page{0, 0, 1.0 * natural->width, 1.0 * natural->height};
    cairo_scale(canvas.get(), width / page.width, height / page.height);
    if (draw(document.get(), canvas.get(), &page, nullptr) == FALSE) {
      return damaged_image_error(ImageType::svg);
    }
  }
  return bitmap;
}

Result<Bitmap> decode_webp(std::string_view bytes, int width, int height) {
  static const OptionalLibrary library("libwebp", 7);
  const auto decode = library.function<void*(const char*, std::size_t, void*, std::size_t, int)>(
      "WebPDecodeRGBAInto");
  if (decode == nullptr) return library.missing(ImageType::webp);
  std::vector<std::uint8_t> rgba(std::size_t{4} * width * height);
  if (decode(bytes.data(), bytes.size(), rgba.data(), rgba.size(), 4 * width) == nullptr) {
    return damaged_image_error(ImageType::webp);
  }
  return bitmap_from_bytes(rgba.data(), width, height, 4, std::size_t{4} * width);
}

// Of an animation, the first frame.
Result<Bitmap> decode_with_pixbuf(std::string_view bytes, ImageType type) {
  static const OptionalLibrary library("libgdk_pixbuf-2.0", 0);
  const auto open =
      library.function<void*(const char*, GError**)>("gdk_pixbuf_loader_new_with_type");
  const Owned<void, g_object_unref> loader(
      open == nullptr ? nullptr : open(type == ImageType::gif ? "gif" : "bmp", nullptr));
  if (!loader) return library.missing(type);

  const auto write =
      library.function<gboolean(void*, const char*, gsize, GError**)>("gdk_pixbuf_loader_write");
  const auto close = library.function<gboolean(void*, GError**)>("gdk_pixbuf_loader_close");
  const bool written = write(loader.get(), bytes.data(), bytes.size(), nullptr) != FALSE;
  const bool closed = close(loader.get(), nullptr) != FALSE;
  void* image = library.function<void*(void*)>("gdk_pixbuf_loader_get_pixbuf")(loader.get());
  if (!written || !closed || image == nullptr) return damaged_image_error(type);

  std::uint8_t* pixels = nullptr;
  int width = 0;
  int height = 0;
  int channels = 0;
  int stride = 0;
  g_object_get(image, "pixels", &pixels, "width", &width, "height", &height, "n-channels",
               &channels, "rowstride", &stride, nullptr);
  return bitmap_from_bytes(pixels, width, height, channels, stride);
}

}  // namespace

Result<Bitmap> decode_with_optional_library(std::string_view bytes, ImageType type, int width,
                                            int height) {
  if (type == ImageType::svg) return draw_svg(bytes, width, height);
  if (type == ImageType::webp) return decode_webp(bytes, width, height);
  const auto [rgba, error] = platform::decode_with_system(bytes, width, height);
  if (error == platform::failure::unsupported) return decode_with_pixbuf(bytes, type);
  if (error) return damaged_image_error(type);
  return bitmap_from_bytes(rgba.data(), width, height, 4, std::size_t{4} * width);
}

}  // namespace vc::drawing::rendering
