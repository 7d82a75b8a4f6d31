#include <fmt/core.h>

#include <algorithm>

#include "base/limits.h"
#include "base/parallel.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/files/note_file.h"
#include "notes/index/index.h"
#include "notes/search/query/query_search.h"
#include "policy/names.h"
#include "src/tools/batch/batch.h"
#include "src/tools/batch/placeholders.h"
#include "src/tools/batch/tally.h"
#include "src/tools/core/tool.h"
#include "vault/vault.h"

namespace vc::tools {
namespace {

struct PreparedStep {
  const Tool* tool;
  ArgumentsTemplate arguments;
};

struct MatchedNote {
  NoteValues values;
  bool lacks_property = false;
  std::optional<Error> failure{};
};

// Outside the transaction, which would otherwise check every note that was searched once more.
Result<std::vector<MatchedNote>> find_notes(const WriteCall& call, std::string_view source,
                                            BatchTally& tally) {
  VC_CHECK(notes::check_query_size(source));
  if (trim(source).empty()) {
    return Error(Errc::query_required, "`each` is blank.",
                 R"(Give a search, such as tag:inbox, or path:.md for every note.)");
  }
  VC_TRY(const notes::Query query, notes::parse_query(source));
  VC_TRY(const notes::IndexView view, call.whole_index().view(call.progress()));
  VC_TRY(const notes::IndexedFiles files,
         notes::files_meeting({view, call.vault().reader(), call.progress()}, query));
  std::vector<MatchedNote> found;
  for (const notes::IndexedFile* file : files) {
    if (file->type == notes::FileType::note) found.push_back({{std::string(file->path)}});
  }
  if (found.size() > limits::kBatchNotes) {
    return limit_error("What `each` finds", "20,000 notes",
                       "Narrow the search, with path: for one.");
  }
  for (const notes::IndexedFile* file : view.unread()) {
    tally.add_notice(quote(file->path) +
                     " is too large or unreadable, so its text was not searched.");
  }
  return found;
}

Result<void> read_matched_note(const vault::VaultReader& files, const std::set<std::string>& keys,
                               MatchedNote& note) {
  const std::string& path = note.values.path;
  VC_TRY(const policy::ReadPath admitted, files.gate().for_read(path));
  if (admitted.relative() != path) {
    return Error(Errc::invalid_path, "No argument can spell its path.",
                 "Take the backslash out of its name, or leave it out of the search.");
  }
  const Result<notes::NoteFile> file = notes::NoteFile::read(files, admitted);
  if (keys.empty()) return {};  // a step that needs its text says what is wrong with it
  if (!file) return file.error();
  VC_TRY(const std::string_view text, file->readable_text());
  auto values = property_values(path, text, keys);
  note.lacks_property = !values;
  if (values) note.values.properties = std::move(*values);
  return {};
}

// The steps run one after another, so the notes are fetched for them first, on all cores. This is
// also what makes each value the one that the note had at the start.
Result<void> read_matched_notes(const WriteCall& call, const std::set<std::string>& keys,
                                std::vector<MatchedNote>& found) {
  constexpr std::size_t kGrain = 64;
  parallel_for(found.size(), kGrain, [&](std::size_t index, std::size_t /*worker*/) {
    if (call.progress().cancelled()) return;
    auto read = read_matched_note(call.files(), keys, found[index]);
    if (!read) found[index].failure = std::move(read).error();
  });
  return call.progress().check();
}

bool moves_nowhere(const Json& arguments) {
  if (!arguments.contains("source") || !arguments.contains("destination")) return false;
  const auto from = policy::clean_path(string_member(arguments, "source"));
  const auto to = policy::clean_path(string_member(arguments, "destination"));
  return from && to && *from == *to;
}

// Whether any of them changed something.
Result<bool> run_steps_for(WriteCall& call, std::span<const PreparedStep> steps,
                           const NoteValues& note, PathSpeller& paths, BatchTally& tally) {
  bool changed = false;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    Json arguments = steps[index].arguments.filled(note, paths);
    if (moves_nowhere(arguments)) continue;
    auto outcome = call.run_step(*steps[index].tool, std::move(arguments), StepDetail::counts);
    if (!outcome && outcome.error().code == Errc::content_preexists) continue;
    if (!outcome) return batch_failure(std::move(outcome).error(), index, note.path);
    tally.add(*outcome, note.path);
    changed = changed || outcome->changed;
  }
  return changed;
}

}  // namespace

Result<Reply> run_for_each_note(WriteCall& call, std::string_view query,
                                std::span<const BatchStep> steps) {
  std::vector<PreparedStep> prepared;
  std::set<std::string> keys;
  for (const BatchStep& step : steps) {
    auto tool = call.step_tool(step.tool);
    auto arguments = tool ? ArgumentsTemplate::read((*tool)->input, step.arguments) : tool.error();
    if (!arguments) return batch_failure(std::move(arguments).error(), prepared.size());
    keys.insert(arguments->property_keys().begin(), arguments->property_keys().end());
    prepared.push_back({*tool, *std::move(arguments)});
  }
  BatchTally tally;
  VC_TRY(std::vector<MatchedNote> found, find_notes(call, query, tally));
  VC_CHECK(read_matched_notes(call, keys, found));

  PathSpeller paths(call.vault().reader());
  Json files = Json::array();
  std::size_t changed = 0;
  for (std::size_t index = 0; index < found.size(); ++index) {
    VC_CHECK(call.progress().check());
    call.progress().report("Planning the batch", index, found.size());
    const MatchedNote& note = found[index];
    if (note.failure) return batch_failure(*note.failure, 0, note.values.path);
    if (note.lacks_property) continue;
    VC_TRY(const bool has_changed, run_steps_for(call, prepared, note.values, paths, tally));
    if (has_changed && changed++ < kFilesInBatchReply) files.push_back(note.values.path);
  }
  for (const auto& [value, name] : paths.respelt()) {
    tally.add_notice(fmt::format("In paths, {} stands for {}.", quote(name), quote(value)));
  }
  call.summarise(tally.summary("on " + counted(changed, "note"), call.transaction()));
  Json fields{{"matched", found.size()},
              {"changed", changed},
              {"skipped", found.size() - changed},
              {"files", std::move(files)}};
  tally.report(fields);
  return Reply(std::move(fields));
}

}  // namespace vc::tools
