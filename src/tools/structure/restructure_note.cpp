#include <fmt/format.h>

#include <algorithm>

#include "base/text/unicode.h"
#include "src/tools/notes/target.h"
#include "src/tools/structure/structure_tools.h"
#include "structure/restructure/restructure.h"

namespace vc::tools {
namespace {

using structure::RestructureRequest;
using structure::Restructuring;

std::string restructure_summary(const RestructureRequest& request, std::size_t created) {
  if (request.operation == Restructuring::split) {
    return fmt::format("Split {} into {}", quote(request.path), counted(created, "note"));
  }
  if (request.operation == Restructuring::merge) {
    return fmt::format("Merge {} into {}", quote(request.path), quote(*request.destination));
  }
  return fmt::format("Extract {} from {} to {}", quote(request.section->target),
                     quote(request.path), quote(*request.destination));
}

Result<Reply> restructure_note(WriteCall& call, const RestructureRequest& request) {
  VC_TRY(const policy::WritePath path, call.gate().for_write(request.path));
  VC_CHECK(call.edits(path));
  call.allow(drawing::DrawingAccess::links);
  VC_TRY(structure::RestructureReport report,
         structure::plan_restructure(plan_context(call), request));
  const std::size_t created = report.created.size();
  call.summarise(restructure_summary(request, created));
  report.created.resize(std::min(created, limits::kListedEntries));
  return Reply(with_rewrites({{"created", report.created},
                              {"createdCount", created},
                              {"linksRewritten", structure::total_places(report.links.rewritten)}},
                             report.links));
}

}  // namespace

Tool restructure_note_tool() {
  return define_tool<RestructureRequest>({
      .name = "obsidian_restructure_note",
      .title = "Extract, split or merge",
      .summary =
          "Move text between notes; links, embeds and footnotes follow. extract: a section to "
          "the end of a note, made if missing. split: each heading of a level to a note of its "
          "name. merge: the whole note and its properties into another, and remove it.",
      .access = Access::write,
      .one_file = true,
      .params = {required("operation", &RestructureRequest::operation, "",
                          {{"extract", Restructuring::extract},
                           {"split", Restructuring::split},
                           {"merge", Restructuring::merge}}),
                 required("path", &RestructureRequest::path, "").min_size(1),
                 optional("section", &RestructureRequest::section, "To extract.", section_fields()),
                 optional("destination", &RestructureRequest::destination,
                          "A note. For split, a folder; by default the note's."),
                 optional("under", &RestructureRequest::under, "A section of the destination.",
                          section_fields()),
                 optional("level", &RestructureRequest::level, "To split at.").range(1, 6),
                 optional("leave", &RestructureRequest::leave, "In the text's place.",
                          {{"link", structure::Leave::link},
                           {"embed", structure::Leave::embed},
                           {"nothing", structure::Leave::nothing}})},
      .outputs = {{"created", JsonType::array, JsonType::string},
                  {"createdCount", JsonType::integer},
                  {"linksRewritten", JsonType::integer},
                  {"filesRewritten", JsonType::integer},
                  {"referencesRewritten", JsonType::integer},
                  {"rewritten", JsonType::array, JsonType::object},
                  {"leftAlone", JsonType::array, JsonType::object},
                  {"leftAloneCount", JsonType::integer},
                  {"notice", JsonType::string}},
      .errors = {Errc::note_missing, Errc::section_required, Errc::section_target_missing,
                 Errc::ambiguous_section, Errc::conflict, Errc::patch_rejected, Errc::invalid_path,
                 Errc::frontmatter_invalid, Errc::not_utf8},
      .write = restructure_note,
  });
}

}  // namespace vc::tools
