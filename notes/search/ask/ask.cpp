#include "notes/search/ask/ask.h"

#include <algorithm>
#include <cmath>

#include "base/parallel.h"
#include "base/text/paths.h"
#include "base/text/strings.h"
#include "notes/index/scan/searchable_text.h"
#include "notes/parse/characters.h"
#include "notes/search/ask/standing.h"
#include "notes/search/ask/word_scores.h"
#include "notes/search/excerpts.h"
#include "notes/search/meaning/meaning.h"

namespace vc::notes {
namespace {

constexpr std::size_t kReadClosely = 32;
constexpr std::size_t kFoundByMeaning = 20;
// Likeness counts from that of the file in this place, since each model has a scale of its own.
constexpr std::size_t kPlaceOfUnlike = 100;

struct RankedFile {
  FileId id;
  float score;
};

// Puts the best `count` first, in order, and gives them.
std::span<RankedFile> best_placed(const Snapshot& snapshot, std::span<RankedFile> files,
                                  std::size_t count) {
  const std::span<RankedFile> best = files.first(std::min(count, files.size()));
  std::partial_sort(files.begin(), files.begin() + std::ssize(best), files.end(),
                    [&](RankedFile a, RankedFile b) {
                      return a.score != b.score
                                 ? a.score > b.score
                                 : snapshot.file(a.id).path < snapshot.file(b.id).path;
                    });
  return best;
}

AskHit hit_from(const IndexedFile& file, float score, const CloseReading& reading,
                std::size_t most_matches) {
  constexpr double kScoreSteps = 1e4;
  const std::string_view text = reading.text;
  const Passage& best = reading.best;
  const Range shown = best.range.empty() && !best.trail.empty() ? best.trail.back() : best.range;
  AskHit hit{.found = {.path = std::string(file.path),
                       .basename = std::string(base_name(file.path)),
                       .score = std::ceil(score * kScoreSteps) / kScoreSteps,
                       .found_words = reading.found_words},
             .heading = best.trail.empty() ? "" : std::string(best.trail.back().of(text)),
             .line = chars::count_line_breaks(text.substr(0, shown.begin)) + 1,
             .has_other_form = reading.has_other_form};
  if (format_of(file.path).extraction == Extraction::pdf) {
    hit.page = 1 + std::ranges::count(text.substr(0, shown.begin), '\f');
  }
  Utf16Offsets offsets(text);
  for (const Range match : reading.matches) {
    if (hit.found.matches.size() == most_matches) break;
    hit.found.matches.push_back(
        {std::string(match.of(text)), static_cast<std::int64_t>(offsets.of(match.begin))});
  }
  hit.found.excerpt = with_marks(text, shown, reading.matches);
  return hit;
}

// One question's way from the index to its hits.
class QuestionRun {
 public:
  QuestionRun(const Search& search, const AskRequest& request, const NoteLanguages& note_languages,
              const FormTable& forms, std::vector<float> scores)
      : search_(search),
        snapshot_(search.index.snapshot()),
        request_(request),
        note_languages_(note_languages),
        forms_(forms),
        scores_(std::move(scores)) {}

  AskOutcome answer(const TakeHit<AskHit>& take) {
    AskOutcome outcome;
    if (request_.meaning != nullptr) {
      likeness_ =
          request_.like != nullptr
              ? request_.meaning->likeness_to(search_.index, *request_.like)
              : request_.meaning->likeness_to(search_.index, request_.question, search_.progress);
      outcome.used_meaning = !likeness_.of_files().empty();
      outcome.notice = likeness_.notice();
    }
    std::vector<RankedFile> files = found_by_words();
    read_closely(best_placed(snapshot_, files, kReadClosely));
    // As shares, so that a cursor keeps its sense if meaning joins in between two pages.
    for (RankedFile& file : files) file.score /= best_score_;
    if (outcome.used_meaning) fuse_meaning(files);
    outcome.hits = hand_out(std::move(files), take);
    return outcome;
  }

 private:
  void keep_admitted(std::vector<RankedFile>& files) const {
    if (request_.like == nullptr && !request_.admits) return;
    std::erase_if(files, [&](RankedFile placed) {
      const IndexedFile& file = snapshot_.file(placed.id);
      return &file == request_.like || (request_.admits && !request_.admits(file));
    });
  }

  std::vector<RankedFile> found_by_words() const {
    std::vector<RankedFile> files(scores_.size());
    std::size_t count = 0;
    // Without a branch, which common words would make hard to predict.
    for (FileId id = 0; id < scores_.size(); ++id) {
      files[count] = {id, scores_[id]};
      count += scores_[id] > 0 ? 1 : 0;
    }
    files.resize(count);
    keep_admitted(files);
    return files;
  }

  CloseReading read(CloseReader& reader, FileId id) const {
    return reader.read(snapshot_.file(id), note_languages_.of(id), likeness_.of_passages(id));
  }

