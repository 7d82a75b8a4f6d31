#include "drawing/canvas/fitting.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/canvas/card_text.h"
#include "drawing/edit/link_text.h"
#include "drawing/edit/patch.h"
#include "drawing/scene/element.h"
#include "drawing/scene/tags.h"

namespace vc::drawing {
namespace {

constexpr std::string_view kSubpathTag = "subpath";

class Losses {
 public:
  explicit Losses(std::vector<std::string>& warnings) : warnings_(warnings) {}

  void note(bool is_lost, std::string_view what, std::string_view instead) {
    if (!is_lost) return;
    std::string warning = fmt::format("A canvas has no {}: {}.", what, instead);
    if (std::ranges::count(warnings_, warning) == 0) warnings_.push_back(std::move(warning));
  }

  void of_node(NodeShape shape, bool has_lettering, bool has_group) {
    note(shape != NodeShape::rectangle && shape != NodeShape::rounded &&
             shape != NodeShape::image && shape != NodeShape::text,
         fmt::format("shape {}", quote(name_in(kNodeShapes, shape))), "such a node is a card");
    note(has_lettering, "fontSize or align", "use a Markdown heading in the label");
    note(has_group, "`group` that is dragged together", "a frame does that there");
  }

  void of_edge(LineStyle line, EdgeHeads heads, bool has_end_labels) {
    note(line != LineStyle::solid, fmt::format("{} line", name_in(kLineStyles, line)),
         "such an edge is solid");
    note(heads.start > Arrowhead::arrow || heads.end > Arrowhead::arrow, "arrowhead but the arrow",
         "others are drawn as that, or named in the label");
    note(has_end_labels, "labels at the ends of an edge", "they join its label");
  }

  void of_title(bool is_given) { note(is_given, "title but its file's name", "it is left out"); }

