#include "src/mcp/session/batch.h"

#include <mutex>
#include <string>
#include <utility>

namespace vc::mcp {
namespace {

class BatchChannel final : public Channel {
 public:
  BatchChannel(std::shared_ptr<Channel> whole, std::size_t messages)
      : whole_(std::move(whole)), unfinished_(messages) {}

  void send(std::string message) override { whole_->send(std::move(message)); }

  void finish(Response response) override {
    const std::lock_guard lock(mutex_);
    if (!response.text.empty()) {
      array_ += array_.empty() ? '[' : ',';
      array_ += response.text;
    }
    if (--unfinished_ > 0) return;
    if (!array_.empty()) array_ += ']';
    whole_->finish({std::move(array_)});
  }

 private:
  const std::shared_ptr<Channel> whole_;
  std::mutex mutex_;
  std::size_t unfinished_;
  std::string array_;
};

}  // namespace

std::shared_ptr<Channel> make_batch_channel(std::shared_ptr<Channel> whole, std::size_t messages) {
  return std::make_shared<BatchChannel>(std::move(whole), messages);
}

}  // namespace vc::mcp
