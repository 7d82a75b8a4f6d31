// Brings the text of PDFs and images into the index, in the background (docs/documents.md).
#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

#include "base/progress.h"
#include "notes/documents/extract.h"
#include "notes/documents/reading_queue.h"
#include "notes/index/view.h"
#include "vault/reader.h"

namespace vc::notes {

class Index;

// Safe to use from any thread.
class Documents {
 public:
  Documents(const vault::VaultReader& files, Index& index);

  // Returns at once. Without it, reading begins at the first search that covers such a file.
  void start();

  struct Coverage {
    std::function<bool(const IndexedFile&)> includes;
    bool is_asked_for = false;  // the search is for such files, and so worth a wait
  };
  struct Searchable {
    IndexView index;
    std::string notice;  // on the covered files whose text is not in it
  };
  // Has what is new read, and gives the view to search.
  Result<Searchable> view(const Coverage& coverage, Progress& progress);

  struct Document {
    vault::FileInfo info;
    vault::ExtractedText extracted;
  };
  // From the cache, or else read now. Gives `not_utf8` or `limit_exceeded` if it has no text to
  // give.
  Result<Document> read(const policy::ReadPath& path, const Progress& progress);

 private:
  Extractors programs();
  bool recover_losses(const IndexView& view);
  std::vector<std::string> enqueue(const IndexView& view, const Coverage& coverage);
  std::string notice_on(const IndexView& view, const Coverage& coverage);
  void resume(const std::stop_token& stop);

  Result<Document> extract(const policy::ReadPath& path, const ExtractionTerms& terms,
                           bool is_last_try);
  std::optional<ReadingLane> read_in_lane(const std::string& path, ReadingLane lane,
                                          const std::stop_token& stop);

  const vault::VaultReader& files_;
  Index& index_;
  std::mutex mutex_;
  Extractors programs_;
  std::chrono::steady_clock::time_point look_for_programs_at_;
  ReadingQueue queue_;
  std::jthread starter_;
};

}  // namespace vc::notes
