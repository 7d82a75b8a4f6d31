// The graphs of what is inside one note.

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include "base/remedy.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "drawing/edit/link_text.h"
#include "drawing/format/label_text.h"
#include "drawing/from_notes/sources.h"
#include "drawing/from_notes/topic_label.h"
#include "drawing/mermaid/mermaid.h"
#include "notes/links/new_link.h"
#include "notes/links/subpath.h"
#include "notes/parse/code_body.h"

namespace vc::drawing {
namespace {

struct Scope {
  Range range;
  std::optional<std::size_t> heading;
};

Result<Scope> scope_of(const notes::Note& note, const std::optional<notes::Section>& section) {
  if (!section) return Scope{{note.body().begin, note.prose_end()}, std::nullopt};
  if (section->type != notes::SectionType::heading) {
    return Error(Errc::invalid_arguments, "Only a heading's section can be drawn.",
                 R"(Give a section of the type "heading", or none.)");
  }
  VC_TRY(const std::size_t index, notes::find_heading_to_read(note, section->target));
  const notes::Heading& heading = note.headings()[index];
  return Scope{{heading.range.end, heading.section_end}, index};
}

// Links to the headings of one note. A heading whose name recurs is named with its parents.
class HeadingLinks {
 public:
  HeadingLinks(const SourceRequest& request, const notes::Note& note)
      : request_(request), note_(note) {
    for (std::size_t i = 0; i < note.headings().size(); ++i)
      firsts_.emplace(notes::heading_key(text(i)), i);
  }

  std::string to(std::optional<std::size_t> heading) const {
    std::string subpath;
    for (; heading; heading = note_.headings()[*heading].parent) {
      subpath = notes::heading_in_link(text(*heading)) + (subpath.empty() ? "" : "#") + subpath;
      if (firsts_.at(notes::heading_key(text(*heading))) == *heading) break;
    }
    return link_to_source(request_, request_.source_path, subpath);
  }

 private:
  std::string_view text(std::size_t heading) const {
    return note_.text(note_.headings()[heading].text);
  }