  // Scores only rise here, so these files stay ahead of those that were not read.
  void read_closely(std::span<RankedFile> leading) {
    constexpr std::size_t kFilesWorthAThread = 4;
    contenders_.resize(leading.size());
    std::vector<CloseReader> readers(worker_count(), CloseReader(search_.files, forms_));
    parallel_for(leading.size(), kFilesWorthAThread, [&](std::size_t item, std::size_t worker) {
      const auto [id, score] = leading[item];
      CloseReading reading = read(readers[worker], id);
      contenders_[item] = {id, &snapshot_.file(id), score + reading.score, std::move(reading)};
    });
    add_standing(search_.index, forms_, contenders_);
    for (std::size_t item = 0; item < leading.size(); ++item) {
      leading[item] = {contenders_[item].id, contenders_[item].score};
      best_score_ = std::max(best_score_, contenders_[item].score);
    }
  }

  // Words and meaning count alike, each as a share of its best.
  void fuse_meaning(std::vector<RankedFile>& files) {
    std::vector<RankedFile> alike(likeness_.of_files().size());
    std::ranges::transform(likeness_.of_files(), alike.begin(),
                           [](const auto& file) { return RankedFile{file.first, file.second}; });
    keep_admitted(alike);
    const std::span<RankedFile> nearest = best_placed(snapshot_, alike, kPlaceOfUnlike);
    if (nearest.empty()) return;
    // Among a few files the last may be alike too, and a tiny lead must not count as a large one.
    constexpr float kLeastSpread = 0.1F;
    const float unlike = std::min(nearest.back().score, nearest.front().score - kLeastSpread);
    constexpr float kNotRead = -1;
    std::vector<float> shares(scores_.size(), kNotRead);
    for (const auto [id, cosine] : alike) {
      shares[id] = std::max(cosine - unlike, 0.0F) / (nearest.front().score - unlike);
    }
    for (RankedFile& file : files) {
      if (shares[file.id] != kNotRead) file.score = (file.score + shares[file.id]) / 2;
    }
    for (const auto [id, cosine] : nearest.first(std::min(kFoundByMeaning, nearest.size()))) {
      if (scores_[id] == 0 && cosine > 0 && shares[id] > 0) files.push_back({id, shares[id] / 2});
    }
  }

  SearchOutcome hand_out(std::vector<RankedFile> files, const TakeHit<AskHit>& take) const {
    constexpr std::size_t kSortedTogether = 64;
    SearchOutcome outcome{.total = files.size()};
    if (search_.after) {
      std::erase_if(files, [&](RankedFile file) {
        return !search_.is_still_to_come(file.score, snapshot_.file(file.id).path);
      });
    }
    CloseReader reader(search_.files, forms_);
    for (std::size_t next = 0; next < files.size(); ++next) {
      if (next % kSortedTogether == 0) {
        best_placed(snapshot_, std::span(files).subspan(next), kSortedTogether);
      }
      const auto [id, score] = files[next];
      const IndexedFile& file = snapshot_.file(id);
      const auto contender = std::ranges::find(contenders_, id, &ShortlistedFile::id);
      const std::size_t most = request_.matches_per_hit;
      AskHit hit = contender != contenders_.end() ? hit_from(file, score, contender->reading, most)
                                                  : hit_from(file, score, read(reader, id), most);
      hit.closeness = likeness_.closeness(id);
      if (take(std::move(hit))) continue;
      if (next + 1 < files.size()) outcome.next = {score, std::string(file.path)};
      break;
    }
    return outcome;
  }

  const Search& search_;
  const Snapshot& snapshot_;
  const AskRequest& request_;
  const NoteLanguages& note_languages_;
  const FormTable& forms_;
  std::vector<float> scores_;  // of the first round, by id
  Likeness likeness_;
  std::vector<ShortlistedFile> contenders_;
  float best_score_ = 0;
};

Result<Question> question_of(const Search& search, const AskRequest& request,
                             const NoteLanguages& note_languages) {
  const Snapshot& snapshot = search.index.snapshot();
  if (request.like == nullptr)
    return question_from_words(snapshot, note_languages, request.question);
  std::string text;
  VC_CHECK(read_searchable_text(search.files, *request.like, text));
  text.append("\n").append(base_name(request.like->path));
  return question_from_note(snapshot, note_languages, text);
}

}  // namespace

Result<AskOutcome> ask(const Search& search, const AskRequest& request,
                       const TakeHit<AskHit>& take) {
  const Snapshot& snapshot = search.index.snapshot();
  const NoteLanguages note_languages(snapshot);
  VC_TRY(const Question question, question_of(search, request, note_languages));
  VC_TRY(WordScores scores, score_by_words(snapshot, note_languages, question, search.progress));
  const FormTable forms(question, scores.of_term);
  return QuestionRun(search, request, note_languages, forms, std::move(scores.of_file))
      .answer(take);
}

}  // namespace vc::notes
