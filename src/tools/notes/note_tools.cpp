#include "src/tools/catalogue.h"

namespace vc {

std::vector<Tool> note_tools() {
  return {};
}

}  // namespace vc
