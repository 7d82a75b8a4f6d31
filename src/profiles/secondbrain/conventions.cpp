#include "src/profiles/secondbrain/conventions.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/files/lookup.h"
#include "notes/files/note_file.h"
#include "notes/formats/formats.h"
#include "notes/parse/note.h"
#include "notes/yaml/properties.h"
#include "src/profiles/profiles.h"
#include "src/profiles/relative_path.h"
#include "src/profiles/wording.h"
#include "src/tools/catalogue.h"

namespace vc::profiles {
namespace {

bool has_whitespace(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); at += decode_utf8(text, at).size) {
    if (is_unicode_space(decode_utf8(text, at).code_point)) return true;
  }
  return false;
}

}  // namespace

std::vector<tools::Tool> secondbrain_tools() {
  std::vector<tools::Tool> tools;
  for (const auto group : {knowledge_note_tools, knowledge_graph_tools, knowledge_edit_tools,
                           knowledge_memory_tools}) {
    std::ranges::move(group(), std::back_inserter(tools));
  }
  return tools;
}

tools::Reply knowledge_failure(const Error& error) {
  // This profile has no reason of its own for a bad name.
  const Errc reason = error.code == Errc::invalid_path ? Errc::path_forbidden : error.code;
  tools::Reply reply(Json{{"error", describe_failure(error)}, {"reason", reason_name(reason)}});
  reply.is_error = true;
  return reply;
}

tools::Reply knowledge_failure_in_words(const Error& error) {
  tools::Reply reply = knowledge_failure(error);
  if (error.code == Errc::note_missing) reply.text = string_member(reply.fields, "error");
  return reply;
}

std::vector<std::string> note_types() {
  return {"project", "area", "resource", "person", "daily", "moc", "decision", "inbox", "about"};
}

std::vector<std::string> note_statuses() {
  return {"active", "paused", "done", "someday"};
}

std::string backup_folder(const config::Config& config) {
  return join_path(config.secondbrain.memory_folder, "backups");
}

Result<CardIndex> card_index_of(const tools::Call& call) {
  VC_TRY(notes::IndexView index, call.index());
  return CardIndex(std::move(index), backup_folder(call.config()));
}

notes::Search search_in(const tools::Call& call, const CardIndex& card_index) {
  return {card_index.index(), call.files(), call.progress()};
}

Result<policy::ReadPath> knowledge_read_path(const tools::Call& call, std::string_view given) {
  VC_TRY(const std::string relative, strictly_relative(given));
  return call.gate().for_read(relative);
}

Result<policy::WritePath> knowledge_write_path(const tools::Call& call, std::string_view given,
                                               bool may_create) {
  VC_TRY(const std::string relative, strictly_relative(given));
  VC_TRY(policy::WritePath path, call.gate().for_write(relative));
  if (!notes::is_note_path(path.relative())) {
    return Error(Errc::path_forbidden, fmt::format("{} is not a Markdown file.", quote(relative)),
                 "Only .md files can be written.");
  }
  VC_TRY(const bool exists, notes::file_exists_at(call.files(), path));
  if (may_create && !exists && has_whitespace(file_name(path.relative()))) {
    return Error(Errc::path_forbidden,
                 fmt::format("The new file name {} has whitespace.", quote(file_name(relative))),
                 "Join its words with hyphens.");
  }
  return path;
}

Result<std::string> knowledge_folder(const tools::Call& call, std::string_view given) {
  if (trim(given).empty()) return "";
  VC_TRY(const std::string relative, strictly_relative(given));
  VC_TRY(const policy::ListPath folder, call.gate().for_list(relative));
  return folder.relative();
}

Error knowledge_missing(std::string_view kind, std::string_view identifier) {
  return {Errc::note_missing, fmt::format("{} not found: {}.", kind, quote(identifier)),
          "Find its path with search_knowledge or list_notes."};
}

Result<policy::ReadPath> identify_note(const tools::Call& call, std::string_view identifier) {
  const std::string given(trim(identifier));
  const bool is_path =
      notes::is_note_path(given) || given.find_first_of("/\\") != std::string::npos;
  Result<policy::ReadPath> path =
      knowledge_read_path(call, notes::is_note_path(given) ? given : given + ".md");
  if (path && notes::file_exists_at(call.files(), *path).value_or(false)) return path;
  if (is_path) return path ? knowledge_missing("Note", identifier) : std::move(path).error();

  VC_TRY(const CardIndex card_index, card_index_of(call));
  const Card* card = card_index.find_by_name(given);
  if (card == nullptr) card = card_index.find_by_alias(given);
  if (card == nullptr) return knowledge_missing("Note", identifier);
  return call.gate().known_for_read(card->path());
}

Result<const Card*> identify_card(const tools::Call& call, const CardIndex& card_index,
                                  std::string_view identifier, std::string_view kind) {
  const Result<policy::ReadPath> path = identify_note(call, identifier);
  if (!path && path.error().code != Errc::note_missing) return path.error();
  const Card* card = path ? card_index.find(path->relative()) : nullptr;
  if (card == nullptr) return knowledge_missing(kind, identifier);
  return card;
}

Result<KnowledgeNote> KnowledgeNote::read(const tools::Call& call, const policy::ReadPath& path) {
  VC_TRY(const notes::NoteFile file, notes::NoteFile::read(call.files(), path));
  VC_TRY(const std::string_view readable, file.readable_text());
  const auto block = notes::find_frontmatter(readable);
  return KnowledgeNote{
      .path = file.path(),
      .text = std::string(readable),
      .body_begin = block ? block->range.end : readable.size() - without_bom(readable).size(),
      .hash = sha256_hex(file.bytes()),
      .info = file.info(),
      .frontmatter = notes::Properties::read(readable).value_or({}).to_json()};
}

Result<KnowledgeNote> KnowledgeNote::read(const tools::Call& call, const Card& card) {
  VC_TRY(const policy::ReadPath path, call.gate().known_for_read(card.path()));
  if (auto note = read(call, path)) return note;
  // One oversized or vanished note must not fail a whole listing.
  return KnowledgeNote{.path = path.relative(),
                       .info = {.size = card.file->size, .modified_ns = card.file->modified_ns},
                       .frontmatter = Json::object()};
}

Json KnowledgeNote::brief() const {
  return {{"path", path}, {"name", base_name(path)}, {"frontmatter", frontmatter}};
}

Json card_reference(const Card& card) {
  Json reference{{"path", card.path()}, {"name", card.name}};
  if (!card.type.empty()) reference["type"] = card.type;
  return reference;
}

}  // namespace vc::profiles
