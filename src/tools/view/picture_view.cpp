#include "src/tools/view/picture_view.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/codec.h"
#include "drawing/files/pictures.h"
#include "drawing/render/image.h"
#include "src/tools/drawing/shared.h"

namespace vc::tools {
namespace {

constexpr int kRoughPictureSize = 3000;

std::string picture_address(drawing::ImageType type, std::string_view bytes) {
  return fmt::format("data:{};base64,{}", drawing::mime_type(type), base64_encode(bytes));
}

Json drawn_picture_view(const drawing::Picture& picture, drawing::ImageType type,
                        const drawing::Drawing& drawing) {
  const std::vector<drawing::Element*> elements = drawing.scene().live();
  // A dark page inverts a drawing as Excalidraw does, which would spoil a photograph in it.
  const bool is_line_art = std::ranges::none_of(elements, &drawing::Element::is_image);
  return {{"src", picture_address(type, picture.bytes)},
          {"x", picture.left},
          {"y", picture.top},
          {"width", picture.width / picture.scale},
          {"height", picture.height / picture.scale},
          {"lineArt", is_line_art}};
}

Result<drawing::Picture> render_for_view(const Call& call, std::string_view path,
                                         const drawing::Drawing& drawing,
                                         drawing::RenderOptions options) {
  options.theme = options.theme.value_or(drawing::Theme::light);
  return drawing::render_drawing(vault_access(call), path, drawing, options);
}

}  // namespace

Result<Json> drawing_picture_view(const Call& call, std::string_view path,
                                  const drawing::Drawing& drawing, drawing::RenderOptions options,
                                  std::size_t most_bytes) {
  options.format = drawing::PictureFormat::svg;
  VC_TRY(const drawing::Picture sharp, render_for_view(call, path, drawing, options));
  if (sharp.bytes.size() <= most_bytes) {
    return drawn_picture_view(sharp, drawing::ImageType::svg, drawing);
  }
  options.format = drawing::PictureFormat::png;
  options.scale = 2;
  options.max_size = kRoughPictureSize;
  options.max_bytes = most_bytes;
  VC_TRY(const drawing::Picture rough, render_for_view(call, path, drawing, std::move(options)));
  Json view = drawn_picture_view(rough, drawing::ImageType::png, drawing);
  view["rough"] = true;
  return view;
}

std::optional<Json> image_picture_view(std::string_view bytes, std::size_t most_bytes) {
  const std::optional<drawing::ImageInfo> info = drawing::sniff_image(bytes);
  if (!info) return std::nullopt;
  Json view{{"x", 0}, {"y", 0}, {"width", info->width}, {"height", info->height}};
  if (bytes.size() <= most_bytes) {
    view["src"] = picture_address(info->type, bytes);
    return view;
  }
  const auto fitted = drawing::fit_image(bytes, {kRoughPictureSize, most_bytes});
  if (!fitted) return std::nullopt;
  view["src"] = picture_address(fitted->info.type, fitted->bytes);
  view["rough"] = true;
  return view;
}

void attach_drawing_view(const Call& call, Reply& reply, std::string_view path,
                         const drawing::Drawing& drawing, const drawing::RenderOptions& options) {
  if (!call.has_viewer()) return;
  const auto picture = render_for_view(
      call, path, drawing,
      {.format = drawing::PictureFormat::svg, .ids = options.ids, .theme = options.theme});
  if (!picture) return;  // the viewer then shows the reply's own
  Json view = drawn_picture_view(*picture, drawing::ImageType::svg, drawing);
  if (options.theme) view["lineArt"] = false;
  reply.view = {{"path", path}, {"picture", std::move(view)}};
}

}  // namespace vc::tools
