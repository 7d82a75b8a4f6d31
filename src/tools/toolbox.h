#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "src/config/config.h"
#include "src/tools/core/caller.h"
#include "src/tools/core/tool.h"

namespace vc::tools {

// The vault's features without the wire: the tools that the settings enable, and the one way to
// run them. Any thread may use it, and calls run side by side.
class Toolbox {
 public:
  // Opens the vault. Does not walk it.
  static Result<std::unique_ptr<Toolbox>> open(config::Config config);
  Toolbox(const Toolbox&) = delete;
  Toolbox& operator=(const Toolbox&) = delete;
  ~Toolbox();

  const config::Config& config() const;
  vault::Vault& vault() const;
  notes::Index& index() const;
  Bridge& bridge() const;

  // In a stable order. A tool that is not listed is not found either.
  const std::vector<Tool>& tools() const;
  const Tool* find(std::string_view name) const;
  // Why `name` is not found: a near name, or the setting that lists it.
  Error explain_unknown_tool(std::string_view name) const;

  // Never throws and never waits for a person. Logs one line.
  CallOutcome call(const Tool& tool, Json arguments, const Caller& caller,
                   Progress& progress) const;

  // Runs `read` with what a read-only tool is handed, for resources and completions.
  void with_read_access(Progress& progress, const std::function<void(Call&)>& read) const;

 private:
  struct Parts;
  explicit Toolbox(std::unique_ptr<Parts> parts);

  Request make_request(const Caller& caller, Progress& progress) const;

  std::unique_ptr<Parts> parts_;
};

}  // namespace vc::tools
