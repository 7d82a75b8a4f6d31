#pragma once

#include <cstddef>
#include <string_view>

#include "base/json_fwd.h"

namespace vc::tools {

struct TextViewOptions {
  bool is_note = false;  // its hunks are headed by their sections
  std::size_t context_lines = 0;
  std::size_t most_bytes = 0;
};

// Gives a file's view its `hunks`, and `cut` if they are not all.
void add_text_view(Json& file, std::string_view before, std::string_view after,
                   const TextViewOptions& options);

}  // namespace vc::tools
