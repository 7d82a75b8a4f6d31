// Creating and editing notes.

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "base/time.h"
#include "notes/files/lookup.h"
#include "notes/formats/file_references.h"
#include "src/profiles/secondbrain/conventions.h"
#include "src/profiles/secondbrain/knowledge/body_edits.h"
#include "src/profiles/secondbrain/revision.h"

namespace vc::profiles {
namespace {

struct CreateArgs {
  std::string path;
  Json frontmatter;
  std::string content;
  std::string if_exists;
  bool dry_run = false;
};

Result<void> check_required_properties(const Json& frontmatter) {
  for (const std::string_view key : {"type", "status", "related"}) {
    const Json& value = member(frontmatter, key);
    if (value.is_string() ? !string_member(frontmatter, key).empty() : !value.empty()) continue;
    return Error(Errc::frontmatter_invalid, fmt::format("The frontmatter has no `{}`.", key),
                 "Give type, status and a related list, such as [\"[[Home]]\"].");
  }
  return {};
}

Result<bool> relates_to_a_map(const tools::Call& call, std::string_view path,
                              std::string_view text) {
  VC_TRY(const CardIndex card_index, card_index_of(call));
  return std::ranges::any_of(notes::links_in_file(path, text), [&](const notes::Reference& link) {
    const Card* target = link.property == "related" ? card_index.resolve(path, link.name) : nullptr;
    return target != nullptr && target->type == "moc";
  });
}

Result<tools::Reply> create_note(tools::WriteCall& call, const CreateArgs& args) {
  VC_TRY(const policy::WritePath path, knowledge_write_path(call, args.path, true));
  VC_TRY(const bool exists, notes::file_exists_at(call.files(), path));
  if (exists) {
    return Error(Errc::file_exists, fmt::format("Note already exists: {}.", quote(path.relative())),
                 "Use append_to_note or propose_note_update, or choose another path.");
  }
  VC_CHECK(check_required_properties(args.frontmatter));
  const std::string text = new_knowledge_note(args.frontmatter, args.content);
  VC_TRY(const bool is_mapped, relates_to_a_map(call, path.relative(), text));
  VC_CHECK(call.transaction().write(path, text));
  Json warnings = Json::array();
  if (!is_mapped) warnings.push_back("`related` links no note of type moc.");
  return tools::Reply(Json{{"path", path.relative()},
                           {"hash", sha256_hex(text)},
                           {"wouldWrite", args.dry_run},
                           {"warnings", warnings}});
}

struct ProposeArgs {
  std::string path;
  std::string expected_hash;
  std::string new_content;
  std::string update_reason;
};

Result<NoteRevision> revise_body(const tools::Call& call, const policy::WritePath& path,
                                 std::string_view expected_hash, std::string_view body) {
  return revise_note(call, path, expected_hash, {},
                     [&](const notes::Note& note) { return replace_body(note, body); });
}

Result<tools::Reply> propose_note_update(tools::Call& call, const ProposeArgs& args) {
  VC_TRY(const policy::WritePath path, knowledge_write_path(call, args.path));
  VC_TRY(const NoteRevision revision,
         revise_body(call, path, args.expected_hash, args.new_content));
  const notes::Note before = notes::Note::scan(revision.before);
  Json fields = revision.fields();
  fields["diff"] = whole_line_diff(before.text(before.body()), args.new_content);
  fields["validationWarnings"] = Json::array();
  return tools::Reply(std::move(fields));
}

struct ApplyArgs {
  std::string path;
  std::string expected_hash;
  std::string new_content;
  bool confirmed = false;
  bool backup = true;
};

Result<std::string> stage_backup(tools::WriteCall& call, const NoteRevision& revision) {
  for (std::int64_t time = now_ms();; ++time) {
    const std::string name = fmt::format("{}-{}", time, replace_all(revision.path, "/", "__"));
    VC_TRY(const policy::WritePath path,
           call.gate().for_write(join_path(backup_folder(call.config()), name)));
    VC_TRY(const bool is_taken, notes::file_exists_at(call.files(), path));
    if (is_taken) continue;
    VC_CHECK(call.transaction().write(path, revision.before));
    return path.relative();
  }
}

Result<tools::Reply> apply_note_update(tools::WriteCall& call, const ApplyArgs& args) {
  VC_TRY(const policy::WritePath path, knowledge_write_path(call, args.path));
  if (!args.confirmed) {
    return Error(Errc::confirmation_required, "The update is not confirmed.",
                 "Show the person the diff from propose_note_update, and pass confirmed: true once "
                 "they agree.");
  }
  if (trim(args.expected_hash).empty()) {
    return Error(Errc::invalid_arguments, "expected_hash is empty.",
                 "Pass the oldHash from propose_note_update.");
  }
  VC_TRY(const NoteRevision revision,
         revise_body(call, path, args.expected_hash, args.new_content));
  VC_CHECK(call.transaction().write(path, revision.after));
  call.summarise("Update a note: " + revision.path);
  Json fields = revision.fields();
  if (!args.backup) return tools::Reply(std::move(fields));
  const Result<std::string> backup = stage_backup(call, revision);
  if (!backup) {
    return Error(backup.error().code, "The backup cannot be written. " + backup.error().message,
                 "Pass backup: false; the change can still be undone from the history.");
  }
  fields["backupPath"] = *backup;
  return tools::Reply(std::move(fields));
}

struct ParagraphArgs {
  std::string path;
  std::string content;
  std::optional<std::string> section;
  bool create_if_missing = false;
  std::string expected_hash;
};

Result<tools::Reply> append_paragraph_tool(tools::WriteCall& call, const ParagraphArgs& args) {
  VC_TRY(const policy::WritePath path,
         knowledge_write_path(call, args.path, args.create_if_missing));
  const std::string starter =
      args.create_if_missing ? starter_note(base_name(path.relative()), {"ai-system"}) : "";
  const std::optional<std::string> section =
      trim(args.section.value_or("")).empty() ? std::nullopt : args.section;
  if (section && trim(*section).find_first_of("\r\n") != std::string_view::npos) {
    return Error(Errc::invalid_arguments, "The section has a line break.",
                 "Give the text of one heading.");
  }
  VC_TRY(const NoteRevision revision,
         revise_note(call, path, args.expected_hash, starter, [&](const notes::Note& note) {
           return append_paragraph(note, args.content, section);
         }));
  VC_CHECK(call.transaction().write(path, revision.after));
  return tools::Reply(revision.fields());
}

}  // namespace

std::vector<tools::Tool> knowledge_edit_tools() {
  using enum tools::JsonType;
  return {
      tools::define_tool<CreateArgs>({
          .name = "create_note",
          .title = "Create a note",
          .summary = "Create a note; never touches an existing one. Fills in created and updated.",
          .access = tools::Access::write,
          .params = {tools::required("path", &CreateArgs::path,
                                     "Ends in .md, with no whitespace in the name."),
                     tools::required("frontmatter", &CreateArgs::frontmatter,
                                     "Needs type, status and related (wikilinks, one to a moc).")
                         .any_object(),
                     tools::required("content", &CreateArgs::content, "The body."),
                     tools::optional("if_exists", &CreateArgs::if_exists, "").one_of({"error"}),
                     tools::optional("dry_run", &CreateArgs::dry_run, "Check, but write nothing.")},
          .outputs = {{"path", string},
                      {"hash", string},
                      {"wouldWrite", boolean},
                      {"warnings", array, string}},
          .conventions = kKnowledge,
          .write = create_note,
      }),
      tools::define_tool<ProposeArgs>({
          .name = "propose_note_update",
          .title = "Propose an update",
          .summary = "Show the diff of replacing a note's body, and write nothing. Show it to the "
                     "person, then use apply_note_update.",
          .params = {tools::required("path", &ProposeArgs::path, ""),
                     tools::optional("expected_hash", &ProposeArgs::expected_hash,
                                     "From a listing or the metadata."),
                     tools::required("new_content", &ProposeArgs::new_content,
                                     "The whole new body."),
                     tools::optional("update_reason", &ProposeArgs::update_reason, "")},
          .outputs = {{"path", string},
                      {"oldHash", string},
                      {"newHash", string},
                      {"diff", string},
                      {"validationWarnings", array, string}},
          .conventions = kKnowledge,
          .read = propose_note_update,
      }),
      tools::define_tool<ApplyArgs>({
          .name = "apply_note_update",
          .title = "Apply an update",
          .summary = "Replace a note's body, if it has not changed since the proposal and the "
                     "person agreed.",
          .access = tools::Access::write,
          .params = {tools::required("path", &ApplyArgs::path, ""),
                     tools::required("expected_hash", &ApplyArgs::expected_hash,
                                     "The proposal's oldHash."),
                     tools::required("new_content", &ApplyArgs::new_content, "The whole new body."),
                     tools::required("confirmed", &ApplyArgs::confirmed,
                                     "True once the person has agreed."),
                     tools::optional("backup", &ApplyArgs::backup,
                                     "Keep a copy in the memory folder.")},
          .outputs =
              {{"path", string}, {"oldHash", string}, {"newHash", string}, {"backupPath", string}},
          .conventions = kKnowledge,
          .write = apply_note_update,
      }),
      tools::define_tool<ParagraphArgs>({
          .name = "append_to_note",
          .title = "Append to a note",
          .summary = "Add a paragraph at the end of a note or section.",
          .access = tools::Access::write,
          .params = {tools::required("path", &ParagraphArgs::path, ""),
                     tools::required("content", &ParagraphArgs::content, ""),
                     tools::optional("section", &ParagraphArgs::section,
                                     "A heading's exact text; added if missing."),
                     tools::optional("create_if_missing", &ParagraphArgs::create_if_missing, ""),
                     tools::optional("expected_hash", &ParagraphArgs::expected_hash, "")},
          .outputs = {{"path", string}, {"oldHash", string}, {"newHash", string}},
          .conventions = kKnowledge,
          .write = append_paragraph_tool,
      }),
  };
}

}  // namespace vc::profiles
