#include "notes/documents/reading_queue.h"

#include <algorithm>
#include <random>

namespace vc::notes {

ReadingQueue::~ReadingQueue() {
  {
    const std::scoped_lock lock(mutex_);  // after this, no thread starts another
    stop_.request_stop();
  }
  for (std::thread& thread : threads_) {
    if (thread.joinable()) thread.join();
  }
}

void ReadingQueue::enter_lane(const std::string& path, ReadingLane lane) {
  const auto number = static_cast<std::size_t>(lane);
  lanes_[number].push_back(path);
  if (threads_[number].joinable() || stop_.stop_requested()) return;
  threads_[number] = std::thread([this, lane] { work(lane, stop_.get_token()); });
}

void ReadingQueue::add(std::vector<std::string> paths, ReadingLane lane) {
  if (paths.empty()) return;
  // Two servers on one cache then share the work, where in step they would both do all of it.
  std::ranges::shuffle(paths, std::minstd_rand(std::random_device()()));
  const std::scoped_lock lock(mutex_);
  for (const std::string& path : paths) {
    if (jobs_.try_emplace(path, Job{lane, Clock::now()}).second) enter_lane(path, lane);
  }
  changed_.notify_all();
}

void ReadingQueue::work(ReadingLane lane, const std::stop_token& stop) {
  std::deque<std::string>& waiting = lanes_[static_cast<std::size_t>(lane)];
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !waiting.empty(); }) && !stop.stop_requested()) {
    const std::string path = std::move(waiting.front());
    waiting.pop_front();
    lock.unlock();
    const std::optional<ReadingLane> next = read_(path, lane, stop);
    lock.lock();
    if (next) {
      jobs_.at(path).lane = *next;
      enter_lane(path, *next);
    } else {
      jobs_.erase(path);
    }
    changed_.notify_all();
  }
}

Result<void> ReadingQueue::wait_for(const std::vector<std::string>& paths, ReadingLane slowest,
                                    std::chrono::milliseconds patience, const Progress& progress) {
  constexpr std::chrono::milliseconds kBetweenLooks{50};
  const auto is_awaited = [&](const std::string& path) {
    const auto job = jobs_.find(path);
    return job != jobs_.end() && job->second.lane <= slowest &&
           Clock::now() < job->second.added + patience;
  };
  for (std::size_t done = 0; done < paths.size();) {
    VC_CHECK(progress.check());
    progress.report("Reading PDFs and images", done, paths.size());
    std::unique_lock lock(mutex_);
    if (changed_.wait_for(lock, kBetweenLooks, [&] { return !is_awaited(paths[done]); })) ++done;
  }
  return {};
}

std::size_t ReadingQueue::size() const {
  const std::scoped_lock lock(mutex_);
  return jobs_.size();
}

}  // namespace vc::notes
