#include "src/tools/search/search_tools.h"

#include "src/tools/catalogue.h"

namespace vc::tools {

std::vector<Tool> search_tools() {
  return {search_notes_tool(), list_tags_tool()};
}

}  // namespace vc::tools
