#include "src/tools/query/query_tools.h"

#include "src/tools/catalogue.h"

namespace vc::tools {

std::vector<Tool> query_tools() {
  return {query_tool(), describe_vault_tool()};
}

}  // namespace vc::tools
