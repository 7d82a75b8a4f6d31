#include "src/cli/shell_session.h"
#include "src/cli/terminal.h"

namespace vc::cli {
namespace {

Result<Json> call_arguments(const std::vector<std::string>& operands) {
  if (operands.size() < 2) return Json::object();
  if (operands[1] != "-") return parse_json(operands[1]);
  VC_TRY(const std::string text, read_named_file("-"));
  return parse_json(text);
}

Result<void> show_picture(tools::Reply reply, const std::string& output) {
  if (!output.empty()) {
    VC_CHECK(write_named_file(output, reply.images.front().bytes));
    if (output != "-") print_out(printable(reply.text) + "\n");
  } else if (output_is_terminal()) {
    print_out(printable(reply.text) + "\nAdd --output FILE to save the picture.\n");
  } else {
    print_json(mcp::to_call_result(std::move(reply)));
  }
  return {};
}

// A program gets the JSON whole. A person gets the diff as a diff.
void show_fields(Json fields) {
  const std::string diff(output_is_terminal() ? string_member(fields, "diff") : "");
  if (!diff.empty()) fields.erase("diff");
  print_json(fields);
  print_diff(diff);
}

Result<int> run_call(const Invocation& invocation) {
  VC_TRY(const Json arguments, call_arguments(invocation.operands));
  VC_TRY(tools::Reply reply, call_from_shell(invocation.config, invocation.operands[0], arguments));
  const int exit_code = reply.is_error ? kExitRefused : kExitOk;
  if (reply.is_error && output_is_terminal()) return exit_code;  // it has been explained
  if (!reply.images.empty()) {
    VC_CHECK(show_picture(std::move(reply), std::string(invocation.option("output"))));
  } else if (reply.fields.is_null()) {
    print_out((output_is_terminal() ? printable(reply.text) : reply.text) + "\n");
  } else {
    show_fields(std::move(reply.fields));
  }
  return exit_code;
}

}  // namespace

Command call_command() {
  return {.name = "call",
          .operands = "TOOL [JSON|-]",
          .least_operands = 1,
          .most_operands = 2,
          .summary = "Make one tool call, and print its result as JSON.",
          .options = {{"output", "FILE", "Save a picture that the tool returns."}},
          .run = run_call};
}

}  // namespace vc::cli
