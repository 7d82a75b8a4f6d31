#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "base/time.h"
#include "notes/formats/formats.h"
#include "src/profiles/markdown_folder/budget.h"
#include "src/profiles/markdown_folder/line_search.h"
#include "src/profiles/markdown_folder/markdown_folder.h"
#include "src/profiles/profiles.h"
#include "src/profiles/relative_path.h"
#include "src/profiles/wording.h"
#include "src/tools/catalogue.h"

namespace vc::profiles {
namespace {

constexpr std::string_view kSeparator = "  ·  ";

tools::Reply plain_failure(const Error& error) {
  tools::Reply reply = tools::Reply::of_text(describe_failure(error));
  reply.is_error = true;
  return reply;
}

constexpr tools::Conventions kPlainText = {.failure = plain_failure};

std::int64_t modified_ms(const PlainNote& note) {
  return note.file->modified_ns / vault::FileInfo::kNanosecondsPerMillisecond;
}

std::string modified_time(const PlainNote& note) {
  return local_time(modified_ms(note), "%Y-%m-%d %H:%M");
}

struct LineSearchArgs {
  std::string query;
  int limit = 5;
};

std::string describe_hit(const LineHit& hit) {
  std::string text =
      fmt::format("\n\n### {}{}{}", hit.note->file->path, kSeparator, hit.note->title);
  for (const LineFragment& fragment : hit.fragments) {
    std::size_t number = fragment.first_line;
    text += fmt::format("\n[lines {}-{}]", number, number + fragment.lines.size() - 1);
    for (const std::string& line : fragment.lines)
      text += fmt::format("\n{:>5} | {}", number++, line);
  }
  return text;
}

Result<tools::Reply> search_plain_notes(tools::Call& call, const LineSearchArgs& args) {
  const std::string_view query = trim(args.query);
  if (query.empty())
    return Error(Errc::query_required, "The query is blank.", "Give a word or phrase to look for.");
  VC_TRY(const notes::IndexView index, call.index());
  const PlainNotes notes(index, call.files());
  VC_TRY(const LineSearchResult found, search_lines({index, call.files(), call.progress()}, notes,
                                                    query, std::clamp(args.limit, 1, 20)));

  const ReplyBudget budget{call.config().notes.search_budget,
                           "Narrow the query, or use read_note."};
  if (found.hits.empty()) {
    return tools::Reply::of_text(fit_text(
        fmt::format(
            "No match for {} in {} scanned. Try a shorter or different word, or list_recent.",
            quote(query), counted(notes.size(), "note")),
        budget));
  }
  const auto header = [&](std::size_t returned) {
    return fmt::format("{} matched {}; {} returned.", counted(found.matched, "note"), quote(query),
                       returned);
  };
  return tools::Reply::of_text(fit_list(
      {found.hits.size(), header, [&](std::size_t hit) { return describe_hit(found.hits[hit]); }},
      budget));
}

struct ReadNoteArgs {
  std::string path;
};

Result<tools::Reply> read_plain_note_tool(tools::Call& call, const ReadNoteArgs& args) {
  VC_TRY(std::string text, read_budgeted_note(call, args.path));
  return tools::Reply::of_text(std::move(text));
}

struct RecentArgs {
  int days = 7;
};

Result<tools::Reply> list_recent(tools::Call& call, const RecentArgs& args) {
  constexpr ReplyBudget kBudget{4000, "Ask for fewer days, or use search_notes."};
  VC_TRY(const PlainNotes notes, plain_notes_of(call));
  const int days = std::clamp(args.days, 1, 3650);
  const std::int64_t since = now_ms() - std::chrono::milliseconds(std::chrono::days(days)).count();
  const auto recent = static_cast<std::size_t>(std::ranges::count_if(
      notes.all(),
      [&](const PlainNotes::Entry& entry) { return modified_ms(*entry.note) >= since; }));
  const std::string header =
      fmt::format("{} modified in the last {}, of {} in all.", counted(recent, "note"),
                  counted(days, "day"), notes.size());
  if (recent == 0)
    return tools::Reply::of_text(header + " Ask for more days, or use search_notes.");

  const std::vector<const PlainNote*> newest =
      notes.newest(kBudget.characters);  // more than can fit
  const auto entry = [&](std::size_t number) {
    const PlainNote& note = *newest.at(number);
    return fmt::format("\n- {}\n  {}{}{}", note.file->path, modified_time(note), kSeparator,
                       note.title);
  };
  return tools::Reply::of_text(fit_list(
      {recent, [&](std::size_t) -> const std::string& { return header; }, entry}, kBudget));
}

struct NoStatsArgs {};

std::string describe_top_tags(const std::unordered_map<std::string_view, std::size_t>& counts) {
  constexpr std::size_t kShown = 20;
  std::vector<std::pair<std::string_view, std::size_t>> top(std::min(kShown, counts.size()));
  std::partial_sort_copy(counts.begin(), counts.end(), top.begin(), top.end(),
                         [](const auto& a, const auto& b) {
                           return a.second != b.second ? a.second > b.second : a.first < b.first;
                         });
  std::string text = top.empty() ? "" : "\nTop tags, with their notes:";
  for (const auto& [tag, count] : top) text += fmt::format("\n  #{}  {}", tag, count);
  if (counts.size() > kShown) text += fmt::format("\n  and {} more", counts.size() - kShown);
  return text;
}

Result<tools::Reply> notes_stats(tools::Call& call, const NoStatsArgs& /*none*/) {
  constexpr ReplyBudget kBudget{3000, "Use search_notes for a tag."};
  VC_TRY(const PlainNotes notes, plain_notes_of(call));
  const std::string root = "Root: " + call.vault().root();
  if (notes.size() == 0)
    return tools::Reply::of_text(
        fit_text(root + "\nIt is empty: there are no Markdown notes.", kBudget));

  const auto [units, untagged, tag_counts] = notes.totals();
  const PlainNote& newest = *notes.newest(1).front();
  return tools::Reply::of_text(fit_text(
      fmt::format("{}\nNotes: {}\nUnits (words and CJK characters): {}\nTags: {}{}\nUntagged "
                  "notes: {}\nNewest: {}{}{}",
                  root, notes.size(), units, tag_counts.size(), describe_top_tags(tag_counts),
                  untagged, newest.file->path, kSeparator, modified_time(newest)),
      kBudget));
}

}  // namespace

Result<PlainNotes> plain_notes_of(const tools::Call& call) {
  VC_TRY(notes::IndexView index, call.index());
  return PlainNotes(std::move(index), call.files());
}

Result<std::string> read_budgeted_note(tools::Call& call, std::string_view given) {
  VC_TRY(const std::string relative, strictly_relative(given));
  VC_TRY(const policy::ReadPath path, call.gate().for_read(relative));
  if (!notes::is_note_path(path.relative())) {
    return Error(Errc::invalid_arguments,
                 fmt::format("{} is not a Markdown note.", quote(relative)),
                 "Only .md and .markdown files can be read.");
  }
  const Result<std::string> text = read_plain_note(call.files(), path);
  if (text)
    return fit_text(*text, {call.config().notes.note_budget,
                            "Use search_notes to find the part that you need."});
  if (text.error().code != Errc::note_missing) return text.error();
  return Error(Errc::note_missing, fmt::format("Note not found: {}.", quote(relative)),
               "Take its path from search_notes or list_recent.");
}

std::vector<tools::Tool> markdown_folder_tools() {
  return {
      tools::define_tool<LineSearchArgs>({
          .name = "search_notes",
          .title = "Search the notes",
          .summary = "Find the notes with a line that holds the query, ignoring case, and show "
                     "those lines with their neighbours.",
          .params = {tools::required("query", &LineSearchArgs::query,
                                     "One substring; no operators."),
                     tools::optional("limit", &LineSearchArgs::limit, "Notes to return, 1 to 20.")},
          .conventions = kPlainText,
          .read = search_plain_notes,
      }),
      tools::define_tool<ReadNoteArgs>({
          .name = "read_note",
          .title = "Read a note",
          .summary = "Read one note, frontmatter included. A long one is cut, and says so.",
          .params = {tools::required("path", &ReadNoteArgs::path,
                                     "From the root, with its extension.")},
          .conventions = kPlainText,
          .read = read_plain_note_tool,
      }),
      tools::define_tool<RecentArgs>({
          .name = "list_recent",
          .title = "List recent notes",
          .summary = "List the notes modified lately, newest first.",
          .params = {tools::optional("days", &RecentArgs::days, "1 to 3650.")},
          .conventions = kPlainText,
          .read = list_recent,
      }),
      tools::define_tool<NoStatsArgs>({
          .name = "notes_stats",
          .title = "Sum up the notes",
          .summary = "Count the notes, their words and their tags, and name the newest.",
          .conventions = kPlainText,
          .read = notes_stats,
      }),
  };
}

}  // namespace vc::profiles
