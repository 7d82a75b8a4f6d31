#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

#include "platform/streams.h"
#include "src/mcp/wire/channel.h"

namespace vc::mcp {

// Writes whole lines to standard output, in order, from any thread. A client that sends everything
// before it reads anything must not stall our reading, so a line that might block is left to a
// thread of its own.
class LineWriter final : public Channel {
 public:
  // Waits until all is written, or nobody reads any more.
  ~LineWriter() override;

  void send(std::string message) override;
  void finish(Response response) override;

 private:
  void write_backlog();

  platform::PrivateOutput output_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::string backlog_;
  bool writing_ = false;
  bool closing_ = false;
  std::thread writer_;
};

}  // namespace vc::mcp
