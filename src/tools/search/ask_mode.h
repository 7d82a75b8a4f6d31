// The `ask` mode of obsidian_search_notes.
#pragma once

#include <optional>
#include <string_view>

#include "notes/search/ask/ask.h"
#include "src/tools/core/call.h"
#include "src/tools/search/hit_page.h"

namespace vc::tools {

struct AskArguments {
  std::string_view question;
  std::string_view like;  // a path, if there is no question
  std::string_view path_prefix;
  std::size_t matches_per_hit = 0;
};

Result<notes::AskOutcome> ask_into_page(Call& call, const notes::Search& search,
                                        const AskArguments& arguments, HitPage& page);

}  // namespace vc::tools
