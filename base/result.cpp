#include "base/result.h"

#include <stdexcept>

namespace vc {

void throw_absent_side() {
  throw std::logic_error("A result was asked for the side that it lacks.");
}

}  // namespace vc
