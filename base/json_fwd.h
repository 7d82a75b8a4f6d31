#pragma once

#include <nlohmann/json_fwd.hpp>

namespace vc {

// Keeps its keys in the order given. Finding or adding a key takes linear time, so a large object
// is built with append_member (base/json.h).
using Json = nlohmann::ordered_json;

}  // namespace vc
