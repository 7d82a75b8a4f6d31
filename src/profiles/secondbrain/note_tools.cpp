// Finding and reading notes.

#include <algorithm>
#include <map>

#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "base/time.h"
#include "notes/formats/file_references.h"
#include "notes/parse/characters.h"
#include "notes/references/link_reference.h"
#include "src/profiles/secondbrain/conventions.h"
#include "src/profiles/secondbrain/knowledge/asked_cards.h"
#include "src/profiles/secondbrain/knowledge/relations.h"

namespace vc::profiles {
namespace {

// `Args` has the members of a CardFilter.
template <typename Args>
tools::Params<Args> with_filter_params(tools::Params<Args> before,
                                       const tools::Params<Args>& after) {
  before.add(tools::optional("type", &Args::type, "").one_of(note_types()));
  before.add(tools::optional("status", &Args::status, "").one_of(note_statuses()));
  before.add(tools::optional("tags", &Args::tags, "Frontmatter tags; any one suffices."));
  before.add(after);
  return before;
}

Json note_summary(const Card& card, const KnowledgeNote& note) {
  const std::string_view folder = parent_folder(card.path());
  return {{"path", card.path()},
          {"name", card.name},
          {"title", card.title},
          {"folder", folder.empty() ? "." : folder},
          {"frontmatter", note.frontmatter},
          {"mtime", iso_time(note.info.modified_ms())},
          {"size", note.info.size},
          {"hash", note.hash}};
}

struct NoHealthArgs {};

Result<tools::Reply> healthcheck(tools::Call& call, const NoHealthArgs& /*none*/) {
  const Result<CardIndex> card_index = card_index_of(call);
  if (!card_index)
    return tools::Reply(Json{{"status", "error"},
                             {"vaultPath", call.vault().root()},
                             {"error", card_index.error().message}});
  std::map<std::string, std::size_t> by_type;
  std::map<std::string, std::size_t> by_status;
  std::size_t total = 0;
  std::size_t projects = 0;
  std::size_t decisions = 0;
  card_index->for_each([&](notes::FileId, const Card& card) {
    ++total;
    ++by_type[std::string(card.type.empty() ? "unknown" : card.type)];
    if (!card.status.empty()) ++by_status[std::string(card.status)];
    if (card.type == "project" && card.status == "active") ++projects;
    if (is_decision(card)) ++decisions;
  });
  const auto of_type = [&](const std::string& type) {
    return by_type.contains(type) ? by_type.at(type) : 0;
  };
  return tools::Reply(Json{{"status", "ok"},
                           {"vaultPath", call.vault().root()},
                           {"totalNotes", total},
                           {"byType", by_type},
                           {"byStatus", by_status},
                           {"projects", projects},
                           {"areas", of_type("area")},
                           {"resources", of_type("resource")},
                           {"people", of_type("person")},
                           {"dailyNotes", of_type("daily")},
                           {"decisions", decisions}});
}

struct KnowledgeSearchArgs {
  std::string query;
  std::string type;
  std::string status;
  std::vector<std::string> tags;
  std::size_t limit = 20;
};

Result<tools::Reply> search_knowledge(tools::Call& call, const KnowledgeSearchArgs& args) {
  VC_TRY(const CardIndex card_index, card_index_of(call));
  const notes::Search search = search_in(call, card_index);
  const CardFilter filter{args.type, args.status, args.tags};
  VC_TRY(auto hits, rank_knowledge(search, card_index, args.query, filter, args.limit));
  VC_CHECK(
      add_relevance({search, card_index, call.meaning()}, args.query, filter, args.limit, hits));
  Json results = Json::array();
  for (const KnowledgeHit& hit : hits) {
    VC_TRY(const KnowledgeNote note, KnowledgeNote::read(call, *hit.card));
    Json& result = results.emplace_back(note.brief());
    result["snippet"] = hit.snippet;
    result["score"] = hit.score;
    for (const FieldPoints& award : hit.awards) {
      result["matches"].push_back(
          {{"field", award.field}, {"term", award.term}, {"weight", award.weight}});
    }
  }
  return tools::Reply(Json{{"total", hits.size()}, {"results", std::move(results)}});
}

struct IdentifierArgs {
  std::string identifier;
};

Result<tools::Reply> get_knowledge_note(tools::Call& call, const IdentifierArgs& args) {
  VC_TRY(const policy::ReadPath path, identify_note(call, args.identifier));
  VC_TRY(const KnowledgeNote note, KnowledgeNote::read(call, path));
  Json fields = note.brief();
  fields["content"] = note.body();
  return tools::Reply(std::move(fields));
}

enum class CardOrder : std::uint8_t { path, name, created, updated, mtime };

struct CardListArgs {
  std::string folder;
  std::string type;
  std::string status;
  std::vector<std::string> tags;
  std::size_t limit = 50;
  std::size_t offset = 0;
  CardOrder sort_by = CardOrder::path;
  bool include_archived = true;
};

void sort_cards(Cards& cards, CardOrder order) {
  if (order == CardOrder::name) {
    std::vector<std::pair<std::string, const Card*>> keyed;
    keyed.reserve(cards.size());
    for (const Card* card : cards) keyed.emplace_back(fold_case(card->name), card);
    std::ranges::stable_sort(keyed, {}, [](const auto& entry) -> auto& { return entry.first; });
    std::ranges::transform(keyed, cards.begin(), [](const auto& entry) { return entry.second; });
  }
  if (order == CardOrder::created || order == CardOrder::updated) {
    std::ranges::stable_sort(cards, std::greater<>(), [order](const Card* card) {
      return date_order(order == CardOrder::created ? card->created : card->updated);
    });
  }
  if (order == CardOrder::mtime) {
    std::ranges::stable_sort(cards, std::greater<>(),
                             [](const Card* card) { return card->file->modified_ns; });
  }
}

Result<tools::Reply> list_cards(tools::Call& call, const CardListArgs& args) {
  VC_TRY(const std::string folder, knowledge_folder(call, args.folder));
  VC_TRY(const CardIndex card_index, card_index_of(call));
  const CardFilter filter{args.type, args.status, args.tags};
  Cards cards = card_index.select([&](const Card& card) {
    return is_within(card.path(), folder) && filter.admits(card) &&
           (args.include_archived ||
            !is_within(card.path(), call.config().secondbrain.archive_folder));
  });
  sort_cards(cards, args.sort_by);
  Json notes = Json::array();
  for (std::size_t at = args.offset; at < cards.size() && notes.size() < args.limit; ++at) {
    VC_TRY(const KnowledgeNote note, KnowledgeNote::read(call, *cards[at]));
    notes.push_back(note_summary(*cards[at], note));
  }
  return tools::Reply(Json{{"total", cards.size()},
                           {"limit", args.limit},
                           {"offset", args.offset},
                           {"notes", std::move(notes)}});
}

struct BatchReadArgs {
  std::vector<std::string> paths;
  bool include_frontmatter = true;
  bool include_content = true;
  std::optional<std::size_t> max_chars_per_note;
};

Result<tools::Reply> read_notes_batch(tools::Call& call, const BatchReadArgs& args) {
  Json notes = Json::array();
  std::vector<std::string> missing;
  for (const std::string& identifier : args.paths) {
    const Result<policy::ReadPath> path = identify_note(call, identifier);
    const Result<KnowledgeNote> note = path ? KnowledgeNote::read(call, *path) : path.error();
    if (!note) {
      missing.push_back(identifier);
      continue;
    }
    Json& entry = notes.emplace_back(
        Json{{"path", note->path}, {"name", base_name(note->path)}, {"hash", note->hash}});
    if (args.include_frontmatter) entry["frontmatter"] = note->frontmatter;
    if (!args.include_content) continue;
    const std::string_view content =
        first_characters(note->body(), args.max_chars_per_note.value_or(SIZE_MAX));
    entry["content"] = content;
    if (content.size() < note->body().size()) entry["truncated"] = true;
  }
  const std::size_t total = notes.size();
  return tools::Reply(Json{{"total", total}, {"notes", std::move(notes)}, {"missing", missing}});
}

Result<tools::Reply> get_note_metadata(tools::Call& call, const IdentifierArgs& args) {
  VC_TRY(const CardIndex card_index, card_index_of(call));
  VC_TRY(const Card* card, identify_card(call, card_index, args.identifier));
  VC_TRY(const policy::ReadPath path, call.gate().known_for_read(card->path()));
  VC_TRY(const KnowledgeNote note, KnowledgeNote::read(call, path));
  Json fields = note_summary(*card, note);
  fields["links"] = Json::array();
  for (const notes::Reference& link : notes::links_in_file(note.path, note.text)) {
    if (!is_card_link(notes::is_wikilink(link), link.property, link.name)) continue;
    Json& entry = fields["links"].emplace_back(Json{{"target", link.name}, {"raw", link.text}});
    if (const Card* target = card_index.resolve(note.path, link.name))
      entry["path"] = target->path();
  }
  fields["backlinks"] = Json::array();
  for (const Backlink& backlink : card_index.backlinks(*card)) {
    fields["backlinks"].emplace_back(card_reference(*backlink.source))["target"] = backlink.target;
  }
  fields["tags"] = card->tags;
  fields["lineCount"] = notes::chars::count_line_breaks(note.body()) + 1;
  return tools::Reply(std::move(fields));
}

struct PathCheckArgs {
  std::string path;
  std::string operation;
};

Result<tools::Reply> validate_vault_path(tools::Call& call, const PathCheckArgs& args) {
  const auto check = [&]() -> Result<void> {
    if (args.operation == "read") {
      VC_CHECK(knowledge_read_path(call, args.path));
      return {};
    }
    VC_TRY(const policy::WritePath path, knowledge_write_path(call, args.path, true));
    VC_TRY(const auto existing, call.files().stat(path));
    return existing ? Result<void>() : policy::check_new_name(path.relative());
  };
  const Result<void> verdict = check();
  std::string path = replace_all(trim(args.path), "\\", "/");
  path.erase(0, path.find_first_not_of('/'));
  Json fields{{"allowed", verdict.ok()}, {"path", path}, {"operation", args.operation}};
  if (!verdict) fields["reason"] = verdict.error().message;
  return tools::Reply(std::move(fields));
}

}  // namespace

std::vector<tools::Tool> knowledge_note_tools() {
  using enum tools::JsonType;
  const tools::Params<IdentifierArgs> identifier = {
      tools::required("identifier", &IdentifierArgs::identifier, "A path, name or alias.")};
  return {
      tools::define_tool<NoHealthArgs>({
          .name = "healthcheck",
          .title = "Check the vault",
          .summary = "Count the notes by type and status.",
          .outputs = {{"status", string},
                      {"vaultPath", string},
                      {"totalNotes", integer},
                      {"byType", object},
                      {"byStatus", object},
                      {"projects", integer},
                      {"areas", integer},
                      {"resources", integer},
                      {"people", integer},
                      {"dailyNotes", integer},
                      {"decisions", integer}},
          .conventions = kKnowledge,
          .read = healthcheck,
      }),
      tools::define_tool<KnowledgeSearchArgs>({
          .name = "search_knowledge",
          .title = "Search the notes",
          .summary = "Rank notes by where the query occurs: title, name, aliases, tags, related, "
                     "content; or by relevance to a question. Each result says why it scored.",
          .params = with_filter_params<KnowledgeSearchArgs>(
              {tools::required("query", &KnowledgeSearchArgs::query, "")},
              {tools::optional("limit", &KnowledgeSearchArgs::limit, "").range(1, 50)}),
          .outputs = {{"total", integer}, {"results", array, object}},
          .conventions = kKnowledge,
          .read = search_knowledge,
      }),
      tools::define_tool<IdentifierArgs>({
          .name = "get_note",
          .title = "Read a note",
          .summary = "Read one note's frontmatter and body.",
          .params = identifier,
          .outputs =
              {{"path", string}, {"name", string}, {"frontmatter", object}, {"content", string}},
          .conventions = kKnowledgeInWords,
          .read = get_knowledge_note,
      }),
      tools::define_tool<CardListArgs>({
          .name = "list_notes",
          .title = "List notes",
          .summary = "List notes with their frontmatter and hashes, a page at a time.",
          .params = with_filter_params<CardListArgs>(
              {tools::optional("folder", &CardListArgs::folder, "With its subfolders.")},
              {tools::optional("limit", &CardListArgs::limit, "").range(1, 200),
               tools::optional("offset", &CardListArgs::offset, ""),
               tools::optional("sort_by", &CardListArgs::sort_by, "Dates sort newest first.",
                               {{"path", CardOrder::path},
                                {"name", CardOrder::name},
                                {"created", CardOrder::created},
                                {"updated", CardOrder::updated},
                                {"mtime", CardOrder::mtime}}),
               tools::optional("include_archived", &CardListArgs::include_archived, "")}),
          .outputs = {{"total", integer},
                      {"limit", integer},
                      {"offset", integer},
                      {"notes", array, object}},
          .conventions = kKnowledge,
          .read = list_cards,
      }),
      tools::define_tool<BatchReadArgs>({
          .name = "read_notes_batch",
          .title = "Read several notes",
          .summary = "Read up to 50 notes in one call.",
          .params = {tools::required("paths", &BatchReadArgs::paths, "Paths, names or aliases.")
                         .min_size(1)
                         .max_size(50),
                     tools::optional("include_frontmatter", &BatchReadArgs::include_frontmatter,
                                     ""),
                     tools::optional("include_content", &BatchReadArgs::include_content, ""),
                     tools::optional("max_chars_per_note", &BatchReadArgs::max_chars_per_note, "")
                         .range(1, 50'000)},
          .outputs = {{"total", integer}, {"notes", array, object}, {"missing", array, string}},
          .conventions = kKnowledge,
          .read = read_notes_batch,
      }),
      tools::define_tool<IdentifierArgs>({
          .name = "get_note_metadata",
          .title = "Describe a note",
          .summary = "A note's frontmatter, hash, links and backlinks, without its body.",
          .params = identifier,
          .outputs = {{"path", string},
                      {"name", string},
                      {"title", string},
                      {"folder", string},
                      {"frontmatter", object},
                      {"mtime", string},
                      {"size", integer},
                      {"hash", string},
                      {"links", array, object},
                      {"backlinks", array, object},
                      {"tags", array, string},
                      {"lineCount", integer}},
          .conventions = kKnowledge,
          .read = get_note_metadata,
      }),
      tools::define_tool<PathCheckArgs>({
          .name = "validate_vault_path",
          .title = "Check a path",
          .summary = "Whether a path may be read or written, and if not, why.",
          .params = {tools::required("path", &PathCheckArgs::path, ""),
                     tools::required("operation", &PathCheckArgs::operation, "")
                         .one_of({"read", "write"})},
          .outputs =
              {{"allowed", boolean}, {"path", string}, {"operation", string}, {"reason", string}},
          .conventions = kKnowledge,
          .read = validate_vault_path,
      }),
  };
}

}  // namespace vc::profiles
