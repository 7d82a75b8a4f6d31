#include "src/tools/catalogue.h"

namespace vc {

std::vector<Tool> structure_tools() {
  return {};
}

}  // namespace vc
