#include "notes/links/new_link.h"

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "notes/links/link_encoding.h"
#include "notes/links/resolver.h"
#include "vault/settings.h"

namespace vc::notes {
namespace {

std::string new_link_path(const FileNames& names, vault::LinkFormat format, const NewLink& link) {
  if (format == vault::LinkFormat::absolute) return std::string(link.target);
  if (format == vault::LinkFormat::shortest) return shortest_unambiguous_path(names, link.target);
  // Obsidian leaves out the "./", which is safe unless a namesake would then win.
  std::string relative = relative_link_path(link.source, link.target);
  if (!relative.starts_with("./")) return relative;
  const auto plain = resolve_link(names, link.source, relative.substr(2));
  return plain && plain->path == link.target ? relative.substr(2) : relative;
}

std::string new_wikilink(std::string_view path, const NewLink& link) {
  std::string text = "[[" + std::string(path);
  if (!link.subpath.empty()) text += "#" + std::string(link.subpath);
  if (!link.display.empty()) {
    std::string display = join(split_words(link.display), " ");
    for (char& byte : display) {
      if (byte == '[' || byte == ']') byte = byte == '[' ? '(' : ')';
    }
    text += "|" + display;
  }
  return text + "]]";
}

std::string new_markdown_link(std::string_view path, const NewLink& link) {
  std::string label = join(split_words(link.display), " ");
  if (label.empty() && !link.embed) label = base_name(link.target);
  for (const std::string_view special : {"\\", "[", "]"}) {
    label = replace_all(label, special, "\\" + std::string(special));
  }
  std::string text = "[" + label + "](" + encode_link_path(Address::markdown, path);
  if (!link.subpath.empty()) text += "#" + encode_link_subpath(Address::markdown, link.subpath);
  return text + ")";
}

}  // namespace

std::string new_link_text(const FileNames& names, const vault::AppSettings& settings,
                          const NewLink& link) {
  ChangedFileNames with_target(names);
  with_target.add(link.target);
  const std::string path = new_link_path(with_target, settings.new_link_format, link);
  const std::string short_path = without_note_extension(with_target, link.source, path);
  const bool as_wikilink = (link.always_wikilink || !settings.use_markdown_links) &&
                           spell_in_wikilink(short_path).has_value();
  return (link.embed ? "!" : "") +
         (as_wikilink ? new_wikilink(short_path, link) : new_markdown_link(path, link));
}

}  // namespace vc::notes
