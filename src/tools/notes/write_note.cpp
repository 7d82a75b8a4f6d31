// write_note, append_to_note and patch_note.
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/files/lookup.h"
#include "notes/periodic/note_template.h"
#include "src/tools/notes/note_tools.h"

namespace vc::tools {
namespace {

const Choices<notes::PatchOperation> kPatchOperations = {
    {"append", notes::PatchOperation::append},
    {"prepend", notes::PatchOperation::prepend},
    {"replace", notes::PatchOperation::replace}};

// The three tools take different parts of this.
struct ContentArgs {
  Target target;
  std::string content;
  std::optional<notes::Section> section;
  notes::ContentType content_type = notes::ContentType::markdown;
  notes::PatchOperation operation = notes::PatchOperation::append;
  notes::PatchOptions options;
  bool create_target_if_missing = false;
  bool overwrite = false;
  std::optional<std::string> template_name;
};

Param<ContentArgs> content_type_param() {
  return optional("contentType", &ContentArgs::content_type,
                  "json: a property value or table rows.",
                  {{"markdown", notes::ContentType::markdown}, {"json", notes::ContentType::json}});
}

std::vector<OutputField> content_outputs() {
  return {{"path", JsonType::string},
          {"sectionTargeted", JsonType::boolean},
          {"sectionTarget", JsonType::string},
          {"created", JsonType::boolean},
          {"notice", JsonType::string}};
}

struct PatchedSection {
  std::string path;
  notes::Section section;  // a heading by its full path
};

Result<PatchedSection> patch_target(WriteCall& call, const Target& target,
                                    notes::SectionPatch patch,
                                    bool drops_repeated_heading = false) {
  VC_TRY(const policy::WritePath path, target_for_write(call, target));
  if (patch.section.type == notes::SectionType::frontmatter) VC_CHECK(check_is_markdown(path));
  PatchedSection patched{path.relative(), patch.section};
  VC_CHECK(edit_note(call, path, [&](const notes::Note& note) -> Result<std::vector<Splice>> {
    if (drops_repeated_heading) {
      patch.content = notes::without_repeated_heading(note, patch.section, patch.content);
    }
    VC_TRY(notes::SectionEdit edit, notes::patch_section(note, patch));
    patched.section.target = std::move(edit.target);
    return std::move(edit.splices);
  }));
  return patched;
}

Result<Reply> section_reply(Result<PatchedSection> patched) {
  if (!patched) return std::move(patched).error();
  return Reply(Json{{"path", patched->path},
                    {"sectionTargeted", true},
                    {"sectionTarget", patched->section.target},
                    {"created", false}});
}

Reply whole_file_reply(const CreatableTarget& target) {
  Json fields{
      {"path", target.path.relative()}, {"sectionTargeted", false}, {"created", !target.exists}};
  if (!target.exists && extension(target.path.relative()).empty()) {
    fields["notice"] = "The name has no extension; Obsidian shows a note only if it ends in .md.";
  }
  return fields;
}

// By its path, then in the templates folder, then as a link would find it. The first two spare
// most calls the wait for the index.
Result<policy::ReadPath> find_template(const Call& call, const std::string& name) {
  const std::string file = is_markdown_path(name) ? name : name + ".md";
  Result<policy::ReadPath> by_path = call.gate().for_read(file);
  for (const Result<policy::ReadPath>& path :
       {by_path,
        call.gate().for_read(join_path(call.files().settings().templates().folder, file))}) {
    if (path && notes::file_exists_at(call.files(), *path).value_or(false)) return path;
  }
  VC_TRY(const notes::IndexView index, call.index());
  if (const notes::IndexedFile* linked = index.resolve("", file))
    return call.gate().known_for_read(linked->path);
  return by_path ? notes::missing_note_error(call.files(), *by_path) : std::move(by_path).error();
}

// The template, filled in for the target, and then the content.
Result<std::string> text_from_template(const Call& call, const CreatableTarget& target,
                                       const std::string& name, std::string_view content) {
  VC_TRY(const policy::ReadPath path, find_template(call, name));
  VC_TRY(const notes::NoteFile file, notes::NoteFile::read(call.files(), path));
  VC_TRY(const std::string_view text, file.readable_text());
  const std::string filled =
      notes::fill_template(text, {std::string(base_name(target.path.relative())), local_now(),
                                  call.files().settings().templates(), target.periodic});
  return spliced(filled, {notes::append_to_note(notes::Note::scan(filled), content)});
}

Result<Reply> write_note(WriteCall& call, const ContentArgs& args) {
  if (args.section && args.template_name) {
    return Error(Errc::invalid_arguments,
                 "`template` starts a whole note, so it cannot go with `section`.",
                 "Leave one of them out.");
  }
  if (args.section) {
    const notes::SectionPatch patch{*args.section, notes::PatchOperation::replace, args.content,
                                    args.content_type};
    return section_reply(patch_target(call, args.target, patch, true));
  }
  VC_TRY(const CreatableTarget target, target_for_create(call, args.target));
  if (target.exists && !args.overwrite) {
    return Error(Errc::file_exists, quote(target.path.relative()) + " already exists.",
                 "Edit it with obsidian_patch_note, obsidian_append_to_note or "
                 "obsidian_replace_in_note, or pass overwrite:true to replace all of it.")
        .with("path", target.path.relative());
  }
  VC_CHECK(call.edits(target.path));
  std::string text = args.content;
  if (args.template_name) {
    VC_TRY(text, text_from_template(call, target, *args.template_name, args.content));
  }
  call.allow(drawing::DrawingAccess::whole_file);
  VC_CHECK(call.transaction().write(target.path, std::move(text)));
  return whole_file_reply(target);
}

// As in Obsidian, a template that has gone does not stop the day's note being made.
Result<Reply> create_by_appending(WriteCall& call, const CreatableTarget& target,
                                  std::string text) {
  VC_CHECK(call.edits(target.path));
  Reply reply = whole_file_reply(target);
  if (target.periodic && !target.periodic->settings.template_path.empty()) {
    auto templated =
        text_from_template(call, target, target.periodic->settings.template_path, text);
    if (templated) {
      text = *std::move(templated);
    } else if (templated.error().code == Errc::note_missing ||
               templated.error().code == Errc::path_forbidden) {
      reply.fields["notice"] =
          "The note's template is missing or may not be read, so it was not used.";
    } else {
      return std::move(templated).error();
    }
  }
  VC_CHECK(call.transaction().write(target.path, std::move(text)));
  return reply;
}

Result<Reply> append_content(WriteCall& call, const ContentArgs& args) {
  if (args.section) {
    return section_reply(
        patch_target(call, args.target,
                     {*args.section,
                      notes::PatchOperation::append,
                      args.content,
                      args.content_type,
                      {.create_target_if_missing = args.create_target_if_missing}}));
  }
  VC_TRY(const CreatableTarget target, target_for_create(call, args.target));
  if (!target.exists) return create_by_appending(call, target, args.content);
  VC_CHECK(edit_note(call, target.path, [&](const notes::Note& note) {
    return std::vector{notes::append_to_note(note, args.content)};
  }));
  return whole_file_reply(target);
}

Result<Reply> patch_note(WriteCall& call, const ContentArgs& args) {
  VC_TRY(const PatchedSection patched, patch_target(call, args.target,
                                                    {*args.section, args.operation, args.content,
                                                     args.content_type, args.options}));
  return Reply(Json{{"path", patched.path},
                    {"section", section_to_json(patched.section)},
                    {"operation", choice_name(kPatchOperations, args.operation)}});
}

}  // namespace

Tool write_note_tool() {
  return define_tool<ContentArgs>({
      .name = "obsidian_write_note",
      .title = "Write a note",
      .summary = "Create a note and its folders; an existing one needs overwrite. With section, "
                 "replace only that section's content.",
      .access = Access::write,
      .idempotent = true,
      .one_file = true,
      .params =
          {target_param(&ContentArgs::target), required("content", &ContentArgs::content, ""),
           optional("section", &ContentArgs::section, "", section_fields()), content_type_param(),
           optional("overwrite", &ContentArgs::overwrite, ""),
           optional("template", &ContentArgs::template_name, "A note to start from.").min_size(1)},
      .outputs = content_outputs(),
      .errors = {Errc::file_exists, Errc::invalid_path, Errc::note_missing,
                 Errc::section_target_missing, Errc::ambiguous_section, Errc::patch_rejected,
                 Errc::frontmatter_invalid, Errc::drawing_invalid, Errc::drawing_protected},
      .write = write_note,
  });
}

Tool append_to_note_tool() {
  return define_tool<ContentArgs>({
      .name = "obsidian_append_to_note",
      .title = "Append to a note",
      .summary = "Add text on a new line at the end of a note, creating it if missing (a periodic "
                 "note from its template). With section, append there, in an existing note.",
      .access = Access::write,
      .one_file = true,
      .params = {target_param(&ContentArgs::target), required("content", &ContentArgs::content, ""),
                 optional("section", &ContentArgs::section, "", section_fields()),
                 content_type_param(),
                 optional("createTargetIfMissing", &ContentArgs::create_target_if_missing,
                          "Create the section.")},
      .outputs = content_outputs(),
      .errors = {Errc::invalid_path, Errc::note_missing, Errc::section_target_missing,
                 Errc::ambiguous_section, Errc::content_preexists, Errc::patch_rejected,
                 Errc::frontmatter_invalid, Errc::not_utf8, Errc::drawing_protected},
      .write = append_content,
  });
}

Tool patch_note_tool() {
  const Params<notes::PatchOptions> options = {
      optional("createTargetIfMissing", &notes::PatchOptions::create_target_if_missing, ""),
      optional("applyIfContentPreexists", &notes::PatchOptions::apply_if_content_preexists, ""),
      optional("trimTargetWhitespace", &notes::PatchOptions::trim_target_whitespace, "")};
  return define_tool<ContentArgs>({
      .name = "obsidian_patch_note",
      .title = "Patch a section",
      .summary = "Edit one section; no other byte changes. A heading's body includes its "
                 "subsections. Text joins a block with no separator. Adding text that is already "
                 "there is refused.",
      .access = Access::write,
      .one_file = true,
      .params = {target_param(&ContentArgs::target),
                 required("section", &ContentArgs::section, "", section_fields()),
                 required("operation", &ContentArgs::operation, "", kPatchOperations),
                 required("content", &ContentArgs::content, ""), content_type_param(),
                 optional("patchOptions", &ContentArgs::options, "", options)},
      .outputs = {{"path", JsonType::string},
                  {"section", JsonType::object},
                  {"operation", JsonType::string}},
      .errors = {Errc::note_missing, Errc::section_target_missing, Errc::ambiguous_section,
                 Errc::content_preexists, Errc::patch_rejected, Errc::frontmatter_invalid,
                 Errc::not_utf8, Errc::drawing_protected},
      .write = patch_note,
  });
}

}  // namespace vc::tools
