#include "base/text/codec.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/files/lookup.h"
#include "notes/links/new_link.h"
#include "src/tools/notes/note_tools.h"

namespace vc::tools {
namespace {

struct AttachmentArgs {
  std::string name;
  std::string base64;
  std::string note;
  bool overwrite = false;
};

// "./" and "./dir" are beside and below the note; anything else is a folder of the vault.
std::string attachment_folder(std::string_view setting, std::string_view note) {
  if (setting != "." && !setting.starts_with("./")) return std::string(setting);
  return join_path(parent_folder(note), setting.substr(std::min<std::size_t>(2, setting.size())));
}

Result<std::string> attachment_bytes(std::string_view encoded) {
  constexpr std::string_view kDataMark = ";base64,";
  if (encoded.starts_with("data:") && contains(encoded, kDataMark)) {
    encoded.remove_prefix(encoded.find(kDataMark) + kDataMark.size());
  }
  if (auto bytes = base64_decode(encoded)) return *std::move(bytes);
  return Error(Errc::invalid_arguments, "`base64` is not valid Base64.",
               "Send the file's bytes in Base64, or as a data: URL.");
}

// The folder comes from the vault's settings, so the caller may not be one to know its name.
Result<policy::WritePath> attachment_path(const policy::PathGate& gate, std::string_view folder,
                                          std::string_view name) {
  Result<policy::WritePath> path = gate.for_write(join_path(folder, name));
  if (path || gate.for_list(folder)) return path;
  return Error(Errc::path_forbidden, "The vault's attachment folder is out of this server's reach.",
               "Ask the person to change that folder, or the server's scopes.");
}

Result<Reply> write_attachment(WriteCall& call, const AttachmentArgs& args) {
  VC_CHECK(policy::clean_path(args.name));
  if (args.name.find_first_of("/\\") != std::string::npos) {
    return Error(
        Errc::invalid_path,
        "`name` must be a file name without a folder: " + quote(args.name) + ".",
        "The vault's settings choose the folder; obsidian_move_path can change it afterwards.");
  }
  std::string note;
  if (!args.note.empty()) {
    VC_TRY(const policy::ReadPath holder, call.gate().for_read(args.note));
    note = holder.relative();
  }
  const vault::AppSettings settings = call.files().settings().app();
  VC_TRY(
      const policy::WritePath path,
      attachment_path(call.gate(), attachment_folder(settings.attachment_folder, note), args.name));
  VC_TRY(const bool exists, notes::file_exists_at(call.files(), path));
  if (exists && !args.overwrite) {
    return Error(Errc::file_exists, quote(path.relative()) + " already exists.",
                 "Choose another name, or pass overwrite:true to replace it.")
        .with("path", path.relative());
  }
  VC_TRY(std::string bytes, attachment_bytes(args.base64));
  VC_CHECK(call.edits(path));
  VC_CHECK(call.transaction().write(path, std::move(bytes)));
  VC_TRY(const notes::IndexView index, call.index());
  const notes::NewLink link{.source = note, .target = path.relative(), .embed = true};
  return Reply(
      Json{{"path", path.relative()}, {"embed", notes::new_link_text(index, settings, link)}});
}

}  // namespace

Tool write_attachment_tool() {
  return define_tool<AttachmentArgs>({
      .name = "obsidian_write_attachment",
      .title = "Save an attachment",
      .summary =
          "Save a file in the vault's attachment folder. Returns embed, the link to put in a note.",
      .access = Access::write,
      .one_file = true,
      .params = {required("name", &AttachmentArgs::name, "").min_size(1),
                 required("base64", &AttachmentArgs::base64, ""),
                 optional("note", &AttachmentArgs::note, "Path of the note that will embed it."),
                 optional("overwrite", &AttachmentArgs::overwrite, "")},
      .outputs = {{"path", JsonType::string}, {"embed", JsonType::string}},
      .errors = {Errc::file_exists, Errc::invalid_path},
      .write = write_attachment,
  });
}

}  // namespace vc::tools
