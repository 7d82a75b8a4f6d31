#include "src/tools/drawing/notes_request.h"

#include <algorithm>

#include "base/limits.h"
#include "base/text/paths.h"
#include "base/text/strings.h"
#include "drawing/from_notes/deleted.h"
#include "notes/files/note_file.h"
#include "notes/links/subpath.h"
#include "src/tools/drawing/shared.h"

namespace vc::tools {
namespace {

constexpr int kRequestVersion = 1;

struct LinkedPlace {
  policy::ReadPath note;
  std::string subpath;
};

std::optional<LinkedPlace> place_linked_by(const Call& call, std::string_view drawing_path,
                                           const drawing::Element* node) {
  const std::string_view link = node != nullptr ? node->get(drawing::field::kLink) : "";
  const std::vector<notes::Link> links = notes::scan_inline_links(link);
  if (links.empty()) return std::nullopt;
  auto note =
      drawing::linked_file(vault_access(call), drawing_path, notes::link_path(link, links[0]));
  if (!note) return std::nullopt;
  return LinkedPlace{*std::move(note), notes::link_subpath(link, links[0])};
}

bool is_still_there(const Call& call, const NotesRequest& request) {
  if (request.kind == SourceKind::folder) {
    const auto folder = call.gate().for_list(request.source);
    return folder && call.files().list(*folder);
  }
  const auto note = call.gate().for_read(request.source);
  return note && call.files().stat(*note).value_or(std::nullopt);
}

bool has_heading(const Call& call, const policy::ReadPath& note, std::string_view heading) {
  const auto file = notes::NoteFile::read(call.files(), note);
  return file && notes::find_heading_to_read(notes::Note::scan(file->readable_text().value_or("")),
                                             heading);
}

void follow_moves(const Call& call, NotesRequest& request, const LinkedPlace& origin,
                  std::size_t levels) {
  if (!is_still_there(call, request)) {
    std::string_view path = origin.note.relative();
    for (; levels > 0 && !path.empty(); --levels) path = parent_folder(path);
    if (!path.empty()) request.source = path;
  }
  if (!request.section || origin.subpath.empty() || origin.note.relative() != request.source ||
      has_heading(call, origin.note, request.section->target)) {
    return;
  }
  const std::string heading = join(notes::subpath_parts(origin.subpath), "::");
  if (has_heading(call, origin.note, heading)) request.section->target = heading;
}

}  // namespace

Json request_json(const NotesRequest& request) {
  Json fields{{"source", request.source}, {"kind", drawing::name_in(kSourceKinds, request.kind)}};
  if (request.section) fields["section"] = request.section->target;
  fields["depth"] = request.depth;
  fields["maxNodes"] = request.max_nodes;
  if (request.kind == SourceKind::outline) fields["lists"] = request.lists;
  return fields;
}

std::optional<NotesRequest> stored_request(const Call& call, std::string_view drawing_path,
                                           const drawing::GraphView& view) {
  const std::string_view tag = drawing::recorded_request(view);
  const Json stored = tag.empty() ? Json() : parse_json(tag).value_or(Json());
  if (number_member(stored, "version") != kRequestVersion) return std::nullopt;
  const auto count = [&](std::string_view key, std::size_t least) {
    return static_cast<std::size_t>(std::clamp<double>(
        number_member(stored, key), static_cast<double>(least), limits::kGraphNodes));
  };
  NotesRequest request{.source = std::string(string_member(stored, "source")),
                       .kind = drawing::value_in(kSourceKinds, string_member(stored, "kind")),
                       .depth = count("depth", 1),
                       .max_nodes = count("maxNodes", 1),
                       .lists = bool_member(stored, "lists", true)};
  if (const std::string_view heading = string_member(stored, "section"); !heading.empty()) {
    request.section = {notes::SectionType::heading, std::string(heading)};
  }
  if (!request.section && is_still_there(call, request)) return request;
  if (const auto origin =
          place_linked_by(call, drawing_path, view.find(string_member(stored, "origin")))) {
    follow_moves(call, request, *origin, count("levels", 0));
  }
  return request;
}

void store_request(const Call& call, std::string_view drawing_path, const drawing::GraphView& view,
                   const NotesRequest& request) {
  Json stored = request_json(request);
  stored["version"] = kRequestVersion;
  // The first node that links to the source, or to a note so many levels down in it.
  for (const drawing::Element* item : view.items()) {
    const auto place =
        item->tag(drawing::tags::kSource).empty() && item->tag(drawing::tags::kMark).empty()
            ? std::nullopt
            : place_linked_by(call, drawing_path, item);
    const std::string path = place ? place->note.relative() : "";
    if (path != request.source && !path.starts_with(request.source + "/")) continue;
    stored["origin"] = view.name_of(*item);
    stored["levels"] =
        std::ranges::count(std::string_view(path).substr(request.source.size()), '/');
    break;
  }
  drawing::record_request(view, dump_json(stored));
}

}  // namespace vc::tools
