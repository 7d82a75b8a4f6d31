#include "src/mcp/http/delivery.h"

#include <fmt/format.h>

#include <utility>

namespace vc::mcp {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::seconds kLongestSilence{15};

std::string event_frames(const Outbox::Contents& contents) {
  std::string frames;
  const auto add = [&](const std::string& message) {
    if (!message.empty()) frames += fmt::format("event: message\ndata: {}\n\n", message);
  };
  for (const std::string& message : contents.messages) add(message);
  if (contents.response) add(contents.response->text);
  return frames;
}

}  // namespace

Delivery::~Delivery() {
  if (options_.on_end) options_.on_end();
}

std::optional<Response> Delivery::await_lone_response(bool may_stream) {
  const Clock::time_point too_quiet = Clock::now() + kLongestSilence;
  do {
    taken_ = options_.outbox->take(options_.check_interval);
    if (may_stream && !taken_.messages.empty()) return std::nullopt;
    if (taken_.response) return std::move(taken_.response);
    if (may_stream && Clock::now() >= too_quiet) return std::nullopt;
  } while (options_.still_wanted());
  return Response{};
}

void Delivery::stream(const net::HttpResponse::Write& write) {
  // Some clients show nothing, not even the headers, until the first byte of the body.
  Clock::time_point too_quiet;
  while (true) {
    std::string frames = event_frames(taken_);
    if (frames.empty() && Clock::now() >= too_quiet) frames = ":\n\n";
    if (!frames.empty()) {
      if (!write(frames)) return;
      too_quiet = Clock::now() + kLongestSilence;
    }
    if (taken_.response || !options_.still_wanted()) return;
    taken_ = options_.outbox->take(options_.check_interval);
  }
}

}  // namespace vc::mcp
