#include "notes/links/file_links.h"

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "notes/links/json_items.h"
#include "notes/links/link_encoding.h"
#include "notes/parse/note.h"
#include "notes/yaml/properties.h"

namespace vc::notes {
namespace {

LinkSyntax syntax_of(LinkForm form) {
  if (form == LinkForm::wikilink) return LinkSyntax::wikilink;
  const bool angled = form == LinkForm::markdown_angled || form == LinkForm::definition_angled;
  return angled ? LinkSyntax::markdown_angled : LinkSyntax::markdown;
}

FileLink file_link(std::string_view text, const Link& link) {
  return {.syntax = syntax_of(link.form),
          .embed = link.embed,
          .path = link_path(text, link),
          .subpath = link_subpath(text, link),
          .text = std::string(link.range.of(text)),
          .range = link.range,
          .path_range = link.path,
          .subpath_range = link.subpath};
}

LinkContainer container_of(YamlStyle style) {
  if (style == YamlStyle::single_quoted) return LinkContainer::yaml_single_quoted;
  return style == YamlStyle::double_quoted ? LinkContainer::yaml_double_quoted
                                           : LinkContainer::none;
}

void add_property_links(const Note& note, const Properties& properties,
                        std::vector<FileLink>& links) {
  const std::vector<YamlNode>& members = properties.root().children;
  std::size_t key = 0;
  for (PropertyLink& found : properties.links(note.text())) {
    // An alias repeats a value that stands earlier, and those bytes must be rewritten once.
    if (!links.empty() && found.link.range.begin < links.back().range.end) continue;
    while (key + 2 < members.size() && members[key + 2].range.begin < found.link.range.begin) {
      key += 2;
    }
    links.push_back({.syntax = syntax_of(found.link.form),
                     .container = container_of(found.scalar->style),
                     .embed = found.link.embed,
                     .path = std::move(found.path),
                     .subpath = std::move(found.subpath),
                     .text = std::string(trim(found.scalar->text)),
                     .property = members[key].text,
                     .range = found.link.range,
                     .path_range = found.link.path,
                     .subpath_range = found.link.subpath});
  }
}

void add_links_in_json_string(const JsonString& value, std::span<const Link> found,
                              std::vector<FileLink>& links) {
  for (const Link& each : found) {
    FileLink& link = links.emplace_back(file_link(value.text(), each));
    link.container = LinkContainer::json;
    link.range = value.source(link.range);
    link.path_range = value.source(link.path_range);
    link.subpath_range = value.source(link.subpath_range);
  }
}

void add_canvas_path(const JsonString& path, const JsonString& subpath,
                     std::vector<FileLink>& links) {
  if (path.text().empty()) return;
  const Range range = path.source({0, path.text().size()});
  FileLink link{.syntax = LinkSyntax::vault_path,
                .container = LinkContainer::json,
                .embed = true,
                .path = path.text(),
                .text = path.text(),
                .range = range,
                .path_range = range,
                .subpath_range = {range.end, range.end}};
  if (subpath.text().starts_with('#')) {
    link.subpath = subpath.text().substr(1);
    link.subpath_range = subpath.source({1, subpath.text().size()});
    link.text += subpath.text();
  }
  links.push_back(std::move(link));
}

std::vector<FileLink> links_in_canvas(std::string_view json) {
  std::vector<FileLink> links;
  for_each_json_item(json, "nodes", [&](const JsonItem& node) {
    const std::string type = node.string("type").text();
    if (type == "file") add_canvas_path(node.string("file"), node.string("subpath"), links);
    if (type == "group") add_canvas_path(node.string("background"), {}, links);
    if (type == "text") {
      const JsonString markdown = node.string("text");
      add_links_in_json_string(markdown, Note::scan(markdown.text()).links(), links);
    }
  });
  return links;
}

std::vector<FileLink> links_in_plain_drawing(std::string_view json) {
  std::vector<FileLink> links;
  for_each_json_item(json, "elements", [&](const JsonItem& element) {
    if (element.is_true("isDeleted")) return;
    const JsonString value = element.string("link");
    add_links_in_json_string(value, scan_inline_links(value.text()), links);
  });
  return links;
}

}  // namespace

bool can_hold_links(std::string_view path) {
  return file_type(path) != FileType::attachment;
}

std::vector<FileLink> links_in_note(const Note& note, const Properties& properties) {
  std::vector<FileLink> links;
  links.reserve(note.links().size() + 2);
  add_property_links(note, properties, links);
  for (const Link& link : note.links()) links.push_back(file_link(note.text(), link));
  return links;
}

std::vector<FileLink> links_in_file(std::string_view path, std::string_view bytes) {
  const FileType type = file_type(path);
  if (type == FileType::canvas) return links_in_canvas(bytes);
  if (type == FileType::plain_drawing) return links_in_plain_drawing(bytes);
  if (type == FileType::attachment) return {};
  const Note note = Note::scan(bytes);
  return links_in_note(note, Properties::read_or_empty(note));
}

std::optional<Resolution> resolve_link(const FileNames& names, std::string_view source,
                                       const FileLink& link) {
  if (link.syntax == LinkSyntax::vault_path) return resolve_link(names, source, "/" + link.path);
  return resolve_link(names, source, link.path);
}

bool can_write_path(LinkSyntax syntax, std::string_view path) {
  if (syntax != LinkSyntax::wikilink) return true;
  return path.find_first_of("#|\r\n") == std::string_view::npos && !contains(path, "[[") &&
         !contains(path, "]]") && trim(path) == path && !path.starts_with('[') &&
         !path.ends_with(']') && !path.ends_with('\\');
}

Splice replace_link_path(const FileLink& link, std::string_view path) {
  return {link.path_range, escape_in(link.container, encode_link_path(link.syntax, path))};
}

Splice replace_link_subpath(const FileLink& link, std::string_view subpath) {
  return {link.subpath_range, escape_in(link.container, encode_link_subpath(link.syntax, subpath))};
}

}  // namespace vc::notes
