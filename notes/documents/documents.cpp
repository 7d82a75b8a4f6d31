#include "notes/documents/documents.h"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <stop_token>

#include "base/hash.h"
#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/documents/document_terms.h"
#include "notes/index/index.h"

namespace vc::notes {
namespace {

using DocumentState = vault::ExtractedText::State;

// So few are read at the usual priority, and are worth a moment of any search.
constexpr std::size_t kFewDocuments = 16;

std::vector<std::string> document_paths(const IndexView& view, std::string_view term) {
  std::vector<std::string> paths;
  for (const IndexedFile* file : view.documents(term)) paths.emplace_back(file->path);
  return paths;
}

Result<vault::FileInfo> document_version(const vault::VaultReader& files,
                                         const policy::ReadPath& path) {
  VC_TRY(const auto listed, files.gate().known_for_list(path.relative()));
  VC_TRY(const auto found, files.stat(listed));
  std::string bytes;  // a read has the words for what is missing or a folder
  return found && found->is_file() ? *found : files.read_into(path, bytes, 0);
}

// Until a second save could no longer leave the file's times as they are.
void let_times_settle(const vault::FileInfo& version, const std::function<bool()>& is_cancelled) {
  constexpr std::chrono::milliseconds kPause{10};
  constexpr int kMostPauses = 220;  // a share's clock may be ahead of ours
  for (int pause = 0; pause < kMostPauses && !is_cancelled(); ++pause) {
    const std::chrono::nanoseconds now = std::chrono::system_clock::now().time_since_epoch();
    if (!may_change_unseen(version, now.count())) return;
    std::this_thread::sleep_for(kPause);
  }
}

std::string name_some(const IndexedFiles& files) {
  constexpr std::size_t kNamed = 3;
  std::vector<std::string> names;
  for (const IndexedFile* file : std::span(files).first(std::min(kNamed, files.size()))) {
    names.push_back(quote(file->path));
  }
  return fmt::format("{} ({}{})", counted(files.size(), "file"), join(names, ", "),
                     files.size() > kNamed ? " and others" : "");
}

}  // namespace

Documents::Documents(const vault::VaultReader& files, Index& index)
    : files_(files),
      index_(index),
      queue_([this](const std::string& path, ReadingLane lane, const std::stop_token& stop) {
        try {
          return read_in_lane(path, lane, stop);
        } catch (const std::exception&) {
          return std::optional<ReadingLane>();  // out of memory; the next search asks again
        }
      }) {}

void Documents::start() {
  starter_ = std::jthread([this](const std::stop_token& stop) {
    try {
      resume(stop);
    } catch (const std::exception&) {
      return;  // the first search does the same, and has someone to report the failure to
    }
  });
}

void Documents::resume(const std::stop_token& stop) {
  Progress progress;
  const std::stop_callback on_stop(stop, [&] { progress.cancel(); });
  const auto view = index_.view(progress);
  if (!view) return;
  std::vector<std::string> all;
  for (const std::string_view term : {document_term::kAwaitsText, document_term::kAwaitsOcr,
                                      document_term::kDone, document_term::kFailed}) {
    std::ranges::move(document_paths(*view, term), std::back_inserter(all));
  }
  const std::set<std::string> absent = files_.extracted_texts().keep_only(all);
  for (std::string& path : document_paths(*view, document_term::kDone)) {
    if (absent.contains(path)) files_.extracted_texts().report_lost(std::move(path));
  }
  enqueue(*view, {.includes = [](const IndexedFile&) { return false; }});
  // Those that failed for a passing reason get another try.
  queue_.add(document_paths(*view, document_term::kFailed), ReadingLane::stubborn);
}

Extractors Documents::programs() {
  const std::scoped_lock lock(mutex_);
  if (const auto now = std::chrono::steady_clock::now(); now >= look_for_programs_at_) {
    look_for_programs_at_ = now + std::chrono::seconds(2);
    programs_ = Extractors::find();
  }
  return programs_;
}

// Whether the index has to look at any file again.
bool Documents::recover_losses(const IndexView& view) {
  auto [all, paths] = files_.extracted_texts().take_losses();
  for (const std::string_view term : {document_term::kDone, document_term::kAwaitsOcr}) {
    if (!all) break;
    for (std::string& path : document_paths(view, term)) paths.insert(std::move(path));
  }
  for (const std::string& path : paths) index_.rescan(path);
  return !paths.empty();
}

// Gives the paths of the covered files that now wait.
std::vector<std::string> Documents::enqueue(const IndexView& view, const Coverage& coverage) {
  std::vector<std::string> covered;
  const auto add = [&](std::string_view term, ReadingLane lane) {
    std::vector<std::string> paths;
    for (const IndexedFile* file : view.documents(term)) {
      if (file->excluded) continue;
      paths.emplace_back(file->path);
      const bool is_awaited = coverage.is_asked_for || lane == ReadingLane::quick;
      if (is_awaited && coverage.includes(*file)) covered.push_back(paths.back());
    }
    queue_.add(std::move(paths), lane);
  };
  const Extractors installed = programs();
  if (installed.pdftotext) add(document_term::kAwaitsText, ReadingLane::quick);
  if (installed.tesseract) add(document_term::kAwaitsOcr, ReadingLane::ocr);
  return covered;
}

std::string Documents::notice_on(const IndexView& view, const Coverage& coverage) {
  const auto covered = [&](std::string_view term) {
    IndexedFiles files = view.documents(term);
    std::erase_if(files,
                  [&](const auto* file) { return file->excluded || !coverage.includes(*file); });
    return files;
  };
  std::string notice;
  const auto add_waiting = [&](std::string_view term, bool is_installed, std::string_view remedy) {
    const IndexedFiles files = covered(term);
    if (files.empty()) return;
    notice += is_installed
                  ? fmt::format("Still reading {}: search again later. ", name_some(files))
                  : fmt::format("Text in {} was not searched. {} ", name_some(files), remedy);
  };
  const Extractors installed = programs();
  add_waiting(document_term::kAwaitsText, installed.pdftotext.has_value(), kInstallPoppler);
  // Any vault has pictures and a broken file, and a question is seldom about them.
  if (!coverage.is_asked_for) return notice;
  add_waiting(document_term::kAwaitsOcr, installed.tesseract.has_value(), kInstallTesseract);
  if (const IndexedFiles failed = covered(document_term::kFailed); !failed.empty()) {
    notice += fmt::format("The text of {} cannot be read. ", name_some(failed));
  }
  return notice;
}

Result<Documents::Searchable> Documents::view(const Coverage& coverage, Progress& progress) {
  VC_TRY(IndexView view, index_.view(progress));
  if (recover_losses(view)) {
    VC_TRY(view, index_.view(progress));
  }
  const std::vector<std::string> awaited = enqueue(view, coverage);
  if (!awaited.empty() && (coverage.is_asked_for || awaited.size() <= kFewDocuments)) {
    using namespace std::chrono_literals;
    VC_CHECK(coverage.is_asked_for ? queue_.wait_for(awaited, ReadingLane::ocr, 10s, progress)
                                   : queue_.wait_for(awaited, ReadingLane::quick, 750ms, progress));
    VC_TRY(view, index_.view(progress));
  }
  std::string notice = notice_on(view, coverage);
  return Searchable{std::move(view), std::move(notice)};
}

// Keeps the text and tells the index. On the last try it does so for a failure too, though only for
// as long as this server runs.
Result<Documents::Document> Documents::extract(const policy::ReadPath& path,
                                               const ExtractionTerms& terms, bool is_last_try) {
  VC_TRY(const vault::FileInfo version, document_version(files_, path));
  std::string bytes;
  const auto read = [&]() -> Result<vault::ExtractedText> {
    if (version.size > kDocumentBytes) {
      return limit_error("Its size", "256 MiB", "Split it, or save a smaller copy.");
    }
    let_times_settle(version, terms.is_cancelled);
    VC_CHECK(files_.read_into(path, bytes, kDocumentBytes));
    return extract_text(format_of(path.relative()).extraction, bytes, Extractors::find(), terms);
  };
  Result<vault::ExtractedText> extracted = read();
  vault::ExtractedTexts& texts = files_.extracted_texts();
  if (extracted) {
    extracted->hash = sha256_hex(bytes);
    texts.keep(path, version, *extracted, true);
  } else if (is_last_try && extracted.error().code != Errc::cancelled) {
    texts.keep(path, version, {.state = DocumentState::failed}, false);
  } else {
    return std::move(extracted).error();
  }
  index_.rescan(path.relative());
  VC_TRY(vault::ExtractedText text, std::move(extracted));
  return Document{version, std::move(text)};
}

std::optional<ReadingLane> Documents::read_in_lane(const std::string& path, ReadingLane lane,
                                                   const std::stop_token& stop) {
  constexpr std::chrono::seconds kQuickTime{3};
  const auto checked = files_.gate().known_for_read(path);
  if (!checked) return std::nullopt;
  const auto version = document_version(files_, *checked);
  if (!version) return std::nullopt;
  const bool is_quick = lane == ReadingLane::quick;
  // Another server may have read it.
  std::optional<vault::ExtractedText> known = files_.extracted_texts().find(*checked, *version);
  if (known && (is_quick || known->state != DocumentState::awaits_ocr)) {
    const bool was_known_to_fail =
        lane == ReadingLane::stubborn && known->state == DocumentState::failed;
    if (!was_known_to_fail) index_.rescan(path);
  } else {
    auto read =
        extract(*checked,
                {.time = is_quick ? kQuickTime : kDocumentTime,
                 .with_ocr = !is_quick,
                 .low_priority = queue_.size() > kFewDocuments || lane == ReadingLane::stubborn,
                 .is_cancelled = [&] { return stop.stop_requested(); }},
                !is_quick);
    if (!read) return is_quick ? std::optional(ReadingLane::stubborn) : std::nullopt;
    known = std::move(read->extracted);
  }
  const bool goes_on =
      is_quick && known->state == DocumentState::awaits_ocr && programs().tesseract;
  return goes_on ? std::optional(ReadingLane::ocr) : std::nullopt;
}

Result<Documents::Document> Documents::read(const policy::ReadPath& path,
                                            const Progress& progress) {
  VC_TRY(const vault::FileInfo version, document_version(files_, path));
  auto known = files_.extracted_texts().find(path, version);
  if (known && (known->state == DocumentState::done ||
                (known->state == DocumentState::awaits_ocr && !programs().tesseract))) {
    return Document{version, *std::move(known)};
  }
  auto read = extract(path, {.is_cancelled = [&] { return progress.cancelled(); }}, false);
  if (read && read->extracted.state != DocumentState::failed) return read;
  Error error = read ? Error(Errc::not_utf8, read->extracted.problem,
                             "Open it in a viewer, and save a plain copy from there.")
                     : std::move(read).error();
  error.message =
      fmt::format("The text of {} cannot be read. {}", quote(path.relative()), error.message);
  return std::move(error)
      .with("path", path.relative())
      .with("type", ascii_lower(extension(path.relative()).substr(1)))
      .with("size", static_cast<std::int64_t>(version.size));
}

}  // namespace vc::notes
