#include "structure/delete.h"

#include "base/text/unicode.h"
#include "src/tools/notes/target.h"
#include "src/tools/structure/structure_tools.h"

namespace vc::tools {
namespace {

constexpr const char* kPermanentHelp = "Keep no copy; cannot be undone.";

Json deleted_fields(WriteCall& call, const structure::DeleteReport& report) {
  const bool permanent = report.deletion.method == vault::DeleteMethod::permanent;
  call.add_broken_links(report.links_broken);
  call.summarise((permanent ? "Permanently delete " : "Delete ") + quote(report.deletion.path));
  return {{"path", report.deletion.path},
          {"deleted", true},
          {"method", permanent ? "permanent" : "trash"},
          {"linksBroken", report.links_broken}};
}

struct DeleteNoteArgs {
  Target target;
  bool permanent = false;
};

Result<Reply> delete_note(WriteCall& call, const DeleteNoteArgs& args) {
  VC_TRY(const policy::WritePath path, target_for_write(call, args.target));
  VC_CHECK(call.edits(path));
  VC_TRY(const structure::DeleteReport report,
         structure::plan_delete_file(plan_context(call), path, args.permanent));
  return Reply(deleted_fields(call, report));
}

struct DeleteFolderArgs {
  std::string path;
  bool permanent = false;
};

Result<Reply> delete_folder(WriteCall& call, const DeleteFolderArgs& args) {
  VC_TRY(const policy::WritePath path, call.gate().for_write(args.path));
  VC_TRY(const structure::DeleteReport report,
         structure::plan_delete_folder(plan_context(call), path, args.permanent));
  Json fields = deleted_fields(call, report);
  fields["files"] = report.deletion.files;
  fields["bytes"] = report.deletion.bytes;
  return Reply(std::move(fields));
}

}  // namespace

Tool delete_note_tool() {
  return define_tool<DeleteNoteArgs>({
      .name = "obsidian_delete_note",
      .title = "Delete a file",
      .summary = "Move a note or attachment to the trash, once the user confirms. Links to it are "
                 "left broken.",
      .access = Access::write,
      .needs = Switch::deletes,
      .one_file = true,
      .params = {target_param(&DeleteNoteArgs::target),
                 optional("permanent", &DeleteNoteArgs::permanent, kPermanentHelp)},
      .outputs = {{"path", JsonType::string},
                  {"deleted", JsonType::boolean},
                  {"method", JsonType::string},
                  {"linksBroken", JsonType::integer}},
      .errors = {Errc::note_missing, Errc::path_is_directory, Errc::cancelled,
                 Errc::client_capability_missing, Errc::confirmation_required},
      .write = delete_note,
  });
}

Tool delete_folder_tool() {
  return define_tool<DeleteFolderArgs>({
      .name = "obsidian_delete_folder",
      .title = "Delete a folder",
      .summary = "Move a folder and all in it to the trash, once the user confirms. Links into it "
                 "are left broken.",
      .access = Access::write,
      .needs = Switch::deletes,
      .params = {required("path", &DeleteFolderArgs::path, ""),
                 optional("permanent", &DeleteFolderArgs::permanent, kPermanentHelp)},
      .outputs = {{"path", JsonType::string},
                  {"deleted", JsonType::boolean},
                  {"method", JsonType::string},
                  {"linksBroken", JsonType::integer},
                  {"files", JsonType::integer},
                  {"bytes", JsonType::integer}},
      .errors = {Errc::note_missing, Errc::invalid_path, Errc::cancelled,
                 Errc::client_capability_missing, Errc::confirmation_required},
      .write = delete_folder,
  });
}

}  // namespace vc::tools
