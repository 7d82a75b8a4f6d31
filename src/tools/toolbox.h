#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "src/config/config.h"
#include "src/mcp/tool_host.h"
#include "src/tools/core/tool.h"

namespace vc::tools {

// The vault's features without the wire: the tools that the settings enable, and the one way to
// run them.
class Toolbox final : public mcp::ToolHost {
 public:
  // Opens the vault. Does not walk it. `catalogue` has the profile's tools, listed or not.
  static Result<std::unique_ptr<Toolbox>> open(config::Config config, std::vector<Tool> catalogue);
  ~Toolbox() override;

  const config::Config& config() const override;
  vault::Vault& vault() const override;
  notes::Index& index() const override;
  Bridge& bridge() const;
  notes::Meaning* meaning() const;  // null without a model

  // Those that are listed, in a stable order.
  const std::vector<Tool>& tools() const;

  Json describe_tools() const override;
  Result<mcp::ToolTraits> look_up(std::string_view name) const override;
  mcp::CallOutcome call(std::string_view name, Json arguments, const mcp::Caller& caller,
                        Progress& progress) const override;

  // Runs `read` with what a read-only tool is handed.
  void with_read_access(Progress& progress, const std::function<void(Call&)>& read) const;
  // The same, as a resource's reader.
  std::function<Result<std::string>(std::string_view, Progress&)> reader(
      Result<std::string> (*read)(Call& call, std::string_view path)) const;

 private:
  struct Parts;
  explicit Toolbox(std::unique_ptr<Parts> parts);

  Result<const Tool*> find(std::string_view name) const;
  Error explain_unknown_tool(std::string_view name) const;
  Request make_request(const mcp::Caller& caller, Progress& progress) const;

  std::unique_ptr<Parts> parts_;
};

}  // namespace vc::tools
