// Makes references follow text that goes from one note to another.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "structure/rewrite/rewriter.h"

namespace vc::structure {

struct Place {
  std::string path;
  std::string subpath;  // a reference that has none gains none, and one that has one keeps one
};

// Where a reference to this note and subpath must lead now, or nothing if that is the same.
using Redirect =
    std::function<std::optional<Place>(std::string_view target, std::string_view subpath)>;

// For Rewriter::mend. `before` and `after`, the vault's names on either side, must outlive it.
ReferenceRule redirect_rule(const notes::IndexView& before, const notes::FileNames& after,
                            const Redirect& redirect);

// Markdown that stood in the note `from`, as it must read in the note `to`.
Result<TextEdit> rebased_text(const notes::IndexView& before, const notes::FileNames& after,
                              std::string_view text, std::string_view from, std::string_view to,
                              const Redirect& redirect);

}  // namespace vc::structure
