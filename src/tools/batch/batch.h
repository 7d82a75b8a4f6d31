#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "src/tools/core/call.h"

namespace vc::tools {

struct BatchStep {
  std::string tool;
  Json arguments;
};

inline constexpr std::size_t kFilesInBatchReply = 20;

// Runs the steps once for every note that `query` finds, in path order.
Result<Reply> run_for_each_note(WriteCall& call, std::string_view query,
                                std::span<const BatchStep> steps);

// `cause` as the failure of the whole batch. `note` is the one that the step ran for, if any.
Error batch_failure(Error cause, std::size_t step, std::string_view note = {});

}  // namespace vc::tools
