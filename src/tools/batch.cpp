#include <fmt/core.h>

#include "base/limits.h"
#include "base/text/strings.h"
#include "src/tools/catalogue.h"

namespace vc::tools {
namespace {

struct BatchStep {
  std::string tool;
  Json arguments;
};

struct BatchArgs {
  std::vector<BatchStep> operations;
};

Result<Reply> apply_batch(WriteCall& call, const BatchArgs& args) {
  const std::size_t steps = args.operations.size();
  if (steps > limits::kBatchSteps) {
    return limit_error("The batch", counted(limits::kBatchSteps, "step"),
                       "Send it as several batches.");
  }
  Json results = Json::array();
  for (const BatchStep& step : args.operations) {
    VC_CHECK(call.progress().check());
    call.progress().report("Planning the batch", results.size(), steps);
    Result<Reply> reply = call.run_step(step.tool, step.arguments);
    if (!reply) {
      Error error = std::move(reply).error();
      error.message =
          fmt::format("Step {} failed, so nothing was written. {}", results.size(), error.message);
      return std::move(error).with("step", static_cast<std::int64_t>(results.size()));
    }
    results.push_back(std::move(reply->fields));
  }
  call.summarise("Batch of " + counted(steps, "step"));
  return Reply(Json{{"results", std::move(results)}});
}

}  // namespace

Tool batch_tool() {
  return define_tool<BatchArgs>({
      .name = "obsidian_apply_batch",
      .title = "Apply a batch",
      .summary = "Run writing tools (not undo) in order as one change, all or nothing. Each step "
                 "sees those before it.",
      .access = Access::write,
      .runs_others = true,
      .params = {required("operations", &BatchArgs::operations, "",
                          {required("tool", &BatchStep::tool, "Full tool name."),
                           required("arguments", &BatchStep::arguments, "").any_object()})
                     .min_size(1)},
      .outputs = {{"results", JsonType::array, JsonType::object}},
      .errors = {Errc::limit_exceeded},
      .write = apply_batch,
  });
}

}  // namespace vc::tools
