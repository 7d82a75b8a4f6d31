#include <fmt/core.h>

#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/files/lookup.h"
#include "notes/links/resolver.h"
#include "src/tools/bridge/bridge.h"
#include "src/tools/ui/ui_tools.h"

namespace vc::tools {
namespace {

struct OpenArgs {
  std::string path;
  bool fail_if_missing = true;
  bool new_leaf = false;
};

// Obsidian will make the file, so this is a write, and to a name that it may complete with ".md".
Result<std::string> path_to_be_created(const Call& call, const std::string& given) {
  VC_TRY(const policy::WritePath path, call.gate().for_write(given));
  if (notes::without_implied_extension(path.relative()) == path.relative())
    VC_CHECK(call.gate().for_write(path.relative() + ".md"));
  VC_CHECK(policy::check_new_name(path.relative()));
  return path.relative();
}

Result<Reply> open_in_ui(Call& call, const OpenArgs& args) {
  VC_TRY(const policy::ReadPath given, call.gate().for_read(args.path));
  const Result<policy::ReadPath> found = notes::find_file_forgivingly(call.files(), given);
  if (!found && (args.fail_if_missing || found.error().code != Errc::note_missing)) {
    return found.error();
  }
  VC_TRY(const std::string path, found ? found->relative() : path_to_be_created(call, args.path));
  if (contains(path, "#")) {
    return Error(Errc::invalid_path,
                 fmt::format("Obsidian would read the '#' in {} as a heading, and create a note "
                             "named after what comes before it.",
                             quote(path)),
                 "Rename it with obsidian_move_path, or open it by hand.")
        .with("path", path);
  }
  VC_CHECK(call.bridge().open(path, args.new_leaf, call.progress()));
  return Reply(Json{{"path", path}, {"opened", true}, {"createdIfMissing", !found}});
}

}  // namespace

Tool open_in_ui_tool() {
  return define_tool<OpenArgs>({
      .name = "obsidian_open_in_ui",
      .title = "Open in Obsidian",
      .summary = "Show a file in the running Obsidian.",
      .access = Access::window,
      .idempotent = true,
      .open_world = true,
      .params = {required("path", &OpenArgs::path, "").min_size(1),
                 optional("failIfMissing", &OpenArgs::fail_if_missing,
                          "If false, Obsidian creates it."),
                 optional("newLeaf", &OpenArgs::new_leaf, "In a new tab.")},
      .outputs = {{"path", JsonType::string},
                  {"opened", JsonType::boolean},
                  {"createdIfMissing", JsonType::boolean}},
      .errors = {Errc::note_missing, Errc::ambiguous_path, Errc::invalid_path,
                 Errc::obsidian_unreachable, Errc::api_key_rejected, Errc::certificate_rejected},
      .read = open_in_ui,
  });
}

}  // namespace vc::tools
