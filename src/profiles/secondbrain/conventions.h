// What the tools of profile `secondbrain` share: failures, paths, identifiers and common fields.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "notes/search/search.h"
#include "src/profiles/secondbrain/knowledge/card_index.h"
#include "src/tools/core/tool.h"

namespace vc::profiles {

std::vector<tools::Tool> knowledge_note_tools();
std::vector<tools::Tool> knowledge_graph_tools();
std::vector<tools::Tool> knowledge_edit_tools();
std::vector<tools::Tool> knowledge_memory_tools();

tools::Reply knowledge_failure(const Error& error);
// The same, but a missing note's message is the whole text.
tools::Reply knowledge_failure_in_words(const Error& error);

inline constexpr tools::Conventions kKnowledge = {
    .failure = knowledge_failure, .shared_write_fields = false, .dry_run_argument = "dry_run"};
inline constexpr tools::Conventions kKnowledgeInWords = {.failure = knowledge_failure_in_words};

std::vector<std::string> note_types();
std::vector<std::string> note_statuses();

std::string backup_folder(const config::Config& config);
Result<CardIndex> card_index_of(const tools::Call& call);
notes::Search search_in(const tools::Call& call, const CardIndex& card_index);

Result<policy::ReadPath> knowledge_read_path(const tools::Call& call, std::string_view given);
// Only a `.md` file, and a new one only without whitespace in its name.
Result<policy::WritePath> knowledge_write_path(const tools::Call& call, std::string_view given,
                                               bool may_create = false);
// Absent or blank: the root.
Result<std::string> knowledge_folder(const tools::Call& call, std::string_view given);

Error knowledge_missing(std::string_view kind, std::string_view identifier);
// A path, with or without `.md`; else a file in the root, a name or an alias. Only the last two
// wait for the index.
Result<policy::ReadPath> identify_note(const tools::Call& call, std::string_view identifier);
// `kind` starts the message if there is none.
Result<const Card*> identify_card(const tools::Call& call, const CardIndex& card_index,
                                  std::string_view identifier, std::string_view kind = "Note");

// A note as read now. Frontmatter that cannot be read counts as empty.
struct KnowledgeNote {
  static Result<KnowledgeNote> read(const tools::Call& call, const policy::ReadPath& path);
  static Result<KnowledgeNote> read(const tools::Call& call, const Card& card);

  std::string_view body() const { return std::string_view(text).substr(body_begin); }
  // {path, name, frontmatter}
  Json brief() const;

  std::string path;
  std::string text;
  std::size_t body_begin = 0;
  std::string hash;
  vault::FileInfo info;
  Json frontmatter;
};

// {path, name, type?}
Json card_reference(const Card& card);

}  // namespace vc::profiles
