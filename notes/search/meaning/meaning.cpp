#include "notes/search/meaning/meaning.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <unordered_set>

#include "notes/search/meaning/vector_store.h"
#include "platform/memory.h"
#include "vault/vault.h"

namespace vc::notes {
namespace {

using namespace std::chrono_literals;

constexpr auto kEmbeddingRound = 2s;  // what a kill can lose, and how soon others see the work
constexpr auto kRestAfterReading = 200ms;
constexpr auto kRestAfterFailure = 5s;
constexpr std::size_t kMostFilesInRound = 4'096;
constexpr int kMostFailuresInRow = 3;

std::string words_only(const Error& why) {
  return fmt::format("Ranked by words alone. {} {}", why.message, why.hint);
}

}  // namespace

Meaning::Meaning(const vault::Vault& vault, Index& index, EmbedderLoader load)
    : vault_(vault), index_(index), load_(std::move(load)) {}

Meaning::~Meaning() {
  background_progress_.cancel();
}

void Meaning::start() {
  if (is_started_.exchange(true)) return;
  background_ = std::jthread([this](const std::stop_token& stop) { run_in_background(stop); });
}

void Meaning::wake() {
  const std::scoped_lock lock(mutex_);
  is_woken_ = true;
  woken_.notify_one();
}

void Meaning::run_in_background(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (woken_.wait(lock, stop, [&] { return is_woken_; }) && !stop.stop_requested()) {
    is_woken_ = false;
    lock.unlock();
    bool has_failed = true;
    try {
      // The index first, since calls wait for that.
      has_failed =
          !index_.view(background_progress_) || !read_missing(Effort::spare, background_progress_);
    } catch (const std::exception& failure) {
      const std::scoped_lock reading(reading_);
      publish(
          Error(Errc::internal_error, fmt::format("The model failed: {}.", failure.what()), ""));
    }
    lock.lock();
    woken_.wait_for(lock, stop, has_failed ? kRestAfterFailure : kRestAfterReading,
                    [] { return false; });
  }
}

void Meaning::publish(std::optional<Error> failure) {
  Shared next{.failure = std::move(failure)};
  if (store_) {
    next.embedder = embedder_;
    next.blocks.assign(store_->blocks().begin(), store_->blocks().end());
  }
  const std::scoped_lock lock(mutex_);
  std::swap(shared_, next);
}

Result<void> Meaning::load(const Progress& progress) {
  if (store_) return {};
  Result<std::shared_ptr<const Embedder>> loaded = load_(progress);
  platform::return_freed_memory();
  if (!loaded) {
    publish(loaded.error());
    return std::move(loaded).error();
  }
  embedder_ = *std::move(loaded);
  store_ = std::make_unique<VectorStore>(vault_.cache(), embedder_->traits());
  store_->refresh();
  publish({});
  return {};
}

Result<std::size_t> Meaning::read_vault(Progress& progress) {
  return read_missing(Effort::full, progress);
}

Result<std::size_t> Meaning::read_missing(Effort effort, Progress& progress) {
  const std::scoped_lock reading(reading_);
  VC_CHECK(load(progress));
  std::unordered_set<std::uint64_t> tried;
  std::optional<Error> failure;
  // In an order of its own, so that two servers on one vault share the work.
  std::minstd_rand order(std::random_device{}());
  for (int failures_in_row = 0;;) {
    store_->refresh();
    VC_TRY(const IndexView view, index_.view(progress));
    const Snapshot& snapshot = view.snapshot();
    store_->settle(snapshot);
    Coverage coverage = coverage_of(snapshot, store_->blocks());
    if (coverage.missing.empty()) {
      store_->drop_waste(snapshot);
      failure.reset();
    }
    publish(failure);
    progress.report("Reading the vault", coverage.covered.size(),
                    coverage.covered.size() + coverage.missing.size());

    std::ranges::shuffle(coverage.missing, order);
    std::vector<const IndexedFile*> files;
    for (const FileId id : coverage.missing) {
      if (files.size() == kMostFilesInRound) break;
      if (!tried.contains(vector_key(snapshot.file(id)))) files.push_back(&snapshot.file(id));
    }
    if (files.empty() || failures_in_row == kMostFailuresInRow) {
      if (failure) return *std::move(failure);
      return coverage.covered.size();
    }
    EmbeddedFiles embedded = embed_files({vault_.reader(), *embedder_, store_->blocks(), progress,
                                          effort, Clock::now() + kEmbeddingRound},
                                         files);
    for (const IndexedFile* file : std::span(files).first(embedded.begun)) {
      tried.insert(vector_key(*file));
    }
    failures_in_row = embedded.failure && embedded.block.notes().empty() ? failures_in_row + 1 : 0;
    if (embedded.failure) failure = std::move(embedded.failure);
    store_->add(std::move(embedded.block));
    VC_CHECK(progress.check());
  }
}

Meaning::Shared Meaning::for_question() {
  if (is_started_) {
    wake();
  } else {
    const std::scoped_lock reading(reading_);
    std::ignore = load(background_progress_);  // a failure is published
  }
  const std::scoped_lock lock(mutex_);
  return shared_;
}

std::string Meaning::notice_of(const Shared& shared, const Coverage& coverage) const {
  if (!shared.embedder && shared.failure) return words_only(*shared.failure);
  if (coverage.missing.empty()) return {};
  const std::size_t files = coverage.covered.size() + coverage.missing.size();
  const std::string share =
      fmt::format("Meaning covers {}% of the notes ({} of {}), and words cover them all.",
                  100 * coverage.covered.size() / files, coverage.covered.size(), files);
  if (shared.failure) {
    return fmt::format("{} {} {}", share, shared.failure->message, shared.failure->hint);
  }
  if (!is_started_) return share + " A server reads the rest, as does `vaultcarver model read`.";
  return share +
         (shared.embedder ? " The model is still reading." : " The model is still loading.");
}

Likeness Meaning::likeness_to(const IndexView& index, std::string_view question,
                              const Progress& progress) {
  Shared shared = for_question();
  Coverage coverage = coverage_of(index.snapshot(), shared.blocks);
  std::string notice = notice_of(shared, coverage);
  if (coverage.covered.empty()) return Likeness(std::move(notice));
  if (const std::scoped_lock lock(mutex_); Clock::now() < ask_again_at_) {
    return Likeness("Ranked by words alone, since the model has just failed to answer.");
  }
  const std::string text(question);
  const auto vectors = shared.embedder->embed({&text, 1}, TextRole::question, progress);
  if (vectors) {
    return {vectors->front(), std::move(shared.blocks), std::move(coverage), std::move(notice)};
  }
  const std::scoped_lock lock(mutex_);
  if (!progress.cancelled()) ask_again_at_ = Clock::now() + kRestAfterFailure;
  return Likeness(words_only(vectors.error()));
}

Likeness Meaning::likeness_to(const IndexView& index, const IndexedFile& note) {
  Shared shared = for_question();
  Coverage coverage = coverage_of(index.snapshot(), shared.blocks);
  std::string notice = notice_of(shared, coverage);
  const std::uint64_t key = vector_key(note);
  const auto own = std::ranges::find(
      coverage.covered, key, [](const Coverage::Covered& file) { return file.record->key; });
  if (own == coverage.covered.end()) return Likeness(std::move(notice));
  const Embedding sought = shared.blocks[own->block].vectors_of(*own->record).sum();
  return {sought, std::move(shared.blocks), std::move(coverage), std::move(notice)};
}

}  // namespace vc::notes
