#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

namespace vc::policy {

// Who can answer: a person through the client, or the agent itself where the operator allows that.
enum class ConsentChannel : std::uint8_t { person, agent };

// Exactly what a yes is for.
struct ConsentTerms {
  std::string call_digest;   // of the tool and its arguments
  std::string files_digest;  // of what would be deleted, and how
};

// The questions that are open. A token is a random handle to a record kept here, so it can be
// neither forged, altered nor used twice. Safe to use from any thread.
class ConsentLedger {
 public:
  using Clock = std::function<std::chrono::steady_clock::time_point()>;

  static constexpr std::chrono::minutes kLifetime{5};

  explicit ConsentLedger(Clock now = std::chrono::steady_clock::now) : now_(std::move(now)) {}

  std::string issue(std::string principal, ConsentChannel channel, ConsentTerms terms);

  // Spends the token. Empty unless it is live and was issued to this principal on this channel.
  std::optional<ConsentTerms> redeem(std::string_view token, std::string_view principal,
                                     ConsentChannel channel);

 private:
  struct OpenQuestion {
    std::string token;
    std::string principal;
    ConsentChannel channel;
    ConsentTerms terms;
    std::chrono::steady_clock::time_point expires;
  };

  void drop_expired();

  Clock now_;
  std::mutex mutex_;
  std::deque<OpenQuestion> open_;  // oldest first
};

}  // namespace vc::policy
