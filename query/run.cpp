#include "query/run.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <memory>

#include "base/json.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/formats/formats.h"
#include "notes/parse/code_body.h"
#include "query/bases/run.h"
#include "query/dataview/run.h"
#include "query/tasks/run.h"

namespace vc::query {
namespace {

constexpr std::array<std::string_view, 4> kLanguageNames = {"base", "dataview", "tasks",
                                                            "dataviewjs"};

bool is_base_file(std::string_view path) {
  return notes::file_type(path) == notes::FileType::base;
}

void add_blocks(std::string_view markdown, std::vector<Query>& queries) {
  const notes::Note note = notes::Note::scan(markdown);
  for (const notes::CodeBlock& block : note.code_blocks()) {
    if (const auto language = language_named(notes::code_language(note, block))) {
      queries.push_back(
          {*language, notes::CodeBody(note, block).text(), note.line_of(block.range.begin) + 1});
    }
  }
}

Language likely_language(std::string_view text) {
  constexpr std::array<std::string_view, 6> kBaseKeys = {
      "filters:", "formulas:", "properties:", "summaries:", "views:", "display:"};
  constexpr std::array<std::string_view, 4> kHeaders = {"table", "list", "task", "calendar"};
  for (const std::string_view whole_line : split_lines(without_bom(text))) {
    const std::string_view line = trim(whole_line);
    if (line.empty() || line.starts_with('#') || line.starts_with("//")) continue;
    const std::string word = ascii_lower(split_words(line)[0]);
    if (std::ranges::count(kHeaders, word) > 0) return Language::dataview;
    const bool is_yaml = line == "---" || line.starts_with("{\"") || line == "{" ||
                         std::ranges::any_of(kBaseKeys, [&](std::string_view key) {
                           return line.substr(line.starts_with('{') ? 1 : 0).starts_with(key);
                         });
    if (is_yaml) return Language::base;
    break;
  }
  return contains(text, "dv.") && contains(text, "(") ? Language::dataviewjs : Language::tasks;
}

Result<void> check_size(const Query& query) {
  if (query.source.size() <= limits::kQueryBytes) return {};
  return limit_error("The query", fmt::format("{} KiB", limits::kQueryBytes / 1024), "Shorten it.");
}

// Every language passes over blank lines, so they can stand in for the rest of the file.
std::string at_its_line(const Query& query) {
  return std::string(query.first_line - 1, '\n') +
         with_line_breaks(without_bom(query.source), "\n");
}

// Far quicker than parsing, and seldom true of a file without such a block.
bool may_have_base_block(std::string_view text) {
  for (std::size_t at = 0; (at = text.find("base", at + 1)) != std::string_view::npos;) {
    const std::string_view before = trim_end(text.substr(0, at));
    if (before.ends_with("```") || before.ends_with("~~~")) return true;
  }
  return false;
}

// In a template, a block is not yet the base that it will be.
bool has_placeholder(std::string_view block) {
  return (contains(block, "<%") && contains(block, "%>")) ||
         (contains(block, "{{") && contains(block, "}}"));
}

}  // namespace

std::string_view language_name(Language language) {
  return kLanguageNames[static_cast<std::size_t>(language)];
}

std::optional<Language> language_named(std::string_view name) {
  const auto found = std::ranges::find(kLanguageNames, name);
  if (found == kLanguageNames.end()) return std::nullopt;
  return static_cast<Language>(found - kLanguageNames.begin());
}

Query query_from_text(std::string_view text, std::optional<Language> language) {
  std::vector<Query> fenced;
  if (trim_start(text).starts_with("```")) add_blocks(text, fenced);
  if (fenced.size() == 1) return std::move(fenced[0]);
  return {language ? *language : likely_language(text), std::string(text)};
}

std::vector<Query> queries_in_file(std::string_view path, std::string_view text) {
  std::vector<Query> queries;
  if (is_base_file(path)) {
    queries.push_back({Language::base, std::string(text)});
  } else if (notes::file_type(path) == notes::FileType::note) {
    add_blocks(text, queries);
  } else if (notes::file_type(path) == notes::FileType::canvas) {
    const Json canvas = parse_json(text).value_or({});
    for (const Json& card : array_member(canvas, "nodes")) {
      add_blocks(string_member(card, "text"), queries);
    }
  }
  return queries;
}

Result<Table> run(const Query& query, const Context& context) {
  VC_CHECK(check_size(query));
  const auto source = std::make_shared<const std::string>(at_its_line(query));
  constexpr std::array kRunners = {bases::run, dataview::run, tasks::run};
  if (query.language == Language::dataviewjs) {
    return Error(Errc::query_unsupported, "DataviewJS is JavaScript, which is never run here.",
                 "Write it as a Dataview query (TABLE, LIST or TASK), a base or a Tasks query.");
  }
  VC_TRY(Table table, kRunners[static_cast<std::size_t>(query.language)](*source, context));
  using Kept = std::pair<std::shared_ptr<const void>, std::shared_ptr<const void>>;
  table.keeps = std::make_shared<Kept>(source, table.keeps);
  return table;
}

Result<void> check_base_change(std::string_view path, std::string_view before,
                               std::string_view after) {
  if (!is_base_file(path) && !may_have_base_block(after)) return {};
  std::unordered_set<std::string> earlier;
  std::unordered_set<std::string> known_faults;
  for (const Query& query : queries_in_file(path, before)) {
    if (query.language != Language::base) continue;
    earlier.insert(query.source);
    if (check_size(query)) bases::remember_faults(query.source, known_faults);
  }
  for (const Query& query : queries_in_file(path, after)) {
    if (query.language != Language::base || earlier.contains(query.source)) continue;
    if (!is_base_file(path) && has_placeholder(query.source)) continue;
    Result<void> checked = check_size(query);
    if (checked && !bases::check(query.source, known_faults)) {
      checked = bases::check(at_its_line(query), known_faults);
    }
    if (checked) continue;
    Error error = std::move(checked).error();
    error.message = fmt::format("{} {} would not parse. {}",
                                is_base_file(path) ? "The base" : "A base block in", quote(path),
                                error.message);
    return std::move(error).with("path", std::string(path));
  }
  return {};
}

}  // namespace vc::query
