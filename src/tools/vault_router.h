#pragma once

#include <memory>
#include <vector>

#include "src/tools/toolbox.h"

namespace vc::tools {

// The tools of all the vaults that are served, listed once. A call goes to the toolbox that its
// `vault` names, and by default to the first. Resources are the first vault's. With one vault it
// adds nothing.
class VaultRouter final : public mcp::ToolHost {
 public:
  // One or more, in the order of Config::vaults.
  explicit VaultRouter(std::vector<std::unique_ptr<Toolbox>> toolboxes)
      : toolboxes_(std::move(toolboxes)) {}

  const std::vector<std::unique_ptr<Toolbox>>& toolboxes() const { return toolboxes_; }
  const Toolbox& first() const { return *toolboxes_.front(); }

  const config::Config& config() const override { return first().config(); }
  vault::Vault& vault() const override { return first().vault(); }
  notes::Index& index() const override { return first().index(); }

  Json describe_tools() const override;
  Result<mcp::ToolTraits> look_up(std::string_view name) const override {
    return first().look_up(name);
  }
  mcp::CallOutcome call(std::string_view name, Json arguments, const mcp::Caller& caller,
                        Progress& progress) const override;

 private:
  std::vector<std::string> names() const;
  // Takes `vault` out of `arguments`.
  Result<const Toolbox*> take_choice(Json& arguments, const Toolbox& otherwise) const;
  Result<const Toolbox*> route(const Tool& tool, Json& arguments) const;

  std::vector<std::unique_ptr<Toolbox>> toolboxes_;
};

}  // namespace vc::tools
