// Projects, related notes, tasks and decisions.

#include <fmt/core.h>

#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "src/profiles/secondbrain/conventions.h"
#include "src/profiles/secondbrain/knowledge/asked_cards.h"

namespace vc::profiles {
namespace {

tools::Reply counted_reply(std::string key, Json items) {
  Json fields{{"total", items.size()}};
  append_member(fields, std::move(key), std::move(items));
  return fields;
}

Result<Json> tasks_json(const notes::Search& search, Cards cards, bool include_completed) {
  VC_TRY(const auto tasks, tasks_of_cards(search, std::move(cards), include_completed));
  Json items = Json::array();
  for (const CardTask& task : tasks) {
    items.push_back({{"text", task.text},
                     {"completed", task.completed},
                     {"source", task.source->path()},
                     {"line", task.line}});
  }
  return items;
}

Result<Json> decisions_json(const tools::Call& call, const Cards& decisions) {
  constexpr std::size_t kPreviewCharacters = 500;
  Json items = Json::array();
  for (const Card* card : decisions) {
    VC_TRY(const KnowledgeNote note, KnowledgeNote::read(call, *card));
    const std::string_view date = decision_date(*card);
    items.push_back({{"path", note.path},
                     {"name", card->name},
                     {"date", date.empty() ? "unknown" : date},
                     {"frontmatter", note.frontmatter},
                     {"preview", trim(first_characters(note.body(), kPreviewCharacters))}});
  }
  return items;
}

struct ProjectListArgs {
  std::string status;
};

Result<tools::Reply> list_projects(tools::Call& call, const ProjectListArgs& args) {
  VC_TRY(const CardIndex card_index, card_index_of(call));
  const CardFilter filter{.type = "project", .status = args.status};
  Json projects = Json::array();
  for (const Card* card :
       card_index.select([&](const Card& each) { return filter.admits(each); })) {
    Json& project =
        projects.emplace_back(Json{{"path", card->path()},
                                   {"name", card->name},
                                   {"status", card->status.empty() ? "unknown" : card->status}});
    for (const notes::IndexedProperty& property : card->file->properties()) {
      if (property.key == "deadline" && !property.values.empty())
        project["deadline"] = property.values.front();
    }
    project["tags"] = card->tags;
  }
  return counted_reply("projects", std::move(projects));
}

struct ProjectArgs {
  std::string project;
};

Result<tools::Reply> get_project_context(tools::Call& call, const ProjectArgs& args) {
  VC_TRY(const CardIndex card_index, card_index_of(call));
  VC_TRY(const Card* project, identify_card(call, card_index, args.project, "Project"));
  VC_TRY(const policy::ReadPath path, call.gate().known_for_read(project->path()));
  VC_TRY(const KnowledgeNote note, KnowledgeNote::read(call, path));
  const ProjectFolders folders{call.config().secondbrain.projects_folder,
                               call.config().secondbrain.areas_folder};

  Json fields{{"project", note.brief()},
              {"relatedNotes", Json::array()},
              {"openTasks", nullptr},
              {"decisions", nullptr}};
  fields["project"]["content"] = note.body();
  for (const Card* linked : linked_cards(card_index, *project))
    fields["relatedNotes"].push_back(card_reference(*linked));
  VC_TRY(fields["openTasks"], tasks_json(search_in(call, card_index),
                                         project_cards(card_index, *project, folders), false));
  VC_TRY(fields["decisions"],
         decisions_json(call, project_decisions(card_index, *project, folders)));
  return tools::Reply(std::move(fields));
}

struct RelatedArgs {
  std::string identifier;
  std::size_t limit = 15;
};

Result<tools::Reply> find_related(tools::Call& call, const RelatedArgs& args) {
  VC_TRY(const CardIndex card_index, card_index_of(call));
  const Result<const Card*> card = identify_card(call, card_index, args.identifier);
  if (!card && card.error().code != Errc::note_missing) return card.error();
  Json related = Json::array();
  if (card) {
    std::vector<RelatedCard> cards = related_cards(card_index, **card, args.limit);
    VC_CHECK(add_similar({search_in(call, card_index), card_index, call.meaning()}, **card,
                         args.limit, cards));
    for (const RelatedCard& found : cards) {
      related.emplace_back(card_reference(*found.card))["relation"] = found.relation;
    }
  }
  const bool found_none = related.empty();
  tools::Reply reply = counted_reply("related", std::move(related));
  if (found_none) {
    reply.text = fmt::format("No related notes found for {}.{}", quote(args.identifier),
                             card ? "" : " There is no such note.");
  }
  return reply;
}

struct TaskListArgs {
  std::string folder;
  bool include_completed = false;
};

Result<tools::Reply> extract_tasks(tools::Call& call, const TaskListArgs& args) {
  VC_TRY(const std::string folder, knowledge_folder(call, args.folder));
  VC_TRY(const CardIndex card_index, card_index_of(call));
  Cards cards = card_index.select([&](const Card& card) { return is_within(card.path(), folder); });
  VC_TRY(Json tasks,
         tasks_json(search_in(call, card_index), std::move(cards), args.include_completed));
  return counted_reply("tasks", std::move(tasks));
}

struct DecisionListArgs {
  std::string area;
};

Result<tools::Reply> extract_decisions(tools::Call& call, const DecisionListArgs& args) {
  VC_TRY(const CardIndex card_index, card_index_of(call));
  const std::string area = fold_case(args.area);
  const Cards cards = newest_decisions_first(card_index.select([&](const Card& card) {
    return is_decision(card) && contains(fold_case(card.path()), area);
  }));
  VC_TRY(Json decisions, decisions_json(call, cards));
  return counted_reply("decisions", std::move(decisions));
}

}  // namespace

std::vector<tools::Tool> knowledge_graph_tools() {
  using enum tools::JsonType;
  return {
      tools::define_tool<ProjectListArgs>({
          .name = "list_projects",
          .title = "List projects",
          .summary = "List the notes of type project, with status, deadline and tags.",
          .params =
              {tools::optional("status", &ProjectListArgs::status, "").one_of(note_statuses())},
          .outputs = {{"total", integer}, {"projects", array, object}},
          .conventions = kKnowledge,
          .read = list_projects,
      }),
      tools::define_tool<ProjectArgs>({
          .name = "get_project_context",
          .title = "Gather a project's context",
          .summary = "A project's note, the notes that it links to, its open tasks and the "
                     "decisions that concern it.",
          .params = {tools::required("project", &ProjectArgs::project, "A path, name or alias.")},
          .outputs = {{"project", object},
                      {"relatedNotes", array, object},
                      {"openTasks", array, object},
                      {"decisions", array, object}},
          .conventions = kKnowledgeInWords,
          .read = get_project_context,
      }),
      tools::define_tool<RelatedArgs>({
          .name = "find_related",
          .title = "Find related notes",
          .summary =
              "Notes related to one by frontmatter, links, backlinks, shared tags or likeness, "
              "closest first.",
          .params = {tools::required("identifier", &RelatedArgs::identifier,
                                     "A path, name or alias."),
                     tools::optional("limit", &RelatedArgs::limit, "").range(1, 50)},
          .outputs = {{"total", integer}, {"related", array, object}},
          .conventions = kKnowledge,
          .read = find_related,
      }),
      tools::define_tool<TaskListArgs>({
          .name = "extract_tasks",
          .title = "List tasks",
          .summary = "List the checkbox tasks, with their notes and lines.",
          .params = {tools::optional("folder", &TaskListArgs::folder, "With its subfolders."),
                     tools::optional("include_completed", &TaskListArgs::include_completed, "")},
          .outputs = {{"total", integer}, {"tasks", array, object}},
          .conventions = kKnowledge,
          .read = extract_tasks,
      }),
      tools::define_tool<DecisionListArgs>({
          .name = "extract_decisions",
          .title = "List decisions",
          .summary = "List the notes of type decision or in a Decisions folder, newest first.",
          .params = {tools::optional("area", &DecisionListArgs::area, "Part of the path.")},
          .outputs = {{"total", integer}, {"decisions", array, object}},
          .conventions = kKnowledge,
          .read = extract_decisions,
      }),
  };
}

}  // namespace vc::profiles