 private:
  std::vector<std::string>& warnings_;
};

std::string with_end_labels(const std::string& start, const std::string& label,
                            const std::string& end) {
  if (start.empty() && end.empty()) return label;
  std::vector<std::string> parts{start, label, end};
  std::erase(parts, "");
  return join(parts, " · ");
}

Arrowhead plain_head(Arrowhead head) {
  return head == Arrowhead::none ? head : Arrowhead::arrow;
}

// A canvas has only the arrow, so what another head means is written in the label.
std::string with_sign_of(Arrowhead head, std::string end_label) {
  constexpr Named<Arrowhead> kSigns[] = {{"◆", Arrowhead::diamond},
                                         {"◇", Arrowhead::hollow_diamond},
                                         {"1", Arrowhead::one},
                                         {"1", Arrowhead::exactly_one},
                                         {"*", Arrowhead::many},
                                         {"1..*", Arrowhead::one_or_many},
                                         {"0..1", Arrowhead::zero_or_one},
                                         {"0..*", Arrowhead::zero_or_many}};
  for (const auto& [sign, signed_head] : kSigns) {
    if (signed_head == head) return std::string(trim(std::string(sign) + " " + end_label));
  }
  return end_label;
}

void fit_heads(Edge& edge) {
  // The arrow then shows in which order the label reads.
  const bool starts_with_sign = !with_sign_of(edge.heads.start, "").empty();
  edge.label =
      with_end_labels(with_sign_of(edge.heads.start, std::exchange(edge.start_label, "")),
                      edge.label, with_sign_of(edge.heads.end, std::exchange(edge.end_label, "")));
  edge.heads = starts_with_sign
                   ? EdgeHeads{}
                   : EdgeHeads{plain_head(edge.heads.start), plain_head(edge.heads.end)};
}

// An unknown colour stays, for the editor to refuse.
void fit_color(std::string& color) {
  if (std::string nearest = palette_color(canvas_color(color)); !nearest.empty())
    color = std::move(nearest);
}

// Plain words become the link's own; other Markdown gets the link after it.
std::string with_link(const std::string& text, const std::string& link) {
  const bool is_web = is_web_address(link);
  const std::string target = is_web ? link : link.substr(2, link.find_first_of("|]") - 2);
  if (is_web ? contains(text, link)
             : contains(text, "[[" + target + "]]") || contains(text, "[[" + target + "|")) {
    return text;
  }
  if (text.empty() || text == target) return link;
  if (is_web) return text + "\n" + link;
  const bool is_plain = text.find_first_of("\n[]|*`#") == std::string::npos;
  return is_plain ? fmt::format("[[{}|{}]]", target, text)
                  : fmt::format("{}\n[[{}|↗]]", text, target);
}

}  // namespace

Result<Card> changed_card(Card card, const NodePatch& patch, std::vector<std::string>& warnings) {
  const std::string old_label = card.label();
  std::string link;
  const Card reworded =
      card.kind == CardKind::text ? Card{card.kind, patch.label.value_or(card.content)} : card;
  if (patch.link && *patch.link != reworded.link()) {
    VC_TRY(link, element_link(*patch.link));
  }
  const bool is_cleared = (patch.file == "" && card.kind == CardKind::file) ||
                          (patch.link == "" && card.kind == CardKind::link);
  if (!patch.file.value_or("").empty()) {
    if (patch.file != card.file()) card = Card::of_file(*patch.file);
  } else if (is_web_address(link) && (card.kind != CardKind::text || card.content.empty())) {
    card = {CardKind::link, link};
  } else if (is_cleared ||
             (card.kind == CardKind::unknown && patch.label.value_or(old_label) != old_label)) {
    card = {CardKind::text, old_label};
  }
  if (card.kind == CardKind::text) {
    card.content = patch.label.value_or(card.content);
    if (!link.empty()) card.content = with_link(card.content, link);
    return card;
  }
  const std::string label = patch.label.value_or("");
  Losses losses(warnings);
  losses.note(!label.empty() && label != card.label() && label != old_label && label != patch.id,
              "label on a file or link card", "it shows the file or the page");
  losses.note(!link.empty() && link != card.link(), "link on a file or link card",
              "it leads to the file or the page");
  return card;
}

Result<void> fit_to_canvas(Graph& graph, std::vector<std::string>& warnings) {
  Losses losses(warnings);
  for (Node& node : graph.nodes) {
    losses.of_node(node.shape, node.font_size || node.align, !node.group.empty());
    if (node.shape == NodeShape::image && node.file.empty()) continue;
    const NodePatch content{
        .id = node.id,
        .label = markdown_with_rows(node.label.value_or(node.id), node.compartments),
        .link = node.link,
        .file = node.file};
    // A file's link is only what it reads back as.
    VC_TRY(const Card card,
           changed_card(node.file.empty() ? Card{} : Card::of_file(node.file), content, warnings));
    node.label = card.label();
    node.link = card.link();
    node.shape = NodeShape::rectangle;
    node.compartments.clear();
    node.group.clear();
    node.font_size.reset();
    node.align.reset();
    fit_color(node.color);
  }
  for (Edge& edge : graph.edges) {
    losses.of_edge(edge.line, edge.heads, !edge.start_label.empty() || !edge.end_label.empty());
    edge.line = LineStyle::solid;
    fit_heads(edge);
    fit_color(edge.color);
  }
  for (Frame& frame : graph.frames) fit_color(frame.color);
  losses.of_title(!std::exchange(graph.title, "").empty());
  graph.notation = Notation::flowchart;
  return {};
}

void fit_to_canvas(GraphPatch& patch, std::vector<std::string>& warnings) {
  Losses losses(warnings);
  for (NodePatch& node : patch.nodes) {
    losses.of_node(node.shape.value_or(NodeShape::rectangle), node.font_size || node.align,
                   !node.group.value_or("").empty());
    losses.note(node.compartments && !node.label, "rows apart from the label", "give both");
    if (node.compartments && node.label)
      node.label = markdown_with_rows(*node.label, *node.compartments);
    node.shape.reset();
    node.compartments.reset();
    node.group.reset();
    node.font_size.reset();
    node.align.reset();
  }
  for (EdgePatch& edge : patch.edges) {
    losses.of_edge(
        edge.line.value_or(LineStyle::solid),
        {edge.start_head.value_or(Arrowhead::none), edge.end_head.value_or(Arrowhead::none)},
        false);
    losses.note(edge.start_label || edge.end_label, "labels at the ends of an edge",
                "use its label");
    edge.line.reset();
    edge.start_label.reset();
    edge.end_label.reset();
  }
  losses.of_title(std::exchange(patch.title, std::nullopt).has_value());
}

Card card_of(const Element& element) {
  const CardKind kind = value_in(kCardKinds, element.tag(tags::kCard));
  if (kind != CardKind::file)
    return {kind, std::string(element.tag(kind == CardKind::unknown ? tags::kCard : tags::kLabel))};
  std::string_view path = element.tag(tags::kFile);
  const std::string_view subpath = element.tag(kSubpathTag);
  path.remove_suffix(subpath.size());
  return {kind, std::string(path), std::string(subpath)};
}

void store_card(Element& element, const Card& card) {
  const bool has_own_type = card.kind == CardKind::unknown && !card.content.empty();
  element.set_tag(tags::kCard, has_own_type ? card.content : name_in(kCardKinds, card.kind));
  element.set_tag(tags::kLabel, card.label());
  element.set_tag(tags::kFile, card.file());
  element.set_tag(kSubpathTag, card.subpath);
  element.set(field::kLink, card.link());
}

}  // namespace vc::drawing
