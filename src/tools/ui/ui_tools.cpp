#include "src/tools/catalogue.h"

namespace vc {

std::vector<Tool> ui_tools() {
  return {};
}

}  // namespace vc
