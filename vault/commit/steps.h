#pragma once

// Carrying out a record's steps, one wave at a time. All three are durable once they return.

#include <cstdint>
#include <span>

#include "base/result.h"
#include "vault/disk/root.h"
#include "vault/journal/record.h"

namespace vc::vault {

std::span<const Step> steps_of_wave(const Record& record, std::uint64_t wave);

// Gives `conflict` if a name is taken or gone, or if what is to be erased has changed.
Result<void> apply_wave(const VaultRoot& root, std::span<const Step> steps);

// Takes back whichever of the steps have happened. May be repeated, and overwrites nothing.
Result<void> roll_back_wave(const VaultRoot& root, std::span<const Step> steps);

// After the commit, removes what was only set aside. May be repeated.
Result<void> clean_up_steps(const VaultRoot& root, std::span<const Step> steps);

}  // namespace vc::vault
