// The agent's memory.

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/hash.h"
#include "base/text/strings.h"
#include "notes/files/lookup.h"
#include "src/profiles/secondbrain/conventions.h"
#include "src/profiles/secondbrain/knowledge/body_edits.h"
#include "src/profiles/secondbrain/revision.h"

namespace vc::profiles {
namespace {

struct MemoryKind {
  std::string_view type;
  std::string_view file;
  std::string_view title;
};

constexpr std::array<MemoryKind, 6> kMemoryKinds = {{{"role", "role", "Agent Role"},
                                                     {"rule", "rules", "Agent Rules"},
                                                     {"style", "style", "Agent Style"},
                                                     {"project", "projects", "Agent Projects"},
                                                     {"mistake", "mistakes", "Agent Mistakes"},
                                                     {"example", "examples", "Agent Examples"}}};

std::vector<std::string> memory_names(std::string_view MemoryKind::* name) {
  std::vector<std::string> names(kMemoryKinds.size());
  std::ranges::transform(kMemoryKinds, names.begin(), name);
  return names;
}

std::string memory_path(const tools::Call& call, std::string_view file) {
  return fmt::format("{}/{}.md", call.config().secondbrain.memory_folder, file);
}

struct MemoryReadArgs {
  std::vector<std::string> files;
};

Result<tools::Reply> read_agent_memory(tools::Call& call, const MemoryReadArgs& args) {
  Json files = Json::array();
  for (const std::string& name :
       args.files.empty() ? memory_names(&MemoryKind::file) : args.files) {
    VC_TRY(const policy::ReadPath path, call.gate().for_read(memory_path(call, name)));
    VC_TRY(const bool exists, notes::file_exists_at(call.files(), path));
    Json& file = files.emplace_back(
        Json{{"type", name}, {"path", path.relative()}, {"exists", exists}, {"content", ""}});
    if (!exists) continue;
    VC_TRY(const KnowledgeNote note, KnowledgeNote::read(call, path));
    file["content"] = note.body();
    file["frontmatter"] = note.frontmatter;
  }
  return tools::Reply(
      Json{{"folder", call.config().secondbrain.memory_folder}, {"files", std::move(files)}});
}

struct MemoryAddArgs {
  std::string type;
  std::string content;
  std::string source_path;
  std::vector<std::string> tags;
};

Result<tools::Reply> add_agent_memory(tools::WriteCall& call, const MemoryAddArgs& args) {
  const MemoryKind& kind = *std::ranges::find(kMemoryKinds, args.type, &MemoryKind::type);
  VC_TRY(const policy::WritePath path, call.gate().for_write(memory_path(call, kind.file)));
  if (trim(args.content).empty()) {
    return Error(Errc::invalid_arguments, "The content is blank.", "Say what is to be remembered.");
  }
  // Further lines stay inside the list item.
  std::string entry = "- " + replace_all(trim(args.content), "\n", "\n  ");
  if (!args.source_path.empty()) {
    VC_TRY(const policy::ReadPath source, knowledge_read_path(call, args.source_path));
    entry += "\n  - source: " + source.relative();
  }
  if (!args.tags.empty()) entry += "\n  - tags: " + join(split_words(join(args.tags, ", ")), " ");
  VC_TRY(const NoteRevision revision,
         revise_note(
             call, path, "", starter_note(kind.title, {"ai-system", "memory"}),
             [&](const notes::Note& note) { return append_paragraph(note, entry, utc_today()); }));
  VC_CHECK(call.transaction().write(path, revision.after));
  return tools::Reply(
      Json{{"type", args.type}, {"path", revision.path}, {"newHash", sha256_hex(revision.after)}});
}

}  // namespace

std::vector<tools::Tool> knowledge_memory_tools() {
  using enum tools::JsonType;
  return {
      tools::define_tool<MemoryReadArgs>({
          .name = "read_agent_memory",
          .title = "Read the agent's memory",
          .summary = "Read the notes that hold the agent's role, rules, style, projects, mistakes "
                     "and examples.",
          .params = {tools::optional("files", &MemoryReadArgs::files, "Default: all.")
                         .one_of(memory_names(&MemoryKind::file))},
          .outputs = {{"folder", string}, {"files", array, object}},
          .conventions = kKnowledge,
          .read = read_agent_memory,
      }),
      tools::define_tool<MemoryAddArgs>({
          .name = "add_agent_memory",
          .title = "Add to the agent's memory",
          .summary = "Add an entry to one of the memory notes, under today's date.",
          .access = tools::Access::write,
          .params = {tools::required("type", &MemoryAddArgs::type, "")
                         .one_of(memory_names(&MemoryKind::type)),
                     tools::required("content", &MemoryAddArgs::content, ""),
                     tools::optional("source_path", &MemoryAddArgs::source_path,
                                     "The note that it comes from."),
                     tools::optional("tags", &MemoryAddArgs::tags, "")},
          .outputs = {{"type", string}, {"path", string}, {"newHash", string}},
          .conventions = kKnowledge,
          .write = add_agent_memory,
      }),
  };
}

}  // namespace vc::profiles
