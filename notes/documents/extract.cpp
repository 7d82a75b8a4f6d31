#include "notes/documents/extract.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <vector>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "platform/child_process.h"

namespace vc::notes {
namespace {

using TextState = vault::ExtractedText::State;

constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1A\n";

// Tesseract takes any other input for a list of files and addresses to read.
bool has_image_signature(std::string_view bytes) {
  constexpr std::size_t kShortestImage = 24;
  return bytes.size() >= kShortestImage &&
         (bytes.starts_with(kPngSignature) || bytes.starts_with("\xFF\xD8\xFF") ||
          bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a") || bytes.starts_with("BM") ||
          (bytes.starts_with("RIFF") && bytes.substr(8).starts_with("WEBP")));
}

// Starting Tesseract costs far more than this look.
bool is_icon(std::string_view image) {
  const auto is_small = [&](std::size_t at) {
    return image.substr(at, 3) == std::string_view("\0\0\0", 3) &&
           static_cast<unsigned char>(image[at + 3]) <= 64;
  };
  return image.starts_with(kPngSignature) && is_small(16) && is_small(20);
}

std::string plain_lines(std::string_view output) {
  std::string text = to_valid_utf8(output);
  std::erase_if(text, [](char byte) {
    return static_cast<unsigned char>(byte) < ' ' && byte != '\n' && byte != '\t' && byte != '\f';
  });
  return text;
}

vault::ExtractedText failed_extraction(std::string problem) {
  return {.state = TextState::failed, .problem = std::move(problem)};
}

class TextExtractor {
 public:
  TextExtractor(std::string_view bytes, const Extractors& programs, const ExtractionTerms& terms)
      : bytes_(bytes), programs_(programs), terms_(terms) {}

  Result<vault::ExtractedText> read_image() {
    if (!has_image_signature(bytes_)) return failed_extraction("It is not an image.");
    if (is_icon(bytes_)) return vault::ExtractedText();
    VC_TRY(std::optional<std::string> text, recognise(bytes_));
    if (!text) return failed_extraction("The image is damaged or too large.");
    return vault::ExtractedText{.text = *std::move(text)};
  }

  Result<vault::ExtractedText> read_pdf() {
    if (!programs_.pdftotext) {
      return Error(Errc::not_utf8, "pdftotext is not installed.", std::string(kInstallPoppler));
    }
    VC_TRY(const auto run, start(*programs_.pdftotext, {"-enc", "UTF-8", "-", "-"}, bytes_));
    const bool is_cut = run.end == platform::ChildEnd::too_much_output;
    if (!run.succeeded() && !is_cut) {
      return failed_extraction(contains(run.errors, "password") ? "It needs a password."
                                                                : "It is damaged, or not a PDF.");
    }
    vault::ExtractedText found{.text = plain_lines(run.output)};
    if (is_cut) {
      found.problem = "Only the first 16 MiB of its text were read.";
    } else {
      VC_CHECK(read_scans(found));
    }
    return found;
  }

 private:
  Result<platform::ChildOutcome> start(const std::string& program,
                                       std::vector<std::string> arguments,
                                       std::string_view input) const {
    const auto left = deadline_ - std::chrono::steady_clock::now();
    auto [outcome, error] = platform::run_child(
        {.program = program,
         .arguments = std::move(arguments),
         .variables = {"OMP_THREAD_LIMIT=1"},
         .input = input,
         .most_time = std::max(std::chrono::ceil<std::chrono::milliseconds>(left), {}),
         .most_output = limits::kNoteBytes,
         .most_memory = kDocumentMemory,
         .low_priority = terms_.low_priority,
         .is_cancelled = terms_.is_cancelled});
    if (error || outcome.end == platform::ChildEnd::crashed) {
      return Error(Errc::not_utf8,
                   error ? fmt::format("{} did not start: {}.", program, error.message())
                         : "The program that reads it crashed or ran out of memory.",
                   "Open the file in a viewer, and save a new copy from there.");
    }
    if (outcome.end == platform::ChildEnd::cancelled) {
      return Error(Errc::cancelled, "The call was cancelled.", "Call again.");
    }
    if (outcome.end == platform::ChildEnd::timed_out) {
      return limit_error("The time to read it", "60 s", "Split it, or save a simpler copy.");
    }
    return std::move(outcome);
  }

