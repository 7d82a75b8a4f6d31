// Markdown notes: their links, and the queries, scripts and settings that they hold.

#include <array>
#include <utility>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/formats/format_readers.h"
#include "notes/parse/code_body.h"
#include "notes/parse/note.h"
#include "notes/references/in_json.h"
#include "notes/references/link_reference.h"
#include "notes/yaml/properties.h"

namespace vc::notes {
namespace {

constexpr std::array<std::pair<std::string_view, QueryReader Reading::*>, 4> kQueryBlocks{{
    {"base", &Reading::base},
    {"dataview", &Reading::dataview},
    {"tasks", &Reading::tasks},
    {"query", &Reading::search},
}};

class CodeBlockLayer final : public Layer {
 public:
  explicit CodeBlockLayer(CodeBody body) : body_(std::move(body)) {}

  const std::string& text() const { return body_.text(); }
  Range source(Range inner) const override { return body_.source(inner); }

 private:
  CodeBody body_;
};

QueryReader reader_of_block(const Note& note, const CodeBlock& block, const Reading& reading) {
  if (note.kanban() && block.range.begin > note.kanban()->settings) {
    return [](std::string_view json) { return references_in_json(json, kanban_settings_places()); };
  }
  const std::string_view language = code_language(note, block);
  for (const auto& [name, reader] : kQueryBlocks) {
    if (language == name) return reading.*reader;
  }
  return nullptr;
}

void add_code_blocks(References& references, const Note& note, const Reading& reading) {
  for (const CodeBlock& block : note.code_blocks()) {
    if (!block.fenced) continue;
    if (const QueryReader read = reader_of_block(note, block, reading)) {
      const auto layer = std::make_shared<CodeBlockLayer>(CodeBody(note, block));
      add_within(references, read(layer->text()), layer);
    } else if (code_language(note, block) == "dataviewjs") {
      add_uncertain_lines(references, note.text(), block.content);
    }
  }
}

void add_inline_queries(References& references, const Note& note, const Reading& reading) {
  for (const CodeSpan& span : note.code_spans()) {
    const std::string_view code = trim_start(note.text(span.content));
    if (code.starts_with("$=")) {
      add_uncertain_lines(references, note.text(), span.content);
    } else if (code.starts_with('=') && !code.starts_with("==") && code.size() > 1) {
      add_at(references, reading.inline_dataview(code.substr(1)),
             span.content.end - code.size() + 1);
    }
  }
}

// Templater runs its commands wherever they stand, before the text is read as Markdown.
void add_templater_commands(References& references, std::string_view text) {
  for (std::size_t open = text.find("<%"); open != std::string_view::npos;) {
    const std::size_t close = text.find("%>", open + 2);
    if (close == std::string_view::npos) return;
    add_uncertain_lines(references, text, {open + 2, close});
    open = text.find("<%", close);
  }
}

}  // namespace

void keep_note_text(std::string& markdown) {
  // Spares the scan of nearly every note.
  const auto frontmatter = find_frontmatter(markdown);
  if (!frontmatter || !contains(frontmatter->yaml.of(markdown), "excalidraw-plugin")) return;
  const std::optional<DrawingMap> drawing = Note::scan(markdown).drawing();
  if (!drawing || !drawing->scene_block) return;
  const Range scene = *drawing->scene_block;
  if (markdown.find_first_not_of("% \t\r\n", scene.end) == std::string::npos) {
    markdown.resize(scene.begin);
  } else {
    markdown.replace(scene.begin, scene.size(), count_utf16_units(scene.of(markdown)), '\n');
  }
}

References references_in(const Note& note, const Properties* properties, const Reading& reading) {
  References references;
  references.reserve(note.links().size() + 2);
  add_property_references(references, note, properties, reading);
  for (const Link& link : note.links()) references.push_back(link_reference(note.text(), link));
  for (const Range url : note.app_urls()) add_app_url(references, note.text(), url, reading);
  add_code_blocks(references, note, reading);
  add_inline_queries(references, note, reading);
  add_templater_commands(references, note.text({0, note.prose_end()}));
  return references;
}

References note_references(std::string_view markdown, const Reading& reading) {
  const Note note = Note::scan(markdown);
  const Result<Properties> properties = Properties::read(note);
  return references_in(note, properties ? &*properties : nullptr, reading);
}

}  // namespace vc::notes
