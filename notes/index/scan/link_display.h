#pragma once

#include <string>
#include <string_view>

namespace vc::notes {

// Appends what only queries ask of a link: IndexedLink's `label` and `app_path`. `written` is the
// whole link.
void append_link_display(std::string& facts, std::string_view written);

}  // namespace vc::notes
