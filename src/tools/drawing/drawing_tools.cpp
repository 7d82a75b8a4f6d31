#include "src/tools/catalogue.h"

namespace vc {

std::vector<Tool> drawing_tools() {
  return {};
}

}  // namespace vc
