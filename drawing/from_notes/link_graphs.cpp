// The graphs of the links between notes.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "base/disjoint_sets.h"
#include "base/limits.h"
#include "base/remedy.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "drawing/from_notes/sources.h"
#include "drawing/model/palette.h"

namespace vc::drawing {
namespace {

// For links that would otherwise drown the ones that matter.
constexpr std::string_view kFaintLine = "#adb5bd";
// More links than this for each note make a hairball.
constexpr std::size_t kLinksPerNote = 3;
constexpr std::size_t kLinksAlwaysDrawn = 40;

using NotePair = std::pair<std::size_t, std::size_t>;

bool is_drawable_note(const SourceRequest& request, const notes::IndexedFile& file) {
  return file.type == notes::FileType::note && file.path != request.drawing_path;
}

// A drawing of notes links to all of them, which says nothing about the notes.
bool has_telling_links(const SourceRequest& request, const notes::IndexedFile& file) {
  return !file.is_drawing || file.path == request.source_path;
}

notes::IndexedFiles linked_notes(const SourceRequest& request, const notes::IndexedFile& file) {
  notes::IndexedFiles notes =
      has_telling_links(request, file) ? request.index.outgoing(file) : notes::IndexedFiles();
  std::erase_if(notes,
                [&](const notes::IndexedFile* each) { return !is_drawable_note(request, *each); });
  return notes;
}

notes::IndexedFiles neighbours_of(const SourceRequest& request, const notes::IndexedFile& file) {
  notes::IndexedFiles notes = linked_notes(request, file);
  for (const notes::IndexedFile* other : request.index.backlinks(file.path)) {
    if (is_drawable_note(request, *other) && has_telling_links(request, *other))
      notes.push_back(other);
  }
  return notes;
}

// One entry for two notes that link either way, the earlier note first.
std::map<NotePair, EdgeArrow> links_among(const SourceRequest& request,
                                          const notes::IndexedFiles& notes) {
  std::unordered_map<std::string_view, std::size_t> places;
  for (const notes::IndexedFile* note : notes) places.emplace(note->path, places.size());
  std::map<NotePair, EdgeArrow> links;
  for (std::size_t from = 0; from < notes.size(); ++from) {
    for (const notes::IndexedFile* target : linked_notes(request, *notes[from])) {
      const auto to = places.find(target->path);
      if (to == places.end()) continue;
      const EdgeArrow arrow = from < to->second ? EdgeArrow::end : EdgeArrow::start;
      const auto [entry, is_first] = links.emplace(std::minmax(from, to->second), arrow);
      if (!is_first) entry->second = EdgeArrow::both;
    }
  }
  return links;
}

// From the note that links, so that its id is the same whichever note is drawn first.
Edge link_edge(const notes::IndexedFiles& notes, NotePair pair, EdgeArrow arrow) {
  Edge edge{.from = std::string(notes[pair.first]->path),
            .to = std::string(notes[pair.second]->path)};
  if (arrow == EdgeArrow::start || (arrow == EdgeArrow::both && edge.to < edge.from)) {
    std::swap(edge.from, edge.to);
  }
  if (arrow == EdgeArrow::both) edge.heads.start = Arrowhead::arrow;
  return edge;
}

// Notes of one name show their folder too.
std::vector<Node> note_nodes(const SourceRequest& request, const notes::IndexedFiles& notes) {
  std::unordered_map<std::string_view, std::size_t> uses;
  for (const notes::IndexedFile* note : notes) ++uses[base_name(note->path)];
  std::vector<Node> nodes;
  for (const notes::IndexedFile* note : notes) {
    const std::string_view name = base_name(note->path);
    const std::string_view folder = uses[name] > 1 ? file_name(parent_folder(note->path)) : "";
    nodes.push_back({.id = std::string(note->path),
                     .label = join_path(folder, name),
                     .link = link_to_source(request, note->path)});
  }
  return nodes;
}

// Just enough links to join the notes that are joined: first those within a folder, then
// those that go both ways, then those of notes with many links.
std::set<NotePair> closest_links(const notes::IndexedFiles& notes,
                                 const std::map<NotePair, EdgeArrow>& links) {
  std::vector<std::ptrdiff_t> degrees(notes.size());
  for (const auto& [pair, arrow] : links) {
    ++degrees[pair.first];
    ++degrees[pair.second];
  }
  std::vector<std::tuple<bool, bool, std::ptrdiff_t, NotePair>> ranked;
  ranked.reserve(links.size());
  for (const auto& [pair, arrow] : links) {
    ranked.emplace_back(
        parent_folder(notes[pair.first]->path) != parent_folder(notes[pair.second]->path),
        arrow != EdgeArrow::both, -degrees[pair.first] - degrees[pair.second], pair);
  }
  std::ranges::sort(ranked);
  std::set<NotePair> closest;
  DisjointSets joined(notes.size());
  for (const auto& [leaves_folder, is_one_way, weight, pair] : ranked) {
    if (joined.join(pair.first, pair.second)) closest.insert(pair);
  }
  return closest;
}

// The main links are dark. The others are faint, or left out where they would make a hairball.
template <typename IsMain>
void add_links(SourceGraph& source, const notes::IndexedFiles& notes,
               const std::map<NotePair, EdgeArrow>& links, IsMain is_main) {
  const std::size_t most =
      std::clamp(kLinksPerNote * notes.size(), kLinksAlwaysDrawn, limits::kGraphEdges);
  std::vector<Edge> faint;
  for (const auto& [pair, arrow] : links) {
    (is_main(pair) ? source.graph.edges : faint).push_back(link_edge(notes, pair, arrow));
  }
  if (links.size() > most) {
    source.warnings.push_back(
        fmt::format("Left out {} to keep the drawing readable; fewer nodes show more of them.",
                    counted(faint.size(), "link")));
    return;
  }
  for (Edge& edge : faint) {
    edge.color = kFaintLine;
    source.graph.edges.push_back(std::move(edge));
  }
}

// The notes within reach, nearest first, each with the note through which it was reached.
struct NotesInReach {
  notes::IndexedFiles notes;
  std::vector<std::size_t> parents{0};
  std::vector<std::size_t> distances{0};
};

NotesInReach reach_from(const SourceRequest& request, const notes::IndexedFile& centre) {
  NotesInReach reach{{&centre}};
  std::unordered_set<std::string_view> seen{centre.path};
  for (std::size_t begin = 0, distance = 1; distance <= request.depth; ++distance) {
    const std::size_t end = reach.notes.size();
    // The notes of one ring take turns, so that a single hub cannot fill the next.
    std::vector<std::tuple<std::size_t, std::size_t, const notes::IndexedFile*>> found;
    for (std::size_t parent = begin; parent < end; ++parent) {
      std::size_t turn = 0;
      for (const notes::IndexedFile* note : neighbours_of(request, *reach.notes[parent])) {
        if (!seen.contains(note->path)) found.emplace_back(turn++, parent, note);
      }
    }
    std::ranges::sort(found);
    for (const auto& [turn, parent, note] : found) {
      if (!seen.insert(note->path).second) continue;
      reach.notes.push_back(note);
      reach.parents.push_back(parent);
      reach.distances.push_back(distance);
    }
    begin = end;
  }
  return reach;
}

// Keeps the notes with the most links among them, in their order.
void keep_most_linked(const SourceRequest& request, notes::IndexedFiles& notes) {
  if (notes.size() <= request.max_nodes) return;
  std::unordered_map<const notes::IndexedFile*, std::size_t> degrees;
  for (const auto& [pair, arrow] : links_among(request, notes)) {
    ++degrees[notes[pair.first]];
    ++degrees[notes[pair.second]];
  }
  std::ranges::stable_sort(notes, std::greater(),
                           [&](const notes::IndexedFile* note) { return degrees[note]; });
  notes.resize(request.max_nodes);
  std::ranges::sort(notes, {}, &notes::IndexedFile::path);
}

}  // namespace

Result<SourceGraph> links_graph(const SourceRequest& request) {
  const notes::IndexedFile* centre = request.index.find(request.source_path);
  if (centre == nullptr) {
    return Error(Errc::note_missing,
                 fmt::format("There is no note at {}.", quote(request.source_path)),
                 Remedy::find_file)
        .with("path", request.source_path);
  }
  NotesInReach reach = reach_from(request, *centre);
  SourceGraph source{.layout = {.type = LayoutType::network}};
  source.omitted = reach.notes.size() - std::min(reach.notes.size(), request.max_nodes);
  reach.notes.resize(reach.notes.size() - source.omitted);
  source.graph.nodes = note_nodes(request, reach.notes);
  for (std::size_t i = 0; i < reach.notes.size(); ++i) {
    if (reach.distances[i] < 2) source.graph.nodes[i].color = i == 0 ? "yellow" : "blue";
  }
  add_links(source, reach.notes, links_among(request, reach.notes),
            [&](NotePair pair) { return reach.parents[pair.second] == pair.first; });
  return source;
}

SourceGraph folder_graph(const SourceRequest& request) {
  notes::IndexedFiles notes = request.index.files_under(request.source_path);
  std::erase_if(notes,
                [&](const notes::IndexedFile* each) { return !is_drawable_note(request, *each); });
  const std::size_t total = notes.size();
  keep_most_linked(request, notes);
  SourceGraph source{.graph = {.nodes = note_nodes(request, notes)},
                     .omitted = total - notes.size()};
  std::unordered_map<std::string, std::size_t> frames;
  for (Node& node : source.graph.nodes) {
    const std::string_view folder = parent_folder(node.id);
    if (folder == request.source_path) continue;
    node.frame = std::string(folder) + "/";
    const auto [frame, is_first] = frames.emplace(node.frame, frames.size());
    node.color = frame_color(frame->second);
    node.label = base_name(node.id);
    const std::size_t skipped = request.source_path.empty() ? 0 : request.source_path.size() + 1;
    if (is_first) source.graph.frames.push_back({node.frame, std::string(folder.substr(skipped))});
  }
  const std::map<NotePair, EdgeArrow> links = links_among(request, notes);
  const std::set<NotePair> closest = closest_links(notes, links);
  add_links(source, notes, links, [&](NotePair pair) { return closest.contains(pair); });
  source.layout.type = links.empty() ? LayoutType::grid : LayoutType::network;
  return source;
}

}  // namespace vc::drawing
