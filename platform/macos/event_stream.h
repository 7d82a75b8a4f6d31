#pragma once

// All that needs a framework.

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace vc::platform {

enum class TreeEvent : std::uint8_t { file, folder, loss };
using TreeListener = std::function<void(std::string_view absolute_path, TreeEvent event)>;

// Calls the listener on a thread of the system's, for as long as the result lives. Null on failure.
std::shared_ptr<void> listen_to_trees(const std::vector<std::string>& roots, TreeListener listener);

}  // namespace vc::platform
