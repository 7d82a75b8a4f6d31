// write_note, append_to_note and patch_note.
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "src/tools/notes/from_template.h"
#include "src/tools/notes/note_tools.h"

namespace vc::tools {
namespace {

const Choices<notes::PatchOperation> kPatchOperations = {
    {"append", notes::PatchOperation::append},
    {"prepend", notes::PatchOperation::prepend},
    {"replace", notes::PatchOperation::replace},
    {"delete", notes::PatchOperation::remove}};

// The three tools take different parts of this.
struct ContentArgs {
  Target target;
  std::optional<std::string> content;  // only a delete has none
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
  return {{"path", JsonType::string},          {"sectionTargeted", JsonType::boolean},
          {"sectionTarget", JsonType::string}, {"created", JsonType::boolean},
          {"linksBroken", JsonType::integer},  {"notice", JsonType::string}};
}

struct PatchedSection {
  std::string path;
  notes::Section section;        // a heading by its full path
  Json fields = Json::object();  // what else the reply has to say
};

Result<PatchedSection> patch_target(WriteCall& call, const Target& target,
                                    notes::SectionPatch patch,
                                    bool drops_repeated_heading = false) {
  VC_TRY(const policy::WritePath path, target_for_write(call, target));
  if (patch.section.type == notes::SectionType::frontmatter) VC_CHECK(check_is_markdown(path));
  PatchedSection patched{path.relative(), patch.section};
  std::string before;
  const auto edit_section = [&](const notes::Note& note) -> Result<std::vector<Splice>> {
    before = note.text();
    if (drops_repeated_heading) {
      patch.content = notes::without_repeated_heading(note, patch.section, patch.content);
    }
    VC_TRY(notes::SectionEdit edit, notes::patch_section(note, patch));
    patched.section.target = std::move(edit.target);
    return std::move(edit.splices);
  };
  VC_TRY(const std::string after, edit_note(call, path, edit_section));
  VC_CHECK(report_broken_links(call, path, before, after, patched.fields));
  return patched;
}

Result<Reply> section_reply(Result<PatchedSection> patched) {
  if (!patched) return std::move(patched).error();
  Json fields{{"path", patched->path},
              {"sectionTargeted", true},
              {"sectionTarget", patched->section.target},
              {"created", false}};
  fields.update(patched->fields);
  return Reply(std::move(fields));
}

Reply whole_file_reply(const CreatableTarget& target) {
  Json fields{
      {"path", target.path.relative()}, {"sectionTargeted", false}, {"created", !target.exists}};
  if (!target.exists && extension(target.path.relative()).empty()) {
    fields["notice"] = "The name has no extension; Obsidian shows a note only if it ends in .md.";
  }
  return fields;
}

Result<Reply> write_note(WriteCall& call, const ContentArgs& args) {
  if (args.section && args.template_name) {
    return Error(Errc::invalid_arguments,
                 "`template` starts a whole note, so it cannot go with `section`.",
                 "Leave one of them out.");
  }
  if (args.section) {
    const notes::SectionPatch patch{*args.section, notes::PatchOperation::replace, *args.content,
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
  std::string text = *args.content;
  if (args.template_name) {
    VC_TRY(text, text_from_template(call, target, *args.template_name, *args.content));
  }
  call.allow(drawing::DrawingAccess::whole_file);
  const std::string before =
      target.exists ? call.files().read(target.path, limits::kNoteBytes).value_or("") : "";
  VC_CHECK(call.transaction().write(target.path, text));
  Reply reply = whole_file_reply(target);
  VC_CHECK(report_broken_links(call, target.path, before, text, reply.fields));
  return reply;
}

Result<Reply> create_by_appending(WriteCall& call, const CreatableTarget& target,
                                  std::string text) {
  VC_CHECK(call.edits(target.path));
  VC_TRY(const std::string notice, create_note(call, target, std::move(text)));
  Reply reply = whole_file_reply(target);
  if (!notice.empty()) reply.fields["notice"] = notice;
  return reply;
}

Result<Reply> append_to_section(WriteCall& call, const ContentArgs& args) {
  notes::SectionPatch patch{*args.section,
                            notes::PatchOperation::append,
                            *args.content,
                            args.content_type,
                            {.create_target_if_missing = args.create_target_if_missing}};
  VC_TRY(const CreatableTarget target, target_for_create(call, args.target));
  if (target.exists || !target.periodic)
    return section_reply(patch_target(call, args.target, patch));

  VC_TRY(const Reply made, create_by_appending(call, target, ""));
  // A note that starts empty can have no section but a new one.
  VC_TRY(const auto info, call.files().stat(target.path));
  if (info && info->size == 0) patch.options.create_target_if_missing = true;
  VC_TRY(Reply reply, section_reply(patch_target(call, args.target, patch)));
  call.report_on(target.path, 0);
  reply.fields["created"] = true;
  if (made.fields.contains("notice")) reply.fields["notice"] = made.fields["notice"];
  return reply;
}

Result<Reply> append_content(WriteCall& call, const ContentArgs& args) {
  if (args.section) return append_to_section(call, args);
  VC_TRY(const CreatableTarget target, target_for_create(call, args.target));
  if (!target.exists) return create_by_appending(call, target, *args.content);
  VC_CHECK(edit_note(call, target.path, [&](const notes::Note& note) {
    return std::vector{notes::append_to_note(note, *args.content)};
  }));
  return whole_file_reply(target);
}

Result<Reply> patch_note(WriteCall& call, const ContentArgs& args) {
  const std::string_view content = args.content ? *args.content : std::string_view();
  if (args.operation == notes::PatchOperation::remove ? !content.empty() : !args.content) {
    return Error(Errc::invalid_arguments,
                 args.content ? "A delete takes no `content`." : "`content` is missing.",
                 "Give `content` to append, prepend or replace, and none to delete.")
        .with("argument", "content");
  }
  VC_TRY(const PatchedSection patched,
         patch_target(call, args.target,
                      {*args.section, args.operation, content, args.content_type, args.options}));
  Json fields{{"path", patched.path},
              {"section", section_to_json(patched.section)},
              {"operation", choice_name(kPatchOperations, args.operation)}};
  fields.update(patched.fields);
  return Reply(std::move(fields));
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
                 "note from its template). With section, append there; only a periodic note may be "
                 "missing.",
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
                 "subsections; delete takes the heading too. Text joins a block with no separator. "
                 "Adding text that is already "
                 "there is refused.",
      .access = Access::write,
      .one_file = true,
      .params = {target_param(&ContentArgs::target),
                 required("section", &ContentArgs::section, "", section_fields()),
                 required("operation", &ContentArgs::operation, "", kPatchOperations),
                 optional("content", &ContentArgs::content, "Required, except to delete."),
                 content_type_param(),
                 optional("patchOptions", &ContentArgs::options, "", options)},
      .outputs = {{"path", JsonType::string},
                  {"section", JsonType::object},
                  {"operation", JsonType::string},
                  {"linksBroken", JsonType::integer}},
      .errors = {Errc::note_missing, Errc::section_target_missing, Errc::ambiguous_section,
                 Errc::content_preexists, Errc::patch_rejected, Errc::frontmatter_invalid,
                 Errc::not_utf8, Errc::drawing_protected},
      .write = patch_note,
  });
}

}  // namespace vc::tools
