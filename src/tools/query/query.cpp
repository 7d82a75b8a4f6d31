#include <fmt/core.h>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "base/time.h"
#include "notes/files/lookup.h"
#include "notes/files/note_file.h"
#include "query/run.h"
#include "src/tools/core/cursor.h"
#include "src/tools/query/query_tools.h"
#include "src/tools/query/table_page.h"

namespace vc::tools {
namespace {

struct QueryArgs {
  std::optional<std::string> path;
  std::string view;
  std::uint32_t block = 1;
  std::optional<std::string> source;
  std::optional<query::Language> language;
  std::optional<std::string> self;
  std::optional<std::string> now;
  TableFormat format = TableFormat::rows;
  std::uint32_t limit = 100;
  std::optional<std::string> cursor;
};

Result<policy::ReadPath> existing_file(const Call& call, std::string_view given) {
  VC_TRY(const policy::ReadPath path, call.gate().for_read(given));
  return notes::find_file_forgivingly(call.files(), path);
}

// DataviewJS blocks are not counted, but one is the answer if no other block is.
Result<query::Query> query_in_file(const Call& call, const policy::ReadPath& path,
                                   std::size_t block) {
  VC_TRY(const notes::NoteFile file, notes::NoteFile::read(call.files(), path));
  VC_TRY(const std::string_view text, file.readable_text());
  std::vector<query::Query> queries = query::queries_in_file(file.path(), text);
  std::ranges::stable_partition(queries, [](const query::Query& each) {
    return each.language != query::Language::dataviewjs;
  });
  if (block <= queries.size()) return std::move(queries[block - 1]);
  return Error(Errc::section_missing,
               fmt::format("{} has {}, so there is no block {}.", quote(file.path()),
                           counted(queries.size(), "query block"), block),
               "Name a .base file, or a note or canvas with a base, dataview or tasks code block. "
               "For a base that a note embeds, name the base and give the note as `this`.")
      .with("blocks", static_cast<std::int64_t>(queries.size()));
}

Result<std::int64_t> clock_of(const QueryArgs& args) {
  if (!args.now) return now_ms();
  if (const auto date = query::parse_date(trim(*args.now))) return to_epoch_ms(date->time);
  return Error(Errc::invalid_arguments, "`now` is not a time: " + quote(*args.now) + ".",
               "Write 2026-06-10, 2026-06-10T09:30 or 2026-06-10T09:30:00Z.");
}

Result<Reply> answer_query(Call& call, const QueryArgs& args, const query::Query& wanted,
                           const std::optional<policy::ReadPath>& self) {
  VC_TRY(const std::int64_t clock, clock_of(args));
  VC_TRY(const std::size_t offset, cursor_offset(args.cursor));
  VC_TRY(const notes::IndexView index, call.index());
  query::Budget budget(call.progress());
  VC_TRY(query::Table table,
         query::run(wanted, {.index = index,
                             .reader = call.files(),
                             .budget = budget,
                             .now_ms = clock,
                             .self = self ? index.find(self->relative()) : nullptr,
                             .view = args.view,
                             .window = {offset, args.limit}}));
  VC_TRY(Json page, table_page(std::move(table), args.format, offset, budget));
  Json fields{{"language", query::language_name(wanted.language)}};
  for (auto& [key, value] : page.items()) fields[key] = std::move(value);
  return Reply(std::move(fields));
}

Result<Reply> run_query(Call& call, const QueryArgs& args) {
  if (args.path.has_value() == args.source.has_value()) {
    return Error(Errc::invalid_arguments, "Give either `path` or `source`.",
                 "`path` runs a saved query, and `source` your own. With `source`, `this` names "
                 "the note that it stands in.");
  }
  std::optional<policy::ReadPath> self;
  if (args.self) {
    VC_TRY(self, existing_file(call, *args.self));
  }
  if (args.source) {
    return answer_query(call, args, query::query_from_text(*args.source, args.language), self);
  }
  VC_TRY(const policy::ReadPath path, existing_file(call, *args.path));
  const Result<query::Query> saved = query_in_file(call, path, args.block);
  Result<Reply> reply =
      saved ? answer_query(call, args, *saved, self ? self : path) : saved.error();
  if (!reply) return std::move(reply).error().with_default("path", path.relative());
  return reply;
}

}  // namespace

Tool query_tool() {
  return define_tool<QueryArgs>({
      .name = "obsidian_query",
      .title = "Run a query",
      .summary = "Run a base, Dataview (DQL) or Tasks query, saved in the vault (path) or your own "
                 "(source). Needs no app or plugin, and runs no JavaScript.",
      .params = {optional("path", &QueryArgs::path,
                          "A .base, or a note or canvas with query blocks.")
                     .min_size(1),
                 optional("view", &QueryArgs::view, "Of a base; default: its first."),
                 optional("block", &QueryArgs::block, "Which query block of the file.").at_least(1),
                 optional("source", &QueryArgs::source, "A base's YAML, or a query's text."),
                 optional("language", &QueryArgs::language, "Of source; default: detected.",
                          {{"base", query::Language::base},
                           {"dataview", query::Language::dataview},
                           {"tasks", query::Language::tasks}}),
                 optional("this", &QueryArgs::self, "The file that `this` means; default: path.")
                     .min_size(1),
                 optional("now", &QueryArgs::now, "ISO time to use for the clock."),
                 optional("format", &QueryArgs::format, "",
                          {{"rows", TableFormat::rows},
                           {"markdown", TableFormat::markdown},
                           {"csv", TableFormat::csv}}),
                 optional("limit", &QueryArgs::limit, "").range(1, 1000),
                 optional("cursor", &QueryArgs::cursor, "")},
      .outputs = {{"language", JsonType::string},
                  {"view", JsonType::string},
                  {"views", JsonType::array, JsonType::string},
                  {"columns", JsonType::array, JsonType::object},
                  {"rows", JsonType::array, JsonType::object},
                  {"text", JsonType::string},
                  {"summaries", JsonType::array, JsonType::object},
                  {"totalCount", JsonType::integer},
                  {"problems", JsonType::array, JsonType::object},
                  {"nextCursor", JsonType::string}},
      .errors = {Errc::query_invalid, Errc::query_unsupported, Errc::view_missing,
                 Errc::note_missing, Errc::section_missing, Errc::regex_unsafe},
      .read = run_query,
  });
}

}  // namespace vc::tools
