#include "vault/commit/waiting_line.h"

namespace vc::vault {

std::unique_ptr<WaitingLine::Lead> WaitingLine::join(WaitingChange& change) {
  constexpr std::size_t kLargestParty = 64;
  std::unique_lock lock(mutex_);
  if (const auto party = open_; party && party->changes.size() < kLargestParty) {
    party->changes.push_back(&change);
    ++changes_;
    party->released.wait(lock, [&] { return party->is_released; });
    return nullptr;
  }
  auto party = std::make_shared<Party>();
  party->changes.push_back(&change);
  auto lead = std::make_unique<Lead>(*this, party);
  open_ = std::move(party);
  ++changes_;
  return lead;
}

const std::vector<WaitingChange*>& WaitingLine::Lead::close() const {
  const std::scoped_lock lock(line_.mutex_);
  if (line_.open_ == party_) line_.open_ = nullptr;
  return party_->changes;
}

WaitingLine::Lead::~Lead() {
  {
    const std::scoped_lock lock(line_.mutex_);
    if (line_.open_ == party_) line_.open_ = nullptr;
    party_->is_released = true;
    line_.changes_ -= party_->changes.size();
  }
  party_->released.notify_all();
}

}  // namespace vc::vault
