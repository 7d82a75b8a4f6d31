#pragma once

namespace vc::platform {

// For the calling thread alone, and for good.
void lower_thread_priority();

}  // namespace vc::platform
