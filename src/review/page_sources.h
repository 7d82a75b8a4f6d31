// The files of page/, as the build joins and embeds them.
#pragma once

#include <string_view>

namespace vc::review {

extern const std::string_view kPageStyle;
extern const std::string_view kPageScript;
extern const std::string_view kViewerStyle;
extern const std::string_view kViewerScript;

}  // namespace vc::review
