// A change as the review page and the chat's viewer show it. src/review/page/types.mjs has the
// shape.
#pragma once

#include "src/mcp/tool_host.h"
#include "src/tools/core/call.h"
#include "vault/change.h"

namespace vc::tools {

// One page of its files: first those that it was about, then those whose references followed.
Json change_view(const Call& call, const vault::ChangeContents& contents,
                 const mcp::Viewing& wanted);

// What happened to it, without its contents.
Json file_heading(const vault::ChangedFile& file);
Json file_view(const Call& call, const vault::FileSides& change, bool is_whole);

}  // namespace vc::tools
