// What the page can ask, without HTTP. The history and the pictures pass the same gate as an
// agent's calls, and an undo and the health checks are the agent's own tools.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/json_fwd.h"
#include "src/tools/vault_router.h"

namespace vc::review {

struct Inquiry {
  const tools::VaultRouter& vaults;
  const tools::Toolbox& toolbox;  // of the vault that the page shows
  const Json& arguments;
  std::function<bool()> is_abandoned;
};

// Null for an unknown name. src/review/page/types.mjs has each one's arguments and answer.
using Answerer = Result<Json> (*)(const Inquiry&);
Answerer find_answerer(std::string_view name);

// Of those in sight; empty if there is none.
Result<std::string> newest_change(const vault::Vault& vault);

}  // namespace vc::review
