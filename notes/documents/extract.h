// Gets the text out of a PDF or an image, by way of poppler's tools and Tesseract. They run as
// child processes under limits, and are given bytes, never a path.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/limits.h"
#include "base/result.h"
#include "notes/formats/formats.h"
#include "vault/cache/extracted_texts.h"

namespace vc::notes {

// For one file.
inline constexpr std::size_t kDocumentBytes = 256 * limits::kMiB;
inline constexpr std::size_t kDocumentMemory = 2048 * limits::kMiB;
inline constexpr std::chrono::seconds kDocumentTime{60};

// Those that are installed.
struct Extractors {
  static Extractors find();

  std::optional<std::string> pdftotext;
  std::optional<std::string> pdfimages;
  std::optional<std::string> pdftoppm;
  std::optional<std::string> tesseract;
};

inline constexpr std::string_view kInstallPoppler =
    "Install poppler's tools (the package poppler-utils, or poppler).";
inline constexpr std::string_view kInstallTesseract =
    "Install Tesseract (the package tesseract-ocr, or tesseract) with your languages.";

struct ExtractionTerms {
  std::chrono::milliseconds time = kDocumentTime;  // for the whole file
  bool with_ocr = true;
  bool low_priority = false;
  std::function<bool()> is_cancelled{};
};

// A file that cannot be read comes back as `failed`. An error is for what may go better another
// time: `limit_exceeded` for the time, `cancelled`, and `not_utf8` if a program is missing or was
// killed. Messages do not name the file.
Result<vault::ExtractedText> extract_text(Extraction kind, std::string_view bytes,
                                          const Extractors& programs, const ExtractionTerms& terms);

}  // namespace vc::notes
