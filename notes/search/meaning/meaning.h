// Search by meaning: loads the model and reads the vault with it, in the background.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "notes/index/index.h"
#include "notes/search/meaning/likeness.h"
#include "notes/search/meaning/note_embedding.h"

namespace vc::notes {

class VectorStore;

// Safe to use from any thread. The vault and the index must outlive it.
class Meaning {
 public:
  Meaning(const vault::Vault& vault, Index& index, EmbedderLoader load);
  ~Meaning();
  Meaning(const Meaning&) = delete;
  Meaning& operator=(const Meaning&) = delete;

  // For a server. From then on no question waits: it gets what has been loaded and read so far.
  // Without it, the first question loads the model and the cache, and nothing is read.
  void start();

  // The vault may have changed. Does nothing unless started.
  void wake();

  // In the place of `start`: reads all that is unread, at full speed. Gives the files covered.
  Result<std::size_t> read_vault(Progress& progress);

  Likeness likeness_to(const IndexView& index, std::string_view question, const Progress& progress);
  Likeness likeness_to(const IndexView& index, const IndexedFile& note);

 private:
  using Clock = std::chrono::steady_clock;

  struct Shared {
    std::shared_ptr<const Embedder> embedder;  // null until it and the cache are loaded
    std::vector<VectorBlock> blocks;
    std::optional<Error> failure;  // of the last attempt to load or read
  };

  Result<void> load(const Progress& progress);
  Result<std::size_t> read_missing(Effort effort, Progress& progress);
  void publish(std::optional<Error> failure);
  void run_in_background(const std::stop_token& stop);
  Shared for_question();
  std::string notice_of(const Shared& shared, const Coverage& coverage) const;

  const vault::Vault& vault_;
  Index& index_;
  EmbedderLoader load_;

  std::mutex reading_;  // guards the two below
  std::shared_ptr<const Embedder> embedder_;
  std::unique_ptr<VectorStore> store_;

  std::mutex mutex_;  // guards the three below, and is never held for long
  Shared shared_;
  bool is_woken_ = true;
  Clock::time_point ask_again_at_;  // after a server has failed a question

  std::condition_variable_any woken_;
  std::atomic<bool> is_started_ = false;
  Progress background_progress_;
  std::jthread background_;  // last, so that it is stopped before the rest goes
};

}  // namespace vc::notes
