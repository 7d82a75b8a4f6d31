#include "notes/search/meaning/note_embedding.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <unordered_map>

#include "base/hash.h"
#include "base/parallel.h"
#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/scan/searchable_text.h"
#include "notes/search/ask/passages.h"
#include "notes/search/meaning/coverage.h"

namespace vc::notes {
namespace {

constexpr std::size_t kLongestTitle = 100;
constexpr std::size_t kMostNamesakes = 64;

// A server may keep a question waiting until it has dealt with the request before.
std::size_t passages_in_request(const EmbeddingRound& round) {
  if (round.embedder.traits().is_local) return 1;
  return round.effort == Effort::spare ? 4 : 32;
}

// Each passage under its file's name and its headings, which say what it is about.
std::vector<std::string> texts_to_embed(const IndexedFile& file, std::string_view text) {
  const std::string_view name = base_name(file.path);
  const bool name_has_words = !is_ascii(name) || std::ranges::any_of(name, is_ascii_letter);
  std::vector<std::string> texts;
  for (const Passage& passage : passages_of(file, text)) {
    if (texts.size() == kMostPassagesEmbedded) break;
    std::vector<std::string_view> titles;
    if (name_has_words) titles.push_back(name);
    for (const Range heading : passage.trail) {
      const std::string_view title = first_characters(heading.of(text), kLongestTitle);
      if (titles.empty() || titles.back() != title) titles.push_back(title);
    }
    const std::string whole = join(titles, " / ") + "\n" + std::string(passage.range.of(text));
    texts.push_back(to_nfc(with_line_breaks(trim(whole), "\n")));
    if (texts.back().empty()) texts.back() = name;
  }
  if (texts.empty()) texts.emplace_back(name);
  return texts;
}

struct DraftNote {
  std::uint64_t key;
  std::uint64_t name;
  std::vector<PassageRecord> passages;
  std::vector<std::int8_t> numbers;
};

// By name, every note that has vectors.
using EarlierNotes = std::unordered_map<std::uint64_t, std::vector<NoteVectors>>;

// One thread's share of a round.
class DraftMaker {
 public:
  DraftMaker(const EmbeddingRound& round, const EarlierNotes& earlier)
      : round_(round),
        earlier_(earlier),
        width_(vector_width(round.embedder.traits().dimensions)) {}

  void add(const IndexedFile& file) {
    std::string text;
    if (!read_searchable_text(round_.reader, file, text) || hash_of_text(text) != file.text_hash) {
      return;
    }
    std::vector<std::string> texts = texts_to_embed(file, text);
    DraftNote draft{vector_key(file), vector_name(file), {}, {}};
    draft.numbers.resize(texts.size() * width_);
    for (std::string& each : texts) {
      draft.passages.push_back({.hash = stable_hash(each), .scale = 0});
      if (reuse_last_passage(draft)) continue;
      waiting_.push_back(std::move(each));
      places_.emplace_back(drafts_.size(), draft.passages.size() - 1);
    }
    drafts_.push_back(std::move(draft));
  }

  std::size_t waiting() const { return waiting_.size(); }

  Result<void> embed_waiting() {
    const std::size_t most = passages_in_request(round_);
    for (std::size_t first = 0; first < waiting_.size(); first += most) {
      const std::size_t count = std::min(most, waiting_.size() - first);
      VC_TRY(const std::vector<Embedding> vectors,
             round_.embedder.embed(std::span(waiting_).subspan(first, count), TextRole::passage,
                                   round_.progress));
      for (std::size_t index = 0; index < count; ++index) {
        const auto [note, passage] = places_[first + index];
        drafts_[note].passages[passage].scale = quantise_vector(
            vectors[index], std::span(drafts_[note].numbers).subspan(passage * width_, width_));
      }
    }
    waiting_.clear();
    places_.clear();
    finished_ = drafts_.size();
    return {};
  }

  void add_finished_to(std::vector<NoteVectors>& notes) const {
    for (const DraftNote& draft : std::span(drafts_).first(finished_)) {
      notes.push_back({draft.key, draft.name, draft.passages, draft.numbers});
    }
  }

 private:
  bool reuse_last_passage(DraftNote& draft) const {
    const auto namesakes = earlier_.find(draft.name);
    if (namesakes == earlier_.end()) return false;
    for (const NoteVectors& note : namesakes->second) {
      const auto same =
          std::ranges::find(note.passages, draft.passages.back().hash, &PassageRecord::hash);
      if (same == note.passages.end()) continue;
      draft.passages.back() = *same;
      std::ranges::copy(note.numbers_of(static_cast<std::size_t>(same - note.passages.begin())),
                        &draft.numbers[(draft.passages.size() - 1) * width_]);
      return true;
    }
    return false;
  }

  const EmbeddingRound& round_;
  const EarlierNotes& earlier_;
  std::size_t width_;
  std::vector<DraftNote> drafts_;
  std::size_t finished_ = 0;
  std::vector<std::string> waiting_;
  std::vector<std::pair<std::size_t, std::size_t>> places_;  // of each: its draft and its passage
};

EarlierNotes earlier_notes(std::span<const VectorBlock> blocks,
                           std::span<const IndexedFile* const> files) {
  EarlierNotes earlier;
  for (const IndexedFile* file : files) earlier[vector_name(*file)];
  for (const VectorBlock& block : blocks) {
    for (const NoteRecord& note : block.notes()) {
      const auto wanted = earlier.find(note.name);
      if (wanted == earlier.end() || wanted->second.size() == kMostNamesakes) continue;
      wanted->second.push_back(block.vectors_of(note));
    }
  }
  return earlier;
}

std::size_t embedding_threads(const EmbeddingRound& round) {
  if (!round.embedder.traits().is_local) return 1;
  return round.effort == Effort::full ? worker_count()
                                      : std::max<std::size_t>(worker_count() / 4, 1);
}

}  // namespace

EmbeddedFiles embed_files(const EmbeddingRound& round, std::span<const IndexedFile* const> files) {
  const EarlierNotes earlier = earlier_notes(round.known, files);
  std::atomic<std::size_t> next = 0;
  const auto work = [&](DraftMaker& maker) -> Result<void> {
    do {
      const std::size_t item = next++;
      if (item >= files.size()) break;
      maker.add(*files[item]);
      if (maker.waiting() >= passages_in_request(round)) VC_CHECK(maker.embed_waiting());
    } while (std::chrono::steady_clock::now() < round.ends && !round.progress.cancelled());
    return maker.embed_waiting();
  };

  std::vector<DraftMaker> makers(embedding_threads(round), DraftMaker(round, earlier));
  std::vector<std::future<Result<void>>> outcomes;
  outcomes.reserve(makers.size());
  for (DraftMaker& maker : makers) {
    outcomes.push_back(run_with(round.effort, [&] { return work(maker); }));
  }
  EmbeddedFiles embedded;
  std::vector<NoteVectors> notes;
  for (std::size_t worker = 0; worker < makers.size(); ++worker) {
    if (const Result<void> outcome = outcomes[worker].get(); !outcome) {
      embedded.failure = outcome.error();
    }
    makers[worker].add_finished_to(notes);
  }
  embedded.begun = std::min(next.load(), files.size());
  embedded.block =
      VectorBlock::of_notes(std::move(notes), vector_width(round.embedder.traits().dimensions));
  return embedded;
}

}  // namespace vc::notes