  const SourceRequest& request_;
  const notes::Note& note_;
  std::unordered_map<std::string, std::size_t> firsts_;
};

struct Topic {
  std::string label;
  std::size_t parent = 0;
  std::size_t depth = 0;
  std::optional<std::size_t> heading;  // its own, or the one that it stands under
  bool is_list_item = false;
};

// A lone heading above all others is the note's title.
void adopt_title(const notes::Note& note, Scope& scope) {
  const auto headings = note.headings();
  if (scope.heading || headings.empty() || headings[0].level != 1) return;
  const bool lists_come_first =
      !note.list_items().empty() && note.list_items()[0].marker < headings[0].range.begin;
  if (headings[0].section_end >= scope.range.end && !lists_come_first) {
    scope = {{headings[0].range.end, scope.range.end}, 0};
  }
}

// The root, and then each topic after its parent.
std::vector<Topic> topics_of(const notes::Note& note, const Scope& scope,
                             const SourceRequest& request) {
  const auto headings = note.headings();
  std::vector<Topic> topics{{.heading = scope.heading}};
  if (scope.heading) topics[0].label = topic_label(note.text(headings[*scope.heading].text));
  if (topics[0].label.empty()) topics[0].label = base_name(request.source_path);
  // What has no words hands its place to its parent.
  const auto add = [&](Range text, std::size_t parent, std::optional<std::size_t> heading,
                       bool listed) {
    std::string label = topic_label(note.text(text));
    if (label.empty()) return parent;
    topics.push_back({std::move(label), parent, topics[parent].depth + 1, heading, listed});
    return topics.size() - 1;
  };
  std::vector<std::size_t> heading_topics(headings.size());
  std::vector<std::size_t> open_items;
  std::optional<std::size_t> current = scope.heading;
  const auto items = note.list_items();
  std::size_t item = 0;
  for (std::size_t next = 0; next <= headings.size(); ++next) {
    const std::size_t stop = next < headings.size() ? headings[next].range.begin : scope.range.end;
    for (; item < items.size() && items[item].marker < stop; ++item) {
      if (!request.lists || !scope.range.contains(items[item].marker)) continue;
      open_items.resize(std::min<std::size_t>(open_items.size(), items[item].depth));
      const std::size_t under = current ? heading_topics[*current] : 0;
      open_items.push_back(
          add(items[item].text, open_items.empty() ? under : open_items.back(), current, true));
    }
    if (next == headings.size() || !scope.range.contains(stop)) continue;
    const std::optional<std::size_t> parent = headings[next].parent;
    heading_topics[next] =
        add(headings[next].text, parent ? heading_topics[*parent] : 0, next, false);
    current = next;
    open_items.clear();
  }
  return topics;
}

// Which topics are drawn: upper levels first, headings before lists, and each parent's first
// children before anyone's later ones.
std::vector<bool> chosen_topics(const std::vector<Topic>& topics, const SourceRequest& request,
                                std::size_t& omitted) {
  std::vector<std::size_t> children(topics.size());
  std::vector<std::tuple<std::size_t, bool, std::size_t, std::size_t>> ranked;
  for (std::size_t i = 0; i < topics.size(); ++i) {
    if (topics[i].depth > request.depth) continue;
    ranked.emplace_back(topics[i].depth, topics[i].is_list_item,
                        i == 0 ? 0 : children[topics[i].parent]++, i);
  }
  std::ranges::sort(ranked);
  omitted = ranked.size() - std::min(ranked.size(), request.max_nodes);
  ranked.resize(ranked.size() - omitted);
  std::vector<bool> is_chosen(topics.size());
  for (const auto& entry : ranked) is_chosen[std::get<3>(entry)] = true;
  return is_chosen;
}

// The lines of a block that stands in a quote or callout, without the marks.
void keep_first_nodes(SourceGraph& source, std::size_t count) {
  Graph& graph = source.graph;
  if (graph.nodes.size() <= count) return;
  source.omitted = graph.nodes.size() - count;
  graph.nodes.resize(count);
  std::unordered_set<std::string> kept;
  for (const Node& node : graph.nodes) kept.insert({node.id, node.frame});
  for (const Frame& frame : std::views::reverse(graph.frames)) {
    if (kept.contains(frame.id)) kept.insert(frame.frame);
  }
  std::erase_if(graph.edges, [&](const Edge& edge) {
    return !kept.contains(edge.from) || !kept.contains(edge.to);
  });
  std::erase_if(graph.frames, [&](const Frame& frame) { return !kept.contains(frame.id); });
}

}  // namespace

std::string link_to_source(const SourceRequest& request, std::string_view path,
                           std::string_view subpath) {
  std::string link = notes::new_link_text(request.index, request.settings,
                                          {.source = request.drawing_path,
                                           .target = path,
                                           .subpath = subpath,
                                           .always_wikilink = true});
  if (link.starts_with("[[") && element_link(link)) return link;
  return subpath.empty() ? "" : link_to_source(request, path);
}

Result<SourceGraph> outline_graph(const SourceRequest& request, std::string_view text) {
  const notes::Note note = notes::Note::scan(text);
  VC_TRY(Scope scope, scope_of(note, request.section));
  adopt_title(note, scope);
  const std::vector<Topic> topics = topics_of(note, scope, request);
  SourceGraph source{.layout = {.type = LayoutType::mindmap}};
  const std::vector<bool> is_chosen = chosen_topics(topics, request, source.omitted);
  const HeadingLinks links(request, note);
  std::vector<std::string> ids(topics.size());
  std::unordered_map<std::string, std::size_t> uses;
  std::unordered_set<std::string> taken;
  for (std::size_t i = 0; i < topics.size(); ++i) {
    if (!is_chosen[i]) continue;
    const Topic& topic = topics[i];
    const std::string stem = topic.depth < 2 ? topic.label : ids[topic.parent] + "::" + topic.label;
    for (ids[i] = stem; !taken.insert(ids[i]).second;) {
      ids[i] = fmt::format("{}#{}", stem, ++uses[stem] + 1);
    }
    const bool is_title = i == 0 && !request.section;
    source.graph.nodes.push_back({.id = ids[i],
                                  .label = topic.label,
                                  .link = links.to(is_title ? std::nullopt : topic.heading)});
    if (i > 0) {
      source.graph.edges.push_back({.from = ids[topic.parent], .to = ids[i], .heads = kNoHeads});
    }
  }
  return source;
}

Result<SourceGraph> mermaid_graph(const SourceRequest& request, std::string_view text) {
  const notes::Note note = notes::Note::scan(text);
  VC_TRY(const Scope scope, scope_of(note, request.section));
  const auto blocks = note.code_blocks();
  const auto block = std::ranges::find_if(blocks, [&](const notes::CodeBlock& each) {
    return scope.range.contains(each.range.begin) && notes::code_language(note, each) == "mermaid";
  });
  if (block == blocks.end()) {
    return Error(Errc::mermaid_invalid,
                 fmt::format("The {} has no mermaid code block.",
                             request.section ? "section" : "note"),
                 Remedy::draw_mermaid_text)
        .with("path", request.source_path);
  }
  Result<SourceGraph> diagram = parse_mermaid(notes::CodeBody(note, *block).text());
  if (!diagram) {
    Error error = std::move(diagram).error();
    error.message += fmt::format(" The block's first line is line {} of the note.",
                                 note.line_of(block->info.begin) + 1);
    return std::move(error).with("path", request.source_path);
  }
  SourceGraph source = *std::move(diagram);
  // A Gantt chart or a timeline is drawn from its whole text.
  if (!source.chart || source.layout.type == LayoutType::sequence)
    keep_first_nodes(source, request.max_nodes);
  const std::string link = HeadingLinks(request, note).to(note.heading_at(block->range.begin));
  for (Node& node : source.graph.nodes) {
    if (node.link.empty()) node.link = link;
  }
  return source;
}

}  // namespace vc::drawing
