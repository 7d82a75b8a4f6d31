// The terms of Field::document. Each readable PDF and image has one, which says how far it is read.
#pragma once

#include <string_view>

namespace vc::notes::document_term {

inline constexpr std::string_view kAwaitsText = "text";  // a PDF
inline constexpr std::string_view kAwaitsOcr = "ocr";    // an image, or a PDF's scanned pages
inline constexpr std::string_view kDone = "done";
inline constexpr std::string_view kFailed = "failed";

}  // namespace vc::notes::document_term
