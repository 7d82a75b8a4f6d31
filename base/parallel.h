#pragma once

#include <cstddef>
#include <functional>

namespace vc {

// How many threads parallel_for uses at most.
std::size_t worker_count();

// Calls `body(item, worker)` for each item below `count`, on all cores, and waits. `worker` is
// below worker_count() and names the thread, for scratch space. Items are handed out `grain` at a
// time, so a job no larger than that starts no thread. An exception stops the job and is thrown
// again here.
void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t item, std::size_t worker)>& body);

}  // namespace vc
