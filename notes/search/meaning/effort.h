// How much of the machine the model may take.
#pragma once

#include <cstdint>
#include <future>
#include <utility>

#include "platform/thread_priority.h"

namespace vc::notes {

enum class Effort : std::uint8_t { spare, full };

// On a thread of its own, since a priority cannot be raised again. `work` must take no lock that a
// call could be waiting for.
template <typename Work>
auto run_with(Effort effort, Work work) {
  return std::async(std::launch::async, [effort, work = std::move(work)] {
    if (effort == Effort::spare) platform::lower_thread_priority();
    return work();
  });
}

}  // namespace vc::notes
