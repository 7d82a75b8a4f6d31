#include <fmt/format.h>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "drawing/mermaid/kinds/kinds.h"
#include "drawing/mermaid/shapes.h"

namespace vc::drawing::mermaid {
namespace {

constexpr std::size_t kLongestTopicId = 60;

struct Topic {
  std::string_view id;
  std::string_view written;
  const BracketShape* shape = nullptr;
};

// The line, or the lines if a label in quotes or brackets goes on.
Result<std::string_view> take_topic_source(Cursor& cursor) {
  const Cursor start = cursor;
  const std::string_view before = cursor.take_line("\"");
  if (cursor.sees("\"") && !before.empty() && contains("([{)", before.substr(before.size() - 1))) {
    VC_CHECK(cursor.take_enclosed("\"", "\""));
  } else if (const std::size_t open = before.find_first_of("([{");
             open != std::string_view::npos && !cursor.sees("\"") &&
             before.find_first_of(")]}") == std::string_view::npos) {
    const std::size_t close = cursor.rest().find_first_of("([{)]}");
    if (close != std::string_view::npos && contains(")]}", cursor.rest().substr(close, 1)))
      cursor.take(close);
  }
  cursor.take_line();
  return trim(start.rest().substr(0, start.rest().size() - cursor.rest().size()));
}

// `id[Text]`. Anything else, such as "Costs (net)", is all text.
Topic split_topic(std::string_view source) {
  const std::size_t start = std::min(source.find_first_of("([{)"), source.size());
  const std::string_view shaped = source.substr(start);
  const std::string_view id = source.substr(0, start);
  if (shaped.starts_with("[[") || (id.ends_with(' ') && contains(trim(id), " ")))
    return {{}, source};
  for (const BracketShape& shape : kTopicShapes) {
    const std::size_t brackets = shape.open.size() + shape.close.size();
    if (shaped.size() >= brackets && shaped.starts_with(shape.open) &&
        shaped.ends_with(shape.close) && (shape.open != "(" || !contains(id, " "))) {
      return {trim(id), shaped.substr(shape.open.size(), shaped.size() - brackets), &shape};
    }
  }
  return {{}, source};
}

// Mermaid takes any bracket for the start of a shape, which must end the line.
void check_topic(const Cursor& start, std::string_view source, DiagramBuilder& builder) {
  const std::size_t open = source.find_first_of("([{)}");
  if (open == std::string_view::npos) return;
  const std::string_view shaped = source.substr(open);
  const auto* shape = std::ranges::find_if(
      kTopicShapes, [&](const BracketShape& one) { return shaped.starts_with(one.open); });
  if (shape != std::end(kTopicShapes)) {
    const std::string_view label = shaped.substr(shape->open.size());
    const std::size_t end =
        label.starts_with('"') ? label.find('"', 1) + 1 : label.find_first_of(")](}");
    const auto closes = [&](const BracketShape& one) { return label.substr(end) == one.close; };
    if (end > 0 && end < label.size() && std::ranges::any_of(kTopicShapes, closes)) return;
  }
  builder.tolerate(start.at(shaped), R"(brackets within a topic (write id["Text"]))");
}

Result<std::string> read_topic(Cursor& cursor, DiagramBuilder& builder) {
  const Cursor start = cursor;
  VC_TRY(std::string_view source, take_topic_source(cursor));
  if (const std::size_t extra = std::min(source.rfind(":::"), source.rfind("::icon("));
      extra != std::string_view::npos && !contains(source.substr(extra), "\"")) {
    builder.warn(start, "Icons and classes in a mind map are dropped.");
    source = trim(source.substr(0, extra));
    if (source.empty()) return "";
  }
  check_topic(start, source, builder);
  const Topic topic = split_topic(source);
  // Only within a shape's brackets are quotes no part of the text.
  const std::string label =
      builder.label(start, topic.shape != nullptr ? std::string(topic.written)
                                                  : replace_all(topic.written, "\"", "#quot;"));
  std::string name(topic.id);
  if (name.empty()) name = trim(first_characters(replace_all(label, "\n", " "), kLongestTopicId));
  VC_TRY(Node* const node, builder.mention(builder.unused_id(name.empty() ? "topic" : name)));
  node->label = label;
  if (topic.shape != nullptr) {
    node->shape = topic.shape->shape;
    if (!topic.shape->approximated.empty())
      builder.warn(start, "Clouds and bangs are drawn as ellipses.");
  }
  return node->id;
}

}  // namespace

Result<void> read_mindmap(Cursor cursor, DiagramBuilder& builder) {
  builder.set_notation(Notation::mindmap);
  struct Ancestor {
    std::size_t indentation;
    std::string id;
  };
  builder.layout() = {.type = LayoutType::mindmap, .direction = LayoutDirection::right};
  std::vector<Ancestor> ancestors;
  for (cursor.skip_blank(); !cursor.at_end(); cursor.skip_blank()) {
    const Cursor start = cursor;
    VC_TRY(std::string id, read_topic(cursor, builder));
    if (id.empty()) continue;
    const std::size_t indentation = start.indentation();
    while (!ancestors.empty() && ancestors.back().indentation >= indentation) {
      if (ancestors.size() == 1) {
        return start.error(fmt::format("A mind map has one root, but {} is a second.", quote(id)),
                           "Indent it further than the first topic.");
      }
      ancestors.pop_back();
    }
    if (!ancestors.empty()) {
      VC_CHECK(builder.connect(start, {.from = ancestors.back().id, .to = id, .heads = kNoHeads}));
    }
    ancestors.push_back({indentation, std::move(id)});
  }
  return {};
}

}  // namespace vc::drawing::mermaid
