#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/render/codec/codecs.h"

namespace vc::drawing {
namespace {

using namespace std::string_view_literals;

// Bytes past the end count as 0.
std::uint32_t unsigned_at(std::string_view bytes, std::size_t offset, std::size_t size,
                          bool big_endian) {
  std::uint32_t value = 0;
  for (std::size_t step = 0; step < size; ++step) {
    const std::size_t at = offset + (big_endian ? step : size - 1 - step);
    value = value << 8 | (at < bytes.size() ? static_cast<unsigned char>(bytes[at]) : 0U);
  }
  return value;
}

std::uint32_t big_at(std::string_view bytes, std::size_t offset, std::size_t size) {
  return unsigned_at(bytes, offset, size, true);
}

std::uint32_t little_at(std::string_view bytes, std::size_t offset, std::size_t size) {
  return unsigned_at(bytes, offset, size, false);
}

std::optional<ImageInfo> sized(ImageType type, double width, double height) {
  if (!(width > 0 && height > 0 && width < 1e9 && height < 1e9)) return std::nullopt;
  return ImageInfo{type, std::max(1, static_cast<int>(std::lround(width))),
                   std::max(1, static_cast<int>(std::lround(height)))};
}

// The content of the first segment that `wanted(marker, content)` accepts.
template <typename Wanted>
std::string_view jpeg_segment(std::string_view bytes, const Wanted& wanted) {
  constexpr unsigned kStartOfScan = 0xda;
  for (std::size_t at = 2; at + 4 <= bytes.size();) {
    const unsigned marker = big_at(bytes, at + 1, 1);
    if (bytes[at] != '\xff' || marker == 0xff || marker <= 1 ||
        (marker >= 0xd0 && marker <= 0xd7)) {
      ++at;  // padding, or a marker without content
      continue;
    }
    if (marker == kStartOfScan) break;
    const std::size_t size = std::max(2U, big_at(bytes, at + 2, 2));
    if (const std::string_view content = bytes.substr(at + 4, size - 2); wanted(marker, content)) {
      return content;
    }
    at += 2 + size;
  }
  return {};
}

std::optional<ImageInfo> sniff_jpeg(std::string_view bytes) {
  const std::string_view frame = jpeg_segment(bytes, [](unsigned marker, std::string_view) {
    return marker >> 4 == 0xc && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
  });
  const bool sideways = rendering::jpeg_orientation(bytes) >= 5;
  return sized(ImageType::jpeg, big_at(frame, sideways ? 1 : 3, 2),
               big_at(frame, sideways ? 3 : 1, 2));
}

std::optional<ImageInfo> sniff_webp(std::string_view bytes) {
  constexpr std::uint32_t kSide = 0x3fff;
  const std::string_view kind = bytes.substr(12, 4);
  if (kind == "VP8X")
    return sized(ImageType::webp, little_at(bytes, 24, 3) + 1, little_at(bytes, 27, 3) + 1);
  if (kind == "VP8 ") {
    return sized(ImageType::webp, little_at(bytes, 26, 2) & kSide, little_at(bytes, 28, 2) & kSide);
  }
  if (kind != "VP8L") return std::nullopt;
  const std::uint32_t sides = little_at(bytes, 21, 4);
  return sized(ImageType::webp, (sides & kSide) + 1, (sides >> 14 & kSide) + 1);
}

std::optional<ImageInfo> sniff_bmp(std::string_view bytes) {
  const std::uint32_t header = little_at(bytes, 14, 4);
  if (header == 12) return sized(ImageType::bmp, little_at(bytes, 18, 2), little_at(bytes, 20, 2));
  if (header < 40 || header > 124) return std::nullopt;
  const double height = static_cast<std::int32_t>(little_at(bytes, 22, 4));
  return sized(ImageType::bmp, little_at(bytes, 18, 4), std::abs(height));
}

// The attributes of the root element, if that is <svg>.
std::optional<std::string_view> svg_root_attributes(std::string_view text) {
  text = trim_start(without_bom(text));
  while (text.starts_with("<?") || text.starts_with("<!")) {
    const bool has_subset = contains(text.substr(0, text.find('>')), "[");
    std::size_t end = 0;
    if (text.starts_with("<!--")) {
      end = text.find("-->");
    } else if (has_subset) {
      end = text.find(']');
    }
    end = text.find('>', end);
    if (end == std::string_view::npos) return std::nullopt;
    text = trim_start(text.substr(end + 1));
  }
  if (!text.starts_with("<svg") || text.size() < 5 || is_ascii_alnum(text[4])) return std::nullopt;
  return text.substr(4, text.find('>') - 4);
}

std::string_view xml_attribute(std::string_view attributes, std::string_view name) {
  while (true) {
    const std::size_t open = attributes.find_first_of("\"'");
    if (open == std::string_view::npos) return {};
    const std::size_t close = attributes.find(attributes[open], open + 1);
    if (close == std::string_view::npos) return {};
    const std::string_view before = attributes.substr(0, open);
    if (trim(before.substr(0, before.find('='))) == name)
      return attributes.substr(open + 1, close - open - 1);
    attributes.remove_prefix(close + 1);
  }
}

// In pixels; 0 if absent or relative.
double svg_length(std::string_view text) {
  constexpr std::pair<std::string_view, double> kUnits[] = {
      {"", 1},           {"px", 1},         {"pt", 96.0 / 72}, {"pc", 16}, {"in", 96},
      {"cm", 96 / 2.54}, {"mm", 96 / 25.4}, {"em", 16},        {"ex", 8}};
  text = trim(text);
  double number = 0;
  const std::string_view unit(std::from_chars(text.begin(), text.end(), number).ptr, text.end());
  for (const auto& [name, pixels] : kUnits) {
    if (unit == name) return number * pixels;
  }
  return 0;
}

std::optional<ImageInfo> sniff_svg(std::string_view text) {
  const std::optional<std::string_view> root = svg_root_attributes(text);
  if (!root) return std::nullopt;
  const std::string view_box = replace_all(xml_attribute(*root, "viewBox"), ",", " ");
  const std::vector<std::string_view> view = split_words(view_box);
  Size shape = view.size() == 4 ? Size{svg_length(view[2]), svg_length(view[3])} : Size{};
  if (shape.empty()) shape = {300, 150};
  const double width = svg_length(xml_attribute(*root, "width"));
  const double height = svg_length(xml_attribute(*root, "height"));
  if (width > 0 && height > 0) return sized(ImageType::svg, width, height);
  const double scale = std::max(width / shape.width, height / shape.height);
  return sized(ImageType::svg, shape.width * (scale > 0 ? scale : 1),
               shape.height * (scale > 0 ? scale : 1));
}

}  // namespace

int rendering::jpeg_orientation(std::string_view bytes) {
  constexpr std::string_view kExif = "Exif\0\0"sv;
  constexpr unsigned kOrientationTag = 0x112;
  const std::string_view segment =
      jpeg_segment(bytes, [&](unsigned marker, std::string_view content) {
        return marker == 0xe1 && content.starts_with(kExif);
      });
  if (segment.empty()) return 1;
  const std::string_view tiff = segment.substr(kExif.size());
  const bool big_endian = tiff.starts_with("MM");
  const std::size_t directory = unsigned_at(tiff, 4, 4, big_endian);
  for (std::size_t entry = 0; entry < unsigned_at(tiff, directory, 2, big_endian); ++entry) {
    const std::size_t at = directory + 2 + (12 * entry);
    if (unsigned_at(tiff, at, 2, big_endian) != kOrientationTag) continue;
    const unsigned orientation = unsigned_at(tiff, at + 8, 2, big_endian);
    if (orientation >= 1 && orientation <= 8) return static_cast<int>(orientation);
  }
  return 1;
}

std::optional<ImageInfo> sniff_image(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG\r\n\x1a\n")) {
    return sized(ImageType::png, big_at(bytes, 16, 4), big_at(bytes, 20, 4));
  }
  if (bytes.starts_with("\xff\xd8\xff")) return sniff_jpeg(bytes);
  if (bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a")) {
    return sized(ImageType::gif, little_at(bytes, 6, 2), little_at(bytes, 8, 2));
  }
  if (bytes.starts_with("RIFF") && bytes.size() >= 25 && bytes.substr(8, 4) == "WEBP")
    return sniff_webp(bytes);
  if (bytes.starts_with("BM")) return sniff_bmp(bytes);
  return sniff_svg(bytes);
}

}  // namespace vc::drawing
