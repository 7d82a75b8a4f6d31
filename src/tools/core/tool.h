#pragma once

// A tool is declared once. Its schema, argument checks, annotations and reference page all come
// from that declaration; src/tools/search/list_tags.cpp is a short example.

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "src/tools/core/call.h"
#include "src/tools/core/params.h"
#include "src/tools/core/reply.h"

namespace vc::tools {

enum class Access : std::uint8_t {
  read,
  write,          // read-only mode hides it
  read_or_write,  // read-only mode lists it, and the gate refuses the half that writes
  window,         // changes what Obsidian shows, and no file
};

// The setting that must be on for a tool to be listed.
enum class Switch : std::uint8_t { none, deletes, commands };

// How the tools of a profile behave, where the servers that they replace differ.
struct Conventions {
  Reply (*failure)(const Error&) = failure_reply;
  bool shared_write_fields = true;  // dryRun, expectedHash, changeId, hash and sizes
  std::string_view dry_run_argument = "dryRun";
};

struct OutputField {
  std::string name;
  JsonType type;
  JsonType items = JsonType::any;  // of an array; some clients refuse one that does not say
};

struct Tool {
  std::string name;
  std::string title;
  std::string summary;
  std::string group;  // for --tools; set by the catalogue
  Access access = Access::read;
  Switch needs = Switch::none;
  bool idempotent = false;
  bool open_world = false;
  bool one_file = false;
  bool runs_others = false;
  bool has_view = false;
  Schema input;
  std::vector<OutputField> outputs;
  std::vector<Errc> errors;
  Conventions conventions;
  // Exactly one is set. Both take arguments that passed `input`.
  std::function<Result<Reply>(Call&, const Json&)> read;
  std::function<Result<Reply>(WriteCall&, const Json&)> write;
};

template <typename Args>
struct ToolDeclaration {
  std::string name;
  std::string title;    // a few words, for people
  std::string summary;  // for the model
  Access access = Access::read;
  Switch needs = Switch::none;
  bool idempotent = false;  // a tool that reads always is
  bool open_world = false;
  bool one_file = false;  // takes `expectedHash`; the handler calls WriteCall::edits or check_hash
  bool runs_others = false;  // makes other tools' changes, deletes too, and is no step of a batch
  bool has_view = false;     // fills its reply's `view`, as every dry run does
  Params<Args> params;
  // The result's top-level fields, but for those that every write shares. None: no outputSchema.
  std::vector<OutputField> outputs;
  std::vector<Errc> errors;  // those particular to this tool, for the reference page
  Conventions conventions;
  Result<Reply> (*read)(Call&, const Args&) = nullptr;
  Result<Reply> (*write)(WriteCall&, const Args&) = nullptr;
};

// Adds the arguments and result fields that every tool which writes shares.
Tool with_shared_fields(Tool tool);

template <typename Args>
Tool define_tool(ToolDeclaration<Args> declared) {
  Binding input = declared.params.bound();
  Tool tool{.name = std::move(declared.name),
            .title = std::move(declared.title),
            .summary = std::move(declared.summary),
            .access = declared.access,
            .needs = declared.needs,
            .idempotent = declared.idempotent || declared.access == Access::read,
            .open_world = declared.open_world,
            .one_file = declared.one_file,
            .runs_others = declared.runs_others,
            .has_view = declared.has_view,
            .input = std::move(input.schema),
            .outputs = std::move(declared.outputs),
            .errors = std::move(declared.errors),
            .conventions = declared.conventions};
  const auto typed = [&](auto handler) {
    return [handler, read = input.read](auto& call, const Json& checked) {
      Args args{};
      read(&args, checked);
      return handler(call, args);
    };
  };
  if (declared.read != nullptr) tool.read = typed(declared.read);
  if (declared.write != nullptr) tool.write = typed(declared.write);
  return with_shared_fields(std::move(tool));
}

// The tool's entry in tools/list, with every field that the newest protocol has.
Json describe_tool(const Tool& tool);

// The OAuth scope that a call needs: tool:<name>:read, write or admin.
std::string required_scope(const Tool& tool);

}  // namespace vc::tools
