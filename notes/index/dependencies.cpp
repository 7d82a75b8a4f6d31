#include "notes/index/dependencies.h"

#include <algorithm>

namespace vc::notes {
namespace {

// A question about a term has its field's number as its kind.
constexpr char kAskedForFile = kFieldCount;
constexpr char kAskedForPaths = kFieldCount + 1;
constexpr char kAskedForEverything = kFieldCount + 2;

std::vector<const IndexedFile*> answer_in(const Snapshot& snapshot, char kind,
                                          std::string_view subject) {
  if (kind < kAskedForFile) return snapshot.with_term(static_cast<Field>(kind), subject);
  if (kind != kAskedForFile) return snapshot.starting_with(subject);
  const IndexedFile* file = snapshot.find(subject);
  if (file == nullptr) return {};
  return {file};
}

}  // namespace

void Dependencies::note(char kind, std::string_view subject) {
  std::string question = std::string(1, kind).append(subject);
  const std::scoped_lock lock(mutex_);
  questions_.insert(std::move(question));
}

void Dependencies::on_term(Field field, std::string_view term) {
  note(static_cast<char>(field), term);
}

void Dependencies::on_file(std::string_view path) {
  note(kAskedForFile, path);
}

void Dependencies::on_paths_starting_with(std::string_view prefix) {
  note(kAskedForPaths, prefix);
}

void Dependencies::on_everything() {
  note(kAskedForEverything, {});
}

bool Dependencies::hold(const Snapshot& before, const Snapshot& after) const {
  if (&before == &after) return true;
  const std::scoped_lock lock(mutex_);
  return std::ranges::all_of(questions_, [&](std::string_view question) {
    const char kind = question.front();
    const bool paths_only = kind == kAskedForPaths || kind == static_cast<char>(Field::file_name);
    return std::ranges::equal(
        answer_in(before, kind, question.substr(1)), answer_in(after, kind, question.substr(1)),
        [&](const IndexedFile* then, const IndexedFile* now) {
          return then == now ||
                 (then->path == now->path && (paths_only || then->facts == now->facts));
        });
  });
}

}  // namespace vc::notes
