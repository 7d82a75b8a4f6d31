#include "policy/consent.h"

#include <algorithm>

#include "base/hash.h"
#include "platform/process.h"

namespace vc::policy {

std::string ConsentLedger::issue(std::string principal, ConsentChannel channel,
                                 ConsentTerms terms) {
  constexpr std::size_t kTokenBytes = 24;
  constexpr std::size_t kMostOpenQuestions = 1024;
  const std::lock_guard lock(mutex_);
  drop_expired();
  if (open_.size() == kMostOpenQuestions) open_.pop_front();
  open_.push_back({platform::random_hex(kTokenBytes), std::move(principal), channel,
                   std::move(terms), now_() + kLifetime});
  return open_.back().token;
}

std::optional<ConsentTerms> ConsentLedger::redeem(std::string_view token,
                                                  std::string_view principal,
                                                  ConsentChannel channel) {
  const std::lock_guard lock(mutex_);
  drop_expired();
  const auto found = std::ranges::find_if(open_, [&](const OpenQuestion& question) {
    return question.principal == principal && question.channel == channel &&
           secrets_equal(question.token, token);
  });
  if (found == open_.end()) return std::nullopt;
  ConsentTerms terms = std::move(found->terms);
  open_.erase(found);
  return terms;
}

void ConsentLedger::drop_expired() {
  const auto now = now_();
  while (!open_.empty() && open_.front().expires <= now) open_.pop_front();
}

}  // namespace vc::policy
