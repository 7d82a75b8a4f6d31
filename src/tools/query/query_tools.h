#pragma once

#include "src/tools/core/tool.h"

namespace vc::tools {

Tool query_tool();
Tool describe_vault_tool();

}  // namespace vc::tools
