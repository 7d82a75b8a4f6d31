#include "drawing/render/output/svg.h"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "base/text/codec.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/text/characters.h"
#include "drawing/text/font_stack.h"

namespace vc::drawing::rendering {
namespace {

// As short as hundredths allow.
std::string svg_number(double value) {
  return fmt::format("{}", (std::round(value * 100) / 100) + 0.0);
}

std::string svg_pair(Point point) {
  return svg_number(point.x) + " " + svg_number(point.y);
}

std::string svg_box(const Box& box) {
  return fmt::format(R"(x="{}" y="{}" width="{}" height="{}")", svg_number(box.x),
                     svg_number(box.y), svg_number(box.width), svg_number(box.height));
}

std::string path_data(const Path& path) {
  std::string data;
  for (const auto& [verb, to, first, second] : path.steps()) {
    if (verb == PathStep::Verb::curve) {
      data += fmt::format("C{} {} {}", svg_pair(first), svg_pair(second), svg_pair(to));
    } else {
      data += (verb == PathStep::Verb::move ? "M" : "L") + svg_pair(to);
    }
  }
  return data;
}

// `line` has been through displayed_line, which leaves only characters that XML allows.
std::string xml_escaped(std::string_view line) {
  std::string escaped;
  for (const char byte : line) {
    if (byte == '&' || byte == '<' || byte == '>' || byte == '"') {
      escaped += fmt::format("&#{};", static_cast<int>(byte));
    } else {
      escaped += byte;
    }
  }
  return escaped;
}

std::string svg_paint(std::string_view property, Color color) {
  std::string paint = fmt::format(R"({}="{}")", property, color.hex());
  if (color.alpha < 1)
    paint += fmt::format(R"( {}-opacity="{}")", property, svg_number(color.alpha));
  return paint;
}

class SvgWriter {
 public:
  explicit SvgWriter(const DisplayList& list) : list_(list) {}

  std::string document(const Viewport& viewport) && {
    for (const Layer& layer : list_.layers) add_layer(layer);
    const Box page{0, 0, list_.area.width, list_.area.height};
    const std::string background =
        list_.background.visible()
            ? fmt::format("<rect {} {}/>\n", svg_box(page), svg_paint("fill", list_.background))
            : "";
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
        R"(width="{}" height="{}" viewBox="0 0 {}" fill="none" stroke-linecap="round" )"
        R"(stroke-linejoin="round" xml:space="preserve">)"
        "\n<defs>\n<style>\ntext {{ white-space: pre }}\n{}</style>\n{}</defs>\n{}{}</svg>\n",
        viewport.width, viewport.height, svg_pair({page.width, page.height}), font_faces(),
        definitions_, background, body_);
  }

  void operator()(const StrokeMark& stroke) {
    body_ += fmt::format(R"(<path d="{}" {} stroke-width="{}")", path_data(stroke.path),
                         svg_paint("stroke", stroke.color), svg_number(stroke.width));
    if (stroke.dashes) {
      body_ += fmt::format(R"( stroke-dasharray="{}")",
                           svg_pair({stroke.dashes->on, stroke.dashes->off}));
    }
    body_ += "/>";
  }

  void operator()(const FillMark& fill) {
    body_ +=
        fmt::format(R"(<path d="{}" {}{}/>)", path_data(fill.path), svg_paint("fill", fill.color),
                    fill.even_odd ? R"( fill-rule="evenodd")" : "");
  }

  void operator()(const TextMark& text) {
    std::string families;
    for (const BundledFont* font : text.fonts->fonts())
      families += fmt::format("{}, ", font->name());
    remember_characters(text);
    // "start" and "end" follow the direction of the text; our alignment does not.
    const bool reversed = starts_right_to_left(text.text);
    constexpr std::array<std::string_view, 3> kAnchors = {"start", "middle", "end"};
    const auto side = static_cast<std::size_t>(text.align);
    body_ += fmt::format(
        R"(<text x="{}" y="{}" font-family="{}sans-serif" font-size="{}" text-anchor="{}" {}{}>{}</text>)",
        svg_number(text.anchor.x), svg_number(text.anchor.y), families, svg_number(text.size),
        kAnchors.at(reversed ? 2 - side : side), svg_paint("fill", text.color),
        reversed ? R"( direction="rtl")" : "", xml_escaped(text.text));
  }

