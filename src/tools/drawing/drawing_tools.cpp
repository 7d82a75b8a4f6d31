#include "src/tools/catalogue.h"
#include "src/tools/drawing/shared.h"

namespace vc::tools {

std::vector<Tool> drawing_tools() {
  return {create_drawing_tool(),   read_drawing_tool(),        add_to_drawing_tool(),
          update_drawing_tool(),   delete_from_drawing_tool(), layout_drawing_tool(),
          validate_drawing_tool(), preview_drawing_tool(),     export_drawing_tool(),
          embed_drawing_tool(),    draw_notes_tool()};
}

}  // namespace vc::tools
