#include "drawing/canvas/picture.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/canvas/card_text.h"
#include "drawing/canvas/sides.h"
#include "drawing/model/palette.h"
#include "drawing/render/color.h"

namespace vc::drawing {
namespace {

constexpr std::string_view kCardInk = "#222222";
constexpr std::string_view kMutedInk = "#6c6f75";
constexpr std::string_view kLinkInk = "#6741d9";
constexpr std::string_view kCardOutline = "#b4b8bf";
constexpr std::string_view kPaper = "#ffffff";
constexpr int kCardRadius = 8;
constexpr double kHeadLength = 14;
constexpr double kWidestEdgeLabel = 260;

std::string line_color(std::string_view canvas_color) {
  const std::string color = palette_color(canvas_color);
  return color.empty() ? std::string(kCardOutline) : swatch_of(color, kPaper)->line;
}

// As it looks on white at this strength.
std::string washed(std::string_view color, double strength) {
  rendering::Color wash = rendering::parse_color(color).value_or(rendering::kWhite);
  for (std::uint8_t* channel : {&wash.red, &wash.green, &wash.blue})
    *channel = static_cast<std::uint8_t>(255 - std::lround((255 - *channel) * strength));
  return wash.hex();
}

class CanvasPainter {
 public:
  explicit CanvasPainter(const CardFiles& files) : files_(files) {}

  // Groups lie lowest, then edges, cards and the labels of edges.
  Result<Drawing> paint(const CanvasContent& content) && {
    std::unordered_map<std::string_view, Box> boxes;
    std::vector<const CanvasNode*> groups;
    for (const CanvasNode& node : content.nodes) {
      boxes.emplace(node.id, node.box);
      if (node.card.kind == CardKind::group) groups.push_back(&node);
    }
    std::ranges::stable_sort(
        groups, {}, [](const CanvasNode* group) { return -group->box.width * group->box.height; });
    for (const CanvasNode* group : groups) VC_CHECK(paint_group(*group));
    std::vector<std::pair<const CanvasEdge*, Point>> labels;
    for (const CanvasEdge& edge : content.edges) {
      if (!boxes.contains(edge.from) || !boxes.contains(edge.to)) continue;
      const std::vector<Point> curve = edge_curve(edge, boxes[edge.from], boxes[edge.to]);
      paint_edge(edge, curve);
      if (!edge.label.empty()) labels.emplace_back(&edge, curve[curve.size() / 2]);
    }
    for (const CanvasNode& node : content.nodes) {
      if (node.card.kind != CardKind::group) VC_CHECK(paint_card(node));
    }
    for (const auto& [edge, centre] : labels) VC_CHECK(paint_edge_label(edge->label, centre));
    return std::move(drawing_);
  }

 private:
  Element& add(ElementType type, std::string_view name = {}) {
    Element& element = drawing_.scene().create(
        name.empty() ? fmt::format("\nmark {}", ++marks_) : std::string(name), type);
    element.set(field::kRoughness, 0);
    element.set(field::kStrokeWidth, 2);
    element.set(field::kFillStyle, FillStyle::solid);
    return element;
  }

  Element& add_box(const Box& box, std::string_view outline, std::string_view fill,
                   std::string_view name = {}) {
    Element& shape = add(ElementType::rectangle, name);
    shape.set_box(box);
    shape.set_roundness(3, kCardRadius);
    shape.set(field::kStrokeColor, outline);
    shape.set(field::kBackgroundColor, fill);
    return shape;
  }

  void add_text(std::string_view words, const Box& box, const TextStyle& style,
                std::string_view ink, Alignment align = Alignment::start) {
    Element& text = add(ElementType::text);
    text.set_box(box);
    text.set(field::kText, words);
    text.set(field::kFontFamily, style.family);
    text.set(field::kFontSize, style.size);
    text.set(field::kLineHeight, style.line_height);
    text.set(field::kTextAlign, align);
    text.set(field::kStrokeColor, ink);
  }

  // One line above the top left corner, cut to the width.
  Result<void> add_caption(std::string_view words, const Box& box, double size,
                           std::string_view ink) {
    VC_TRY(const TextRuler ruler, TextRuler::open({kCardFont.family, size, 1.25}));
    const std::string lines =
        ruler.wrap(first_characters(words, 1000), std::max(box.width - size, 200.0));
    std::string first(text_lines(lines).front());
    if (first.size() < lines.size()) first += "…";
    const TextSize needs = ruler.measure(first);
    if (!words.empty())
      add_text(first, {box.x + 2, box.y - needs.height - 4, needs.width, needs.height},
               ruler.style(), ink);
    return {};
  }