  void operator()(const ImageMark& mark) {
    const ImageInfo& info = mark.image->info;
    const Point middle = mark.box.centre();
    const Point corner = mark.whole.corner() - middle;
    body_ += fmt::format(
        R"svg(<g {} opacity="{}"><use xlink:href="#{}" transform="matrix({} 0 0 {} {})"/></g>)svg",
        clip_to(path_data(rounded_rectangle(mark.box, mark.corner_radius))),
        svg_number(mark.opacity), image_id(*mark.image),
        mark.flip.x * mark.whole.width / info.width, mark.flip.y * mark.whole.height / info.height,
        svg_pair(middle + Point{mark.flip.x * corner.x, mark.flip.y * corner.y}));
  }

 private:
  void add_layer(const Layer& layer) {
    if (layer.marks.empty()) return;
    const Point shift = list_.area.corner() * -1;
    std::string closing;
    const auto open = [&](std::string_view tag, const std::string& attributes) {
      body_ += fmt::format("<{} {}>", tag, attributes);
      closing.insert(0, fmt::format("</{}>", tag));
    };
    // Any other kind of link means nothing outside Obsidian, or runs code.
    if (layer.link.starts_with("https://") || layer.link.starts_with("http://")) {
      open("a", fmt::format(R"(xlink:href="{}")", xml_escaped(displayed_line(layer.link))));
    }
    if (layer.frame)
      open("g", clip_to(path_data(rounded_rectangle(layer.frame->moved(shift), kFrameRadius))));
    if (layer.hole) {
      open("g", clip_to(path_data(rounded_rectangle(list_.area.moved(shift), 0)) +
                        path_data(rounded_rectangle(layer.hole->moved(shift), 0))));
    }
    std::string transform = fmt::format("translate({})", svg_pair(layer.origin + shift));
    if (layer.angle != 0) {
      transform += fmt::format(" rotate({:.4f} {})", layer.angle * 180 / std::numbers::pi,
                               svg_pair(layer.pivot));
    }
    open("g", fmt::format(R"(transform="{}")", transform));
    for (const Mark& mark : layer.marks) std::visit(*this, mark);
    body_ += closing + "\n";
  }

  // The attribute that clips to a path. Equal paths share one definition.
  std::string clip_to(const std::string& data) {
    const auto [entry, added] = clips_.try_emplace(data, clips_.size());
    if (added) {
      definitions_ +=
          fmt::format(R"(<clipPath id="clip{}"><path d="{}" clip-rule="evenodd"/></clipPath>)"
                      "\n",
                      entry->second, data);
    }
    return fmt::format(R"svg(clip-path="url(#clip{})")svg", entry->second);
  }

  // An image shown this way can run no script and load nothing, even if it is an SVG.
  std::string image_id(const LoadedImage& image) {
    const auto [entry, added] = images_.try_emplace(&image, images_.size());
    std::string id = fmt::format("image{}", entry->second);
    if (!added) return id;
    const bool darkened = list_.dark && image.info.type == ImageType::svg;
    definitions_ += fmt::format(
        R"(<image id="{}" width="{}" height="{}" preserveAspectRatio="none"{} xlink:href="data:{};base64,{}"/>)"
        "\n",
        id, image.info.width, image.info.height,
        darkened ? R"svg( filter="invert(93%) hue-rotate(180deg)")svg" : "",
        mime_type(image.info.type), base64_encode(image.bytes));
    return id;
  }

  void remember_characters(const TextMark& text) {
    for (std::size_t at = 0; at < text.text.size();) {
      const auto [character, size] = decode_utf8(text.text, at);
      at += size;
      if (const BundledFont* font = text.fonts->font_for(character)) {
        UsedFont& used = fonts_[font->name()];
        used.font = font;
        used.characters.insert(character);
      }
    }
  }

  [[nodiscard]] std::string font_faces() const {
    std::string rules;
    for (const auto& [name, used] : fonts_) {
      rules +=
          fmt::format("@font-face {{ font-family: '{}'; src: url(data:font/ttf;base64,{}) }}\n",
                      name, base64_encode(used.font->subset(used.characters)));
    }
    return rules;
  }

  struct UsedFont {
    const BundledFont* font = nullptr;
    std::set<char32_t> characters;
  };

  const DisplayList& list_;
  std::string definitions_, body_;
  std::map<std::string, std::size_t> clips_;
  std::map<const LoadedImage*, std::size_t> images_;
  std::map<std::string_view, UsedFont> fonts_;
};

}  // namespace

std::string write_svg(const DisplayList& list, const Viewport& viewport) {
  return SvgWriter(list).document(viewport);
}

}  // namespace vc::drawing::rendering
