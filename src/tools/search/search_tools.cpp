#include "src/tools/catalogue.h"

namespace vc {

std::vector<Tool> search_tools() {
  return {};
}

}  // namespace vc
