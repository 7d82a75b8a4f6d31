#include "drawing/render/compose/images.h"

#include <map>

#include "base/limits.h"
#include "base/text/codec.h"
#include "base/text/strings.h"
#include "drawing/render/codec/codecs.h"
#include "drawing/render/compose/layers.h"
#include "drawing/render/compose/shapes.h"

namespace vc::drawing::rendering {
namespace {

constexpr std::size_t kMostDecodedPixels = 4 * limits::kPicturePixels;

struct ImageSlot {
  Size largest;  // in pixels, of all the places where it is shown
  std::shared_ptr<const LoadedImage> image{};
  std::string label{};
};

std::string data_url_bytes(std::string_view url) {
  const std::size_t comma = url.find(',');
  if (!url.starts_with("data:") || comma == std::string_view::npos) return {};
  const std::string_view payload = url.substr(comma + 1);
  if (!url.substr(0, comma).ends_with(";base64")) return percent_decode(payload);
  return base64_decode(payload).value_or("");
}

Box uncropped_box(const Element& element) {
  const Box crop = element.crop();
  const double width = element.size().width / crop.width;
  const double height = element.size().height / crop.height;
  return {-crop.x * width, -crop.y * height, width, height};
}

void darken(Bitmap& bitmap) {
  for (std::uint32_t& pixel : bitmap.pixels) {
    if (pixel != 0) pixel = to_pixel(for_dark_theme(from_pixel(pixel)));
  }
}

void fill_slot(ImageSlot& slot, std::string_view file_id, const ImageSupply& supply) {
  ImageSource source = supply.load ? supply.load(file_id) : ImageSource{};
  slot.label = source.label.empty() ? "Image" : std::move(source.label);
  if (source.bytes.empty()) {
    source.bytes = data_url_bytes(supply.scene.file_url(file_id));
  }
  const std::optional<ImageInfo> info = sniff_image(source.bytes);
  if (!info) return;
  LoadedImage image{*info};
  if (supply.format == PictureFormat::svg) {
    image.bytes = std::move(source.bytes);
  } else {
    Result<Bitmap> pixels = decode_image(source.bytes, *info, slot.largest);
    if (!pixels) return;
    image.pixels = *std::move(pixels);
    if (supply.dark && info->type == ImageType::svg) darken(image.pixels);
  }
  slot.image = std::make_shared<const LoadedImage>(std::move(image));
}

Result<std::map<std::string_view, ImageSlot>> load_images(std::span<const PlacedLayer> layers,
                                                          const ImageSupply& supply) {
  std::map<std::string_view, ImageSlot> slots;
  for (const PlacedLayer& placed : layers) {
    if (placed.element->type() != ElementType::image) continue;
    const Box whole = uncropped_box(*placed.element);
    Size& largest = slots[placed.element->get(field::kFileId)].largest;
    largest = {std::max(largest.width, whole.width * supply.scale),
               std::max(largest.height, whole.height * supply.scale)};
  }
  std::size_t pixels = 0;
  for (auto& [file_id, slot] : slots) {
    fill_slot(slot, file_id, supply);
    // An SVG holds its images as they are, and is copied about as often as a pixel has bytes.
    pixels += slot.image ? slot.image->pixels.pixels.size() + slot.image->bytes.size() : 0;
    if (pixels > kMostDecodedPixels) {
      return limit_error("The size of the drawing's images", "256 megapixels in all",
                         "Ask for a smaller picture, or for a part of the drawing.");
    }
  }
  return slots;
}

}  // namespace

Result<std::vector<Placeholder>> add_images(std::span<PlacedLayer> layers,
                                            const ImageSupply& supply) {
  VC_TRY(const auto slots, load_images(layers, supply));
  std::vector<Placeholder> placeholders;
  for (PlacedLayer& placed : layers) {
    const Element& element = *placed.element;
    if (element.type() == ElementType::embed) {
      placeholders.push_back({std::string(element.id()), std::string(embed_label(element))});
    }
    if (element.type() != ElementType::image || element.size().empty()) continue;
    const auto [width, height] = element.size();
    if (const ImageSlot& slot = slots.at(element.get(field::kFileId)); slot.image) {
      placed.layer.marks.emplace_back(ImageMark{slot.image,
                                                {0, 0, width, height},
                                                uncropped_box(element),
                                                element.flip(),
                                                corner_radius(element, std::min(width, height))});
    } else {
      VC_TRY(placed.layer.marks, placeholder_marks({width, height}, slot.label));
      placeholders.push_back({std::string(element.id()), slot.label});
    }
  }
  return placeholders;
}

}  // namespace vc::drawing::rendering
