#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "drawing/edit/drawing.h"
#include "drawing/render/render.h"
#include "src/tools/core/call.h"

namespace vc::tools {

// An SVG, or a PNG that is marked `rough` if that would pass `most_bytes`.
Result<Json> drawing_picture_view(const Call& call, std::string_view path,
                                  const drawing::Drawing& drawing, drawing::RenderOptions options,
                                  std::size_t most_bytes);

// Nothing unless the bytes are an image.
std::optional<Json> image_picture_view(std::string_view bytes, std::size_t most_bytes);

// Gives a viewer a picture that stays sharp when it is enlarged.
void attach_drawing_view(const Call& call, Reply& reply, std::string_view path,
                         const drawing::Drawing& drawing, const drawing::RenderOptions& options);

}  // namespace vc::tools