  // Each language adds its time to every page, so of many only English is used.
  Result<std::string> languages() {
    constexpr std::size_t kMostLanguages = 5;
    if (!languages_.empty()) return languages_;
    VC_TRY(const auto run, start(*programs_.tesseract, {"--list-langs"}, {}));
    std::vector<std::string> names;
    for (const std::string_view line : split_lines(run.output)) {
      const std::string_view name = trim(line);
      if (!name.empty() && !contains(name, " ") && name != "osd" && name != "equ") {
        names.emplace_back(name);
      }
    }
    if (names.empty()) {
      return Error(Errc::not_utf8, "Tesseract has no language.", std::string(kInstallTesseract));
    }
    std::ranges::stable_partition(names, [](const std::string& name) { return name == "eng"; });
    if (names.size() > kMostLanguages) names.resize(1);
    return languages_ = join(names, "+");
  }

  Result<std::optional<std::string>> recognise(std::string_view image) {
    if (!programs_.tesseract) {
      return Error(Errc::not_utf8, "Tesseract is not installed.", std::string(kInstallTesseract));
    }
    VC_TRY(const std::string language, languages());
    VC_TRY(const auto run, start(*programs_.tesseract, {"stdin", "stdout", "-l", language}, image));
    if (!run.succeeded()) return std::nullopt;
    std::string text(trim(replace_all(plain_lines(run.output), "\f", "")));
    return std::optional(text.empty() ? text : text + "\n");
  }

  // The pages, from 1, with a large picture and no more text than a scanner's stamp.
  Result<std::set<std::size_t>> find_scans(const std::vector<std::string>& pages) const {
    constexpr std::int64_t kNarrowestScan = 300;
    const auto is_sparse = [](const std::string& page) { return trim(page).size() < 100; };
    std::set<std::size_t> scans;
    if (!programs_.pdfimages || std::ranges::none_of(pages, is_sparse)) return scans;
    VC_TRY(const auto run, start(*programs_.pdfimages, {"-list", "-"}, bytes_));
    for (const std::string_view line : split_lines(run.output)) {
      const auto columns = split_words(line);  // page, number, type, width, ...
      if (columns.size() < 4 || parse_integer(columns[3]) < kNarrowestScan) continue;
      const auto page = static_cast<std::size_t>(parse_integer(columns[0]).value_or(0));
      if (page >= 1 && page <= pages.size() && is_sparse(pages[page - 1])) scans.insert(page);
    }
    return scans;
  }

  Result<void> read_scan(std::size_t number, std::string& page) {
    const std::string at = std::to_string(number);
    VC_TRY(const auto picture,
           start(*programs_.pdftoppm, {"-f", at, "-l", at, "-gray", "-scale-to", "3000", "-"},
                 bytes_));
    if (!picture.succeeded() || !picture.output.starts_with("P5")) return {};
    VC_TRY(const auto text, recognise(picture.output));
    // What the page says itself is exact, so it gives way only to clearly more.
    if (text && trim(*text).size() > trim(page).size() * 5 / 4) page = *text;
    return {};
  }

  Result<void> read_scans(vault::ExtractedText& found) {
    std::vector<std::string> pages;
    for (const std::string_view page : split(found.text, "\f")) pages.emplace_back(page);
    if (!pages.empty()) pages.pop_back();  // what follows the last page
    const auto scans = find_scans(pages);
    if (!scans && scans.error().code != Errc::not_utf8) return scans.error();
    if (!scans || scans->empty()) return {};
    if (!terms_.with_ocr || !programs_.tesseract || !programs_.pdftoppm) {
      found.state = TextState::awaits_ocr;
      found.problem = fmt::format("Its {} went unread.", counted(scans->size(), "scanned page"));
      return {};
    }
    for (const std::size_t number : *scans) {
      const Result<void> read = read_scan(number, pages[number - 1]);
      if (read) continue;
      if (read.error().code == Errc::cancelled) return read;
      found.problem =
          fmt::format("Its scans from page {} on went unread. {}", number, read.error().message);
      break;
    }
    found.text = join(pages, "\f") + "\f";
    return {};
  }

  std::string_view bytes_;
  const Extractors& programs_;
  const ExtractionTerms& terms_;
  std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::now() + terms_.time;
  std::string languages_;
};

}  // namespace

Extractors Extractors::find() {
  return {platform::find_program("pdftotext"), platform::find_program("pdfimages"),
          platform::find_program("pdftoppm"), platform::find_program("tesseract")};
}

Result<vault::ExtractedText> extract_text(Extraction kind, std::string_view bytes,
                                          const Extractors& programs,
                                          const ExtractionTerms& terms) {
  TextExtractor extractor(bytes, programs, terms);
  return kind == Extraction::pdf ? extractor.read_pdf() : extractor.read_image();
}

}  // namespace vc::notes
