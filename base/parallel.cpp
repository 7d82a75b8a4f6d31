#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace vc {

std::size_t worker_count() {
  constexpr std::size_t kMostWorkers = 16;
  static const std::size_t kCount =
      std::clamp<std::size_t>(std::thread::hardware_concurrency(), 1, kMostWorkers);
  return kCount;
}

void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t item, std::size_t worker)>& body) {
  grain = std::max<std::size_t>(grain, 1);
  std::atomic<std::size_t> next = 0;
  std::mutex failure_mutex;
  std::exception_ptr failure;

  const auto work = [&](std::size_t worker) {
    try {
      for (std::size_t first = next.fetch_add(grain); first < count;
           first = next.fetch_add(grain)) {
        const std::size_t last = std::min(count, first + grain);
        for (std::size_t item = first; item < last; ++item) body(item, worker);
      }
    } catch (...) {
      next = count;
      const std::lock_guard lock(failure_mutex);
      if (!failure) failure = std::current_exception();
    }
  };

  const std::size_t workers = std::min(worker_count(), (count + grain - 1) / grain);
  std::vector<std::thread> threads;
  threads.reserve(workers);
  for (std::size_t worker = 1; worker < workers; ++worker) {
    try {
      threads.emplace_back(work, worker);
    } catch (const std::system_error&) {
      break;  // the threads that did start take its share
    }
  }
  work(0);
  for (std::thread& thread : threads) thread.join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace vc
