// New notes that start from a template.
#pragma once

#include <string>
#include <string_view>

#include "src/tools/notes/target.h"

namespace vc::tools {

// The template, filled in for the target, and then the content, whose properties join its own.
Result<std::string> text_from_template(const Call& call, const CreatableTarget& target,
                                       const std::string& name, std::string_view content);

// Stages a missing note that holds `content`; a periodic one starts from its template. Gives a
// notice for the reply, or "".
Result<std::string> create_note(WriteCall& call, const CreatableTarget& target,
                                std::string content);

}  // namespace vc::tools
