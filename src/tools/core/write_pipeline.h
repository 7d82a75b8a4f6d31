#pragma once

#include "policy/consent.h"
#include "src/mcp/tool_host.h"
#include "src/tools/core/tool.h"

namespace vc::tools {

// The one way to write: plan, then a dry run's diff or consent, then the commit.
// `arguments` have passed the tool's schema.
mcp::CallOutcome run_writing_tool(const Tool& tool, const Json& arguments, Request& request,
                                  const mcp::Caller& caller, vault::Vault& vault,
                                  policy::ConsentLedger& consents);

// The outcome of a call that needs no question.
mcp::CallOutcome outcome_of(const Tool& tool, Result<Reply> reply);

}  // namespace vc::tools
