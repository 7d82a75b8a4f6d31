#include "tests/fuzz/targets.h"

#include <stdexcept>

#include "base/json.h"
#include "base/limits.h"
#include "base/text/unicode.h"
#include "drawing/canvas/canvas.h"
#include "drawing/check/validate.h"
#include "drawing/edit/charts/chart_edits.h"
#include "drawing/edit/drawing.h"
#include "drawing/format/lz_string.h"
#include "drawing/mermaid/mermaid.h"
#include "drawing/model/chart.h"
#include "drawing/scene/graph_view.h"
#include "notes/edit/section.h"
#include "notes/formats/file_references.h"
#include "notes/search/query/query.h"
#include "notes/search/ranked/ranked_query.h"
#include "notes/yaml/edit.h"
#include "notes/yaml/properties.h"
#include "src/mcp/wire/message.h"
#include "tests/fuzz/query_targets.h"
#include "vault/journal/record.h"

namespace vc::testing {
namespace {

void must_hold(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

void must_lie_in(Range outer, Range inner) {
  must_hold(inner.begin <= inner.end && outer.contains(inner), "a range lies inside what holds it");
}

void fuzz_markdown(std::string_view text) {
  const notes::Note note = notes::Note::scan(text);
  const Range whole{0, text.size()};
  for (const notes::Heading& heading : note.headings()) must_lie_in(heading.range, heading.text);
  for (const notes::Block& block : note.blocks()) must_lie_in(whole, block.text);
  for (const notes::Tag& tag : note.inline_tags()) must_lie_in(whole, tag.range);
  for (const notes::Task& task : note.tasks()) must_lie_in(whole, task.text);
  for (const notes::CodeBlock& code : note.code_blocks()) must_lie_in(whole, code.content);
  for (const char* path : {"a.md", "a.canvas", "a.excalidraw"}) {
    for (const notes::Reference& link : notes::references_in(path, text, {}))
      must_lie_in(whole, link.place());
  }

  // `spliced` throws if an edit's splices overlap or lie outside the text.
  std::vector<notes::Section> sections = {{notes::SectionType::heading, "A::B"},
                                          {notes::SectionType::block, "id"}};
  if (!note.headings().empty())
    sections.push_back({notes::SectionType::heading, notes::heading_path(note, 0)});
  if (!note.blocks().empty())
    sections.push_back({notes::SectionType::block, std::string(note.text(note.blocks()[0].id))});
  for (const notes::Section& section : sections) {
    for (const auto operation : {notes::PatchOperation::append, notes::PatchOperation::prepend,
                                 notes::PatchOperation::replace}) {
      const auto edit = notes::patch_section(note, {section,
                                                    operation,
                                                    "- new",
                                                    notes::ContentType::markdown,
                                                    {.create_target_if_missing = true}});
      must_hold(!edit || spliced(text, edit->splices).find("new") != std::string::npos,
                "a patch adds its text");
    }
  }
}

void fuzz_yaml(std::string_view yaml) {
  const std::string text = "---\n" + std::string(yaml) + "\n---\nBody\n";
  const notes::Note note = notes::Note::scan(text);
  const auto properties = notes::Properties::read(note);
  if (!properties) return;
  const std::vector<std::string_view> keys = properties->keys();
  const std::string key(keys.empty() ? "new" : keys[yaml.size() % keys.size()]);
  const auto after = [&](const std::vector<Splice>& splices) {
    const std::string edited = spliced(text, splices);
    must_hold(edited.ends_with("Body\n"), "the body stays");
    const auto again = notes::Properties::read(edited);
    must_hold(again.ok(), "edited YAML still parses");
    return again->to_json();
  };
  for (const Json& value :
       {Json(to_valid_utf8(yaml.substr(0, 12))), Json::array({"a", 1}), Json{{"k", nullptr}}}) {
    const auto splices = notes::set_property(note, key, value);
    must_hold(!splices || member(after(*splices), key) == value,
              "a property reads back as it was set");
  }
  if (const auto splices = notes::delete_property(note, key)) {
    must_hold(spliced(text, *splices).ends_with("Body\n"), "the body stays");
  }
  if (const auto splices = notes::edit_property_list(note, key, {.append = {"item"}}))
    after(*splices);
  if (const auto splices = notes::rename_property(note, key, "other key")) after(*splices);
}

void fuzz_drawing(std::string_view bytes) {
  if (const auto canvas = drawing::open_canvas(bytes))
    must_hold(drawing::open_canvas(drawing::saved_canvas(*canvas)).ok(), "a canvas opens again");
  const char* const path = bytes.starts_with('{') ? "a.excalidraw" : "a.excalidraw.md";
  auto drawing = drawing::Drawing::parse(path, bytes);
  if (!drawing) return;
  const std::size_t items = drawing::GraphView(drawing->scene()).items().size();
  must_hold(items <= drawing->scene().all().size(), "every item is an element");
  if (!drawing::check_drawing(*drawing, true)) return;
  must_hold(drawing::Drawing::parse(path, drawing->save()).ok(), "a repaired drawing opens again");
}

void fuzz_lz_string(std::string_view bytes) {
  const auto unpacked = drawing::lz_decompress(bytes, limits::kMiB);
  must_hold(!unpacked || is_valid_utf8(*unpacked), "what is unpacked is UTF-8");
  const std::string text = to_valid_utf8(bytes);
  must_hold(drawing::lz_decompress(drawing::lz_compress(text), limits::kMiB).value_or("") == text,
            "packing loses nothing");
}

void fuzz_mermaid(std::string_view bytes) {
  const auto diagram = drawing::parse_mermaid(to_valid_utf8(bytes));
  must_hold(diagram || diagram.error().code != Errc::mermaid_invalid ||
                diagram.error().message.starts_with("Mermaid, line "),
            "a mistake has its line and column");
  if (!diagram || diagram->graph.nodes.empty()) return;
  const auto* sequence =
      diagram->chart ? std::get_if<drawing::Sequence>(&diagram->chart->content) : nullptr;
  if (diagram->chart) {
    drawing::Drawing drawn = drawing::Drawing::blank("a.excalidraw", false);
    const auto made =
        drawing::draw_chart(drawn, *diagram, diagram->layout, drawing::DrawingStyle::sketch, {});
    must_hold(!made || bool(drawing::parse_mermaid(
                           drawing::chart_mermaid(drawn.scene(), drawn.scene().live()))),
              "a drawn chart reads back");
    if (sequence == nullptr) return;
  }
  const auto again = drawing::parse_mermaid(
      sequence != nullptr ? drawing::to_mermaid(*sequence, diagram->graph.title)
                          : drawing::to_mermaid(diagram->graph, diagram->layout.direction));
  must_hold(again && again->graph.nodes.size() == diagram->graph.nodes.size() &&
                again->graph.edges.size() == diagram->graph.edges.size(),
            "Mermaid that we write reads back");
}

void fuzz_query(std::string_view bytes) {
  const auto query = notes::parse_query(bytes);
  must_hold(query || !query.error().hint.empty(), "a refusal names a remedy");
  for (const notes::RankedTerm& term : notes::parse_ranked_query(bytes).terms)
    must_hold(!term.text.empty(), "no term is empty");
}

void fuzz_json_rpc(std::string_view bytes) {
  mcp::Outline outline;
  outline.feed(bytes.substr(0, bytes.size() / 2));
  outline.feed(bytes.substr(bytes.size() / 2));
  for (const mcp::Message& message : {mcp::parse_message(bytes), mcp::oversized_message(outline)}) {
    const std::string reply = mcp::make_response(message.id, message.fault).text;
    must_hold(parse_json(reply) && reply.find('\n') == std::string::npos,
              "a reply is one line of JSON");
  }
}

// A checksum stops random bytes early, so they are also stored in a record, which is then damaged.
void fuzz_journal(std::string_view bytes) {
  const std::string text(bytes);
  const std::string stored = vault::encode_record(
      {.summary = {.id = vault::make_change_id(1), .label = {text}, .files = {{text}}},
       .edits = {{text, text, text + text.substr(text.size() / 2)}},
       .steps = {{.from = text, .content = text}}});
  const auto record = vault::decode_record(stored);
  must_hold(record && record->edits.at(0).before == text && vault::encode_record(*record) == stored,
            "a record reads back");
  must_hold(!vault::decode_record(stored.substr(0, text.size() % stored.size())),
            "a torn record is refused");
  if (const auto other = vault::decode_record(bytes)) {
    must_hold(vault::decode_summary(bytes).has_value() &&
                  vault::decode_record(vault::encode_record(*other)),
              "a whole record has a summary");
  }
}

}  // namespace

std::span<const FuzzTarget> fuzz_targets() {
  static constexpr FuzzTarget kTargets[] = {
      {"markdown", fuzz_markdown},   {"yaml", fuzz_yaml},       {"drawing", fuzz_drawing},
      {"lz_string", fuzz_lz_string}, {"mermaid", fuzz_mermaid}, {"query", fuzz_query},
      {"json_rpc", fuzz_json_rpc},   {"journal", fuzz_journal}, {"dataview", fuzz_dataview},
      {"bases", fuzz_bases},         {"tasks", fuzz_tasks},
  };
  return kTargets;
}

}  // namespace vc::testing
