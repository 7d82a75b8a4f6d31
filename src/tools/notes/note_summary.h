#pragma once

#include "base/json_fwd.h"
#include "base/result.h"
#include "policy/path_gate.h"

namespace vc {

class VaultReader;

// {path, content, frontmatter, tags, stat}: the body of the vault-note resource.
Result<Json> read_note_summary(const VaultReader& files, const ReadPath& path);

}  // namespace vc
