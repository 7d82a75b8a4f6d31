// Rewrites the links of one file for a set of moves.
#pragma once

#include <string_view>

#include "structure/move/relocation.h"
#include "structure/rewrite/rewriter.h"

namespace vc::structure {

// `source` is the file's path before the moves. The new text is read again, and is offered only if
// every link in it is still a link and says what was intended.
TextEdit mend_links(const Relocation& relocation, std::string_view source, std::string_view text);

// The same as a rule. `relocation` must outlive it.
RewriteRule relocation_rule(const Relocation& relocation);

}  // namespace vc::structure
