// Canvases and plain Excalidraw files: JSON with lists of flat items.

#include "base/json_tree.h"
#include "notes/formats/format_readers.h"
#include "notes/parse/note.h"
#include "notes/references/in_json.h"
#include "notes/references/link_reference.h"
#include "notes/yaml/properties.h"

namespace vc::notes {
namespace {

constexpr std::size_t kItemMemberDepth = 3;  // in the root, a list and an item

void add_paragraph(std::string& text, const JsonString& shown) {
  if (!shown.text().empty()) text.append(text.empty() ? "" : "\n\n").append(shown.text());
}

void add_canvas_file(References& references, const JsonNode& path, const JsonNode& subpath) {
  Reference link = json_path_reference(Named::file, path, subpath);
  if (link.name.empty()) return;
  link.is_link = link.embed = link.is_literal = true;
  link.text = link.name + subpath.string().text();
  references.push_back(std::move(link));
}

// A card's tags are no note's own, so a rename can reach them only as references.
References card_references(std::string_view markdown, const Reading& reading) {
  const Note card = Note::scan(markdown);
  const Properties none;
  References references = references_in(card, &none, reading);
  for (const Tag& tag : card.inline_tags()) {
    references.push_back({.named = Named::tag,
                          .name = std::string(tag.name),
                          .range = {tag.range.begin + 1, tag.range.end}});
  }
  return references;
}

}  // namespace

void keep_canvas_text(std::string& json) {
  const JsonNode canvas = JsonNode::read(json, kItemMemberDepth);
  std::string text;
  for (const std::string_view list : {"nodes", "edges"}) {
    for (const JsonNode& item : canvas[list].children()) {
      add_paragraph(text, item["text"].string());
      add_paragraph(text, item["label"].string());
    }
  }
  json = std::move(text);
}

void keep_scene_text(std::string& json) {
  const JsonNode scene = JsonNode::read(json, kItemMemberDepth);
  std::string text;
  for (const JsonNode& element : scene["elements"].children()) {
    if (element["isDeleted"].is_true()) continue;
    const JsonString unwrapped = element["originalText"].string();
    add_paragraph(text, unwrapped.text().empty() ? element["text"].string() : unwrapped);
    add_paragraph(text, element["name"].string());
  }
  json = std::move(text);
}

References canvas_references(std::string_view json, const Reading& reading) {
  const JsonNode canvas = JsonNode::read(json, kItemMemberDepth);
  References references;
  for (const JsonNode& node : canvas["nodes"].children()) {
    const std::string type = node["type"].string().text();
    if (type == "file") add_canvas_file(references, node["file"], node["subpath"]);
    if (type == "group") add_canvas_file(references, node["background"], {});
    if (type == "text") {
      const JsonString markdown = node["text"].string();
      add_in_json(references, card_references(markdown.text(), reading), markdown);
    }
  }
  return references;
}

References scene_references(std::string_view json, const Reading& reading) {
  const JsonNode scene = JsonNode::read(json, kItemMemberDepth);
  References references;
  for (const JsonNode& element : scene["elements"].children()) {
    const JsonString value = element["link"].string();
    if (value.text().empty() || element["isDeleted"].is_true()) continue;
    References inner;
    for (const Link& link : scan_inline_links(value.text())) {
      inner.push_back(link_reference(value.text(), link));
    }
    add_app_url(inner, value.text(), {0, value.text().size()}, reading);
    add_in_json(references, std::move(inner), value);
  }
  return references;
}

}  // namespace vc::notes
