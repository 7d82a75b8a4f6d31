#include "src/mcp/session/workers.h"

#include <algorithm>
#include <system_error>
#include <utility>

namespace vc::mcp {

Workers::~Workers() {
  wait_until_idle();
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  has_work_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Workers::post(Task task) {
  std::unique_lock lock(mutex_);
  ready_.push_back(std::move(task));
  wake_one(std::move(lock));
}

void Workers::post_after(std::chrono::milliseconds delay, Task task) {
  std::unique_lock lock(mutex_);
  delayed_.emplace(Clock::now() + delay, std::move(task));
  wake_one(std::move(lock));
}

void Workers::wait_until_idle() {
  std::unique_lock lock(mutex_);
  went_idle_.wait(lock, [this] { return running_ == 0 && ready_.empty(); });
}

void Workers::wake_one(std::unique_lock<std::mutex> lock) {
  const std::size_t wanted = std::clamp<std::size_t>(running_ + ready_.size(), 1, most_threads_);
  if (threads_.size() < wanted && !stopping_) {
    try {
      threads_.emplace_back([this] { work(); });
    } catch (const std::system_error&) {
      if (threads_.empty()) throw;  // otherwise the threads there are will get to it
    }
  }
  lock.unlock();
  has_work_.notify_one();
}

void Workers::work() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    while (!delayed_.empty() && delayed_.begin()->first <= Clock::now()) {
      ready_.push_back(std::move(delayed_.extract(delayed_.begin()).mapped()));
    }
    if (!ready_.empty()) {
      Task task = std::move(ready_.front());
      ready_.pop_front();
      ++running_;
      lock.unlock();
      std::exchange(task, nullptr)();
      lock.lock();
      if (--running_ == 0 && ready_.empty()) went_idle_.notify_all();
    } else if (delayed_.empty()) {
      has_work_.wait(lock);
    } else {
      const Clock::time_point due = delayed_.begin()->first;
      has_work_.wait_until(lock, due);
    }
  }
}

void Lane::post(Workers& workers, Task task) {
  {
    const std::lock_guard lock(queue_->mutex);
    queue_->tasks.push_back(std::move(task));
    if (std::exchange(queue_->running, true)) return;
  }
  workers.post([queue = queue_] { run_all(*queue); });
}

void Lane::run_all(Queue& queue) {
  std::unique_lock lock(queue.mutex);
  while (!queue.tasks.empty()) {
    Task task = std::move(queue.tasks.front());
    queue.tasks.pop_front();
    lock.unlock();
    std::exchange(task, nullptr)();
    lock.lock();
  }
  queue.running = false;
}

}  // namespace vc::mcp
