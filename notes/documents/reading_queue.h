// The PDFs and images that wait to be read.
#pragma once

#include <array>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

#include "base/progress.h"
#include "base/result.h"

namespace vc::notes {

// Each lane has a thread, so that neither OCR nor a file that hangs holds up an ordinary PDF.
enum class ReadingLane : std::uint8_t { quick, ocr, stubborn };

// Safe to use from any thread.
class ReadingQueue {
 public:
  // Reads one file, and gives the lane in which it must go on, if any. Must not throw.
  using Read = std::function<std::optional<ReadingLane>(const std::string& path, ReadingLane lane,
                                                        const std::stop_token& stop)>;

  explicit ReadingQueue(Read read) : read_(std::move(read)) {}
  ~ReadingQueue();

  // Those that are already in a lane stay there.
  void add(std::vector<std::string> paths, ReadingLane lane);

  // Until each is read, has proved stubborn or slower than `slowest`, or has been here for
  // `patience`.
  Result<void> wait_for(const std::vector<std::string>& paths, ReadingLane slowest,
                        std::chrono::milliseconds patience, const Progress& progress);

  std::size_t size() const;

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::size_t kLanes = 3;

  struct Job {
    ReadingLane lane;
    Clock::time_point added;
  };

  void enter_lane(const std::string& path, ReadingLane lane);
  void work(ReadingLane lane, const std::stop_token& stop);

  Read read_;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::map<std::string, Job> jobs_;
  std::array<std::deque<std::string>, kLanes> lanes_;
  std::stop_source stop_;
  std::array<std::thread, kLanes> threads_;
};

}  // namespace vc::notes
