#pragma once

#include <string>

namespace vc {

// The absolute path of the running program; empty where the system does not tell.
std::string program_path();

}  // namespace vc
