#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace vc::mcp {

// Must not throw.
using Task = std::function<void()>;

// A pool that starts a thread only when every one it has is busy, and never wakes without work.
// Any thread may use it.
class Workers {
 public:
  explicit Workers(std::size_t most_threads) : most_threads_(most_threads) {}
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  // Runs what was posted and drops what is not yet due.
  ~Workers();

  void post(Task task);
  void post_after(std::chrono::milliseconds delay, Task task);

  // Until nothing is running or ready to run.
  void wait_until_idle();

 private:
  using Clock = std::chrono::steady_clock;

  void wake_one(std::unique_lock<std::mutex> lock);
  void work();

  const std::size_t most_threads_;
  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable went_idle_;
  std::deque<Task> ready_;
  std::multimap<Clock::time_point, Task> delayed_;
  std::vector<std::thread> threads_;
  std::size_t running_ = 0;
  bool stopping_ = false;
};

// Runs its tasks one at a time, in the order posted, on whichever worker is free.
class Lane {
 public:
  void post(Workers& workers, Task task);

 private:
  struct Queue {
    std::mutex mutex;
    std::deque<Task> tasks;
    bool running = false;
  };

  static void run_all(Queue& queue);

  std::shared_ptr<Queue> queue_ = std::make_shared<Queue>();
};

}  // namespace vc::mcp
