// What a profile offers besides its tools. Each is declared once, as a value; listing, paging,
// completion, subscriptions and scopes come from the declaration.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/progress.h"
#include "base/result.h"

namespace vc::mcp {

inline constexpr std::string_view kPathVariable = "{+path}";

struct Resource {
  std::string uri;  // a template if it ends in kPathVariable
  std::string name;
  std::string title;
  std::string description;
  std::string mime_type = "application/json";
  // A token that may use this tool may read the resource, as may one with `resource:<name>:read`.
  std::string equivalent_tool;
  // For a template, the files that it lists and completes. Otherwise those whose changes update
  // it. Asked only about readable files; empty for none.
  std::function<bool(std::string_view path)> covers{};
  // `path` is percent-decoded and not yet through the gate. It is empty unless this is a template.
  std::function<Result<std::string>(std::string_view path, Progress& progress)> read;

  bool is_template() const { return uri.ends_with(kPathVariable); }
};

struct PromptArgument {
  std::string name;
  std::string description;
  bool required = true;
};

struct Prompt {
  using Arguments = std::map<std::string, std::string, std::less<>>;

  std::string name;
  std::string description;
  std::vector<PromptArgument> arguments{};
  // The text of its one user message. Every required argument is there.
  std::function<std::string(const Arguments&)> render;
};

// The page in which a client with the MCP Apps extension shows the replies of some tools.
struct Viewer {
  std::string html{};
  std::vector<std::string> tools{};
};

struct Offer {
  std::string guidance{};  // opens the instructions; the policy follows it
  std::vector<Resource> resources{};
  std::vector<Prompt> prompts{};
  // Whether a failed read has the code -32602 in the legacy era too, instead of -32002.
  bool failed_reads_are_invalid_params = false;
  Viewer viewer{};
};

}  // namespace vc::mcp