  // As large as fits, in the middle.
  void add_picture(const Card& card, Size size, const Box& box) {
    const double scale = std::min(box.width / size.width, box.height / size.height);
    Element& image = add(ElementType::image);
    image.set_box(Box::around(box.centre(), {size.width * scale, size.height * scale}));
    const auto [entry, is_new] = file_ids_.try_emplace(card.content, image.id());
    image.set(field::kFileId, entry->second);
    std::string address;
    for (const char byte : card.content)
      address += is_ascii_alnum(byte) ? std::string(1, byte) : fmt::format("%{:02X}", byte & 0xff);
    if (is_new) drawing_.embed_file(entry->second, "[picture](" + address + ")");
  }

  Result<void> paint_group(const CanvasNode& group) {
    const std::string color = line_color(group.color);
    add_box(group.box, color, color + "14", group.name);
    if (const Card ground = Card::of_file(group.background); !group.background.empty()) {
      const Size size = files_(ground).picture;
      if (!size.empty()) add_picture(ground, size, group.box.grown(-1));
    }
    const std::string named = palette_color(group.color);
    return add_caption(group.card.content, group.box, 22,
                       named.empty() ? std::string(kCardInk) : swatch_of(named, kPaper)->text);
  }

  Result<void> add_markdown(std::string_view markdown, const Box& card, std::string_view ink) {
    constexpr double kLeastMargin = 4;
    // Obsidian gives up its padding before it hides a line.
    const Size room{card.width - (2 * kCardInset.x), card.height - (2 * kLeastMargin)};
    VC_TRY(const CardText text, set_card_text(markdown, room));
    const Point corner =
        card.corner() +
        Point{kCardInset.x, std::min(kCardInset.y, (card.height - text.height) / 2)};
    for (const TextRun& run : text.runs) {
      const std::string_view color = run.look.is_link ? kLinkInk : ink;
      add_text(run.text, run.box.moved(corner), run.style, color);
      // The fonts have no bold face.
      if (run.look.is_bold)
        add_text(run.text, run.box.moved(corner + Point{run.style.size / 28, 0}), run.style, color);
    }
    for (const Box& rule : text.rules)
      add_box(rule.moved(corner), "transparent", kCardOutline).set_roundness(0);
    return {};
  }

  Result<void> paint_card(const CanvasNode& node) {
    const Card& card = node.card;
    const std::string color = line_color(node.color);
    add_box(node.box, color, washed(color, node.color.empty() ? 0 : 0.08), node.name);
    if (card.kind == CardKind::text) return add_markdown(card.content, node.box, kCardInk);
    if (card.kind != CardKind::file) return add_markdown(card.label(), node.box, kLinkInk);
    const CardFile file = files_(card);
    if (!file.picture.empty()) {
      add_picture(card, file.picture, node.box.grown(-1));
      return {};
    }
    VC_CHECK(add_caption(card.label(), node.box, 16, kMutedInk));
    if (file.markdown) return add_markdown(*file.markdown, node.box, kCardInk);
    return add_markdown(file.exists ? "No preview." : "File not found.", node.box, kMutedInk);
  }

  void paint_edge(const CanvasEdge& edge, const std::vector<Point>& curve) {
    const std::string color = edge.color.empty() ? "#8d929b" : line_color(edge.color);
    const auto add_line = [&](std::vector<Point> points, std::string_view name) -> Element& {
      Element& line = add(ElementType::line, name);
      line.set_path({std::move(points)});
      line.set(field::kStrokeColor, color);
      return line;
    };
    add_line(curve, edge.name);
    const auto add_head = [&](Point tip, Point from) {
      const Point back = unit(from - tip) * kHeadLength;
      const Point across = Point{-back.y, back.x} * 0.4;
      add_line({tip, tip + back + across, tip + back - across, tip}, {})
          .set(field::kBackgroundColor, color);
    };
    if (edge.heads.start != Arrowhead::none) add_head(curve.front(), curve[1]);
    if (edge.heads.end != Arrowhead::none) add_head(curve.back(), curve[curve.size() - 2]);
  }

  Result<void> paint_edge_label(std::string_view label, Point centre) {
    VC_TRY(const TextRuler ruler, TextRuler::open({kCardFont.family, 18, 1.25}));
    const std::string lines = ruler.wrap(label, kWidestEdgeLabel);
    const TextSize size = ruler.measure(lines);
    const Box box = Box::around(centre, {size.width, size.height});
    add_box(box.grown(3), "transparent", kPaper);
    add_text(lines, box, ruler.style(), kCardInk, Alignment::middle);
    return {};
  }

  const CardFiles& files_;
  Drawing drawing_ = Drawing::blank("picture.excalidraw", false);
  std::unordered_map<std::string, std::string> file_ids_;
  std::size_t marks_ = 0;
};

}  // namespace

Result<Drawing> canvas_picture(const CanvasContent& content, const CardFiles& files) {
  return CanvasPainter(files).paint(content);
}

}  // namespace vc::drawing
