#include <fmt/format.h>

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/words/folded_text.h"
#include "src/tools/bridge/bridge.h"
#include "src/tools/search/ask_mode.h"
#include "src/tools/search/hit_page.h"
#include "src/tools/search/search_tools.h"
#include "src/tools/search/searched_index.h"

namespace vc::tools {
namespace {

enum class SearchMode : std::uint8_t { ask, text, jsonlogic, omnisearch, query };

Choices<SearchMode> search_modes() {
  return {{"ask", SearchMode::ask},
          {"text", SearchMode::text},
          {"jsonlogic", SearchMode::jsonlogic},
          {"omnisearch", SearchMode::omnisearch},
          {"query", SearchMode::query}};
}

struct SearchArgs {
  SearchMode mode = SearchMode::ask;
  std::string query;
  std::string like;
  Json logic;
  std::uint32_t context_length = 100;
  std::string path_prefix;
  std::uint32_t max_matches_per_hit = 10;
  std::uint32_t limit = 50;
  std::string cursor;
};

struct SearchAnswer {
  notes::SearchOutcome outcome;
  bool plugin_stopped_short = false;
  std::string skipped;  // a sentence on the notes that could not be searched
  bool used_meaning = false;
};

Result<void> check_search_arguments(const SearchArgs& args) {
  if (!args.path_prefix.empty() && args.mode != SearchMode::text && args.mode != SearchMode::ask) {
    return Error(Errc::path_prefix_invalid_mode,
                 "`pathPrefix` works only in the ask and text modes.",
                 R"(Put path:"Folder/" in the query, or in jsonlogic use )"
                 R"({"glob": ["Folder/*", {"var": "path"}]}.)");
  }
  if (!args.like.empty()) {
    if (args.mode == SearchMode::ask && trim(args.query).empty()) return {};
    return Error(Errc::invalid_arguments, "`like` works only in ask mode, and without `query`.",
                 "Pass `like` alone, or leave it out.")
        .with("argument", "like");
  }
  if (args.mode == SearchMode::jsonlogic) {
    if (!args.logic.is_null()) return {};
    return Error(Errc::logic_required, "The jsonlogic mode needs `logic`.",
                 R"(Pass a rule such as {"in": ["project", {"var": "tags"}]}.)");
  }
  VC_CHECK(notes::check_query_size(args.query));
  if (!trim(notes::fold_for_search(args.query)).empty()) return {};
  return Error(Errc::query_required, "This mode needs a `query` that is not blank.",
               args.logic.is_null() ? "Pass the words to look for as `query`."
                                    : R"(To search by `logic`, pass mode "jsonlogic".)");
}

std::string skipped_notes_notice(const notes::IndexView& index, std::string_view path_prefix) {
  constexpr std::size_t kNamed = 5;
  std::vector<std::string> named;
  std::size_t count = 0;
  for (const notes::IndexedFile* file : index.unread()) {
    if (file->type != notes::FileType::note || file->excluded ||
        !notes::has_path_prefix(file->path, path_prefix)) {
      continue;
    }
    if (++count > kNamed) continue;
    const bool too_large = file->unread == notes::Unread::too_large;
    named.push_back(quote(file->path) + (too_large ? " (over the size limit)" : " (unreadable)"));
  }
  if (count == 0) return {};
  return fmt::format("The text of {} was not searched: {}{}.", counted(count, "note"),
                     join(named, ", "), count > kNamed ? " and others" : "");
}

Result<SearchAnswer> search_in_view(Call& call, const notes::IndexView& index,
                                    const SearchArgs& args, const notes::Query& query,
                                    const std::optional<notes::HitPlace>& after, HitPage& page) {
  const notes::Search search{index, call.files(), call.progress(), after};
  if (args.mode == SearchMode::ask) {
    VC_TRY(
        notes::AskOutcome asked,
        ask_into_page(call, search,
                      {args.query, args.like, args.path_prefix, args.max_matches_per_hit}, page));
    return SearchAnswer{.outcome = std::move(asked.hits),
                        .skipped = std::string(trim(asked.notice + " " +
                                                    skipped_notes_notice(index, args.path_prefix))),
                        .used_meaning = asked.used_meaning};
  }
  const notes::Excerpting excerpting{args.context_length, args.max_matches_per_hit};
  const auto take = [&](auto&& hit) { return page.add(std::forward<decltype(hit)>(hit)); };
  const auto run = [&] {
    if (args.mode == SearchMode::jsonlogic) return notes::search_by_logic(search, args.logic, take);
    if (args.mode == SearchMode::omnisearch) {
      return notes::search_by_relevance(search, args.query, excerpting, take);
    }
    return notes::search_by_query(search, query, args.path_prefix, excerpting, take);
  };
  VC_TRY(notes::SearchOutcome outcome, run());
  return SearchAnswer{.outcome = std::move(outcome),
                      .skipped = skipped_notes_notice(index, args.path_prefix)};
}

Result<SearchAnswer> search_own_index(Call& call, const SearchArgs& args,
                                      const std::optional<notes::HitPlace>& after, HitPage& page) {
  notes::Query query;
  if (args.mode == SearchMode::query) {
    VC_TRY(query, notes::parse_query(args.query));
  } else if (args.mode == SearchMode::text) {
    query = notes::words_query(args.query);
  }
  VC_TRY(const SearchedIndex searched,
         args.mode == SearchMode::ask
             ? index_for_question(call, args.path_prefix)
             : index_for_omnisearch(call, args.mode == SearchMode::omnisearch ? args.query : ""));
  VC_TRY(SearchAnswer answer, search_in_view(call, searched.index, args, query, after, page));
  answer.skipped.insert(0, searched.notice);
  return answer;
}

Result<SearchAnswer> search_through_plugin(Call& call, const SearchArgs& args,
                                           const std::optional<notes::HitPlace>& after,
                                           HitPage& page) {
  VC_TRY(OmnisearchAnswer answer, call.bridge().omnisearch(args.query, call.progress()));
  std::erase_if(answer.hits, [&](const auto& hit) { return !call.gate().for_read(hit.path); });
  SearchAnswer result{.outcome = {.total = answer.hits.size()},
                      .plugin_stopped_short = answer.truncated};
  // The plugin's order stands, ties and all, so a hit's rank is its place in the list.
  for (std::size_t number = 0; number < answer.hits.size(); ++number) {
    const notes::HitPlace place{.rank = -static_cast<double>(number)};
    if (after && !after->comes_before(place.rank, place.path)) continue;
    if (page.add(std::move(answer.hits[number]))) continue;
    if (number + 1 < answer.hits.size()) result.outcome.next = place;
    break;
  }
  return result;
}

std::string no_hits_advice(const SearchArgs& args) {
  const SearchMode mode = args.mode;
  if (!args.like.empty()) return "No note is like that one.";
  if (mode == SearchMode::ask) {
    return fmt::format(
        "No note {}has any of these words. Try others, or omnisearch, which forgives typos.",
        args.path_prefix.empty() ? "" : "under `pathPrefix` ");
  }
  if (mode == SearchMode::jsonlogic) {
    return "No note matches. glob and regexp take the pattern first, and tags have no '#'.";
  }
  return mode == SearchMode::omnisearch
             ? "No note matches. Every word must occur: try fewer."
             : "No note matches. Try fewer or shorter words, or omnisearch, which forgives typos.";
}

Result<Reply> search_notes(Call& call, const SearchArgs& args) {
  VC_CHECK(check_search_arguments(args));
  const std::string mode = choice_name(search_modes(), args.mode);
  const bool by_logic = args.mode == SearchMode::jsonlogic;
  const std::string search_key = fmt::format("{}\n{}\n{}", mode, args.path_prefix,
                                             by_logic ? dump_json(args.logic) : args.query) +
                                 (args.like.empty() ? "" : "\n" + args.like);
  std::optional<notes::HitPlace> after;
  if (!args.cursor.empty()) {
    VC_TRY(after, notes::decode_cursor(args.cursor, search_key));
  }

  HitPage page(args.limit);
  const bool ranked = args.mode == SearchMode::omnisearch;
  const bool forwarded = ranked && call.bridge().forwards_omnisearch();
  const auto search = forwarded ? search_through_plugin : search_own_index;
  VC_TRY(const SearchAnswer answer, search(call, args, after, page));

  // The hits go in last: an object that grows copies its members.
  Json fields{
      {"result", {{"mode", mode}, {"hits", nullptr}, {"totalCount", answer.outcome.total}}}};
  if (answer.outcome.next) {
    fields["result"]["nextCursor"] = notes::encode_cursor(*answer.outcome.next, search_key);
  }
  const bool asked = args.mode == SearchMode::ask;
  if (ranked || asked) fields["result"]["truncated"] = answer.plugin_stopped_short;
  if (asked) fields["result"]["ranking"] = answer.used_meaning ? "words+meaning" : "words";
  if (!by_logic && args.like.empty()) fields["effectiveQuery"] = args.query;
  const std::string notice =
      (answer.outcome.total == 0 ? no_hits_advice(args) + " " : "") + answer.skipped;
  if (!notice.empty()) fields["notice"] = trim(notice);
  fields["result"]["hits"] = page.take_hits();
  return Reply(std::move(fields));
}

}  // namespace

Tool search_notes_tool() {
  return define_tool<SearchArgs>({
      .name = "obsidian_search_notes",
      .title = "Search notes",
      .summary =
          "Search notes, ignoring case and accents. Modes: ask: a question or topic in plain "
          "words; the best notes and PDFs, each with its best passage. text: every word as a "
          "substring of the name or text, with context. omnisearch: best match first, forgives "
          "typos; \"phrase\" "
          "-word path:x ext:canvas. query: Obsidian's language: OR - ( ) \"phrase\" /regex/ file: "
          "path: content: tag: line: block: section: task: task-todo: task-done: match-case: [key] "
          "[key:value] [key:>5] [key:null]. jsonlogic: a rule over path, content, frontmatter, "
          "tags, stat{ctime,mtime,size}, links, backlinks, unresolvedLinks; also glob and regexp, "
          "as [pattern, value].",
      .params = {optional("mode", &SearchArgs::mode, "", search_modes()),
                 optional("query", &SearchArgs::query, "For every mode but jsonlogic."),
                 optional("like", &SearchArgs::like,
                          "In place of an ask's query: a note to find similar ones to."),
                 optional("logic", &SearchArgs::logic,
                          R"(Such as {"==":[{"var":"frontmatter.status"},"done"]}.)")
                     .any_object(),
                 optional("contextLength", &SearchArgs::context_length,
                          "Characters on each side of a match.")
                     .at_least(1),
                 optional("pathPrefix", &SearchArgs::path_prefix,
                          "Ask and text modes; case counts."),
                 optional("maxMatchesPerHit", &SearchArgs::max_matches_per_hit, "").at_least(1),
                 optional("limit", &SearchArgs::limit, "").range(1, 50),
                 optional("cursor", &SearchArgs::cursor, "The same search's nextCursor.")},
      .outputs = {{"result", JsonType::object},
                  {"effectiveQuery", JsonType::string},
                  {"notice", JsonType::string}},
      .errors = {Errc::query_required, Errc::logic_required, Errc::logic_invalid,
                 Errc::path_prefix_invalid_mode, Errc::context_length_too_large, Errc::regex_unsafe,
                 Errc::limit_exceeded, Errc::note_missing, Errc::omnisearch_unreachable},
      .read = search_notes,
  });
}

}  // namespace vc::tools
