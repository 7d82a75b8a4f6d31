#include <fmt/core.h>

#include "base/limits.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "src/tools/batch/batch.h"
#include "src/tools/batch/tally.h"
#include "src/tools/catalogue.h"

namespace vc::tools {
namespace {

struct BatchArgs {
  std::vector<BatchStep> operations;
  std::optional<std::string> each;
  std::optional<bool> details;
};

Json totals_of_batch(const BatchTally& tally, std::size_t steps,
                     const vault::Transaction& transaction) {
  const std::vector<vault::ChangedFile> changes = transaction.changes();
  Json files = Json::array();
  for (const vault::ChangedFile& file : changes) {
    if (files.size() < kFilesInBatchReply) files.push_back(file.path);
  }
  Json fields{{"steps", steps}, {"changed", changes.size()}, {"files", std::move(files)}};
  tally.report(fields);
  return fields;
}

Result<Reply> apply_batch(WriteCall& call, const BatchArgs& args) {
  const std::size_t steps = args.operations.size();
  if (steps > limits::kBatchSteps) {
    return limit_error("The batch", counted(limits::kBatchSteps, "step"),
                       "Send it as several batches, or use `each`.");
  }
  if (args.each) return run_for_each_note(call, *args.each, args.operations);

  BatchTally tally;
  Json results = Json::array();
  std::size_t characters = 0;
  bool lists_results = args.details.value_or(true);
  for (std::size_t index = 0; index < steps; ++index) {
    VC_CHECK(call.progress().check());
    call.progress().report("Planning the batch", index, steps);
    const auto tool = call.step_tool(args.operations[index].tool);
    auto outcome = tool ? call.run_step(**tool, args.operations[index].arguments,
                                        lists_results ? StepDetail::whole : StepDetail::counts)
                        : tool.error();
    if (!outcome) return batch_failure(std::move(outcome).error(), index);
    tally.add(*outcome);
    if (!lists_results) continue;
    characters += count_characters(dump_json(outcome->fields)) + 1;
    results.push_back(std::move(outcome->fields));
    if (!args.details && characters > limits::kReplyCharacters) {
      lists_results = false;
      tally.add_notice(
          "The steps' results are too long to list. `details: true` lists them anyway.");
    }
  }
  call.summarise(tally.summary("of " + counted(steps, "step"), call.transaction()));
  if (!lists_results) return Reply(totals_of_batch(tally, steps, call.transaction()));
  return Reply(Json{{"results", std::move(results)}});
}

}  // namespace

Error batch_failure(Error cause, std::size_t step, std::string_view note) {
  cause.message = fmt::format("Step {} failed{}, so nothing was written. {}", step,
                              note.empty() ? "" : " for " + quote(note), cause.message);
  Error error = std::move(cause).with("step", static_cast<std::int64_t>(step));
  if (note.empty()) return error;
  return std::move(error).with("note", std::string(note));
}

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
                     .min_size(1),
                 optional(
                     "each", &BatchArgs::each,
                     "A search, as in mode query. Runs the operations for every note found, with "
                     "{{path}}, {{folder}}, {{name}} and {{property.KEY}} in their arguments "
                     "filled in. Skips a note that lacks the property."),
                 optional("details", &BatchArgs::details, "false: totals in place of results.")},
      .outputs = {{"results", JsonType::array, JsonType::object},
                  {"steps", JsonType::integer},
                  {"matched", JsonType::integer},
                  {"changed", JsonType::integer},
                  {"skipped", JsonType::integer},
                  {"files", JsonType::array, JsonType::string},
                  {"totals", JsonType::object},
                  {"notices", JsonType::array, JsonType::string},
                  {"leftAlone", JsonType::array, JsonType::object},
                  {"leftBroken", JsonType::array, JsonType::object}},
      .errors = {Errc::limit_exceeded, Errc::query_required},
      .write = apply_batch,
  });
}

}  // namespace vc::tools
