#include "notes/references/link_reference.h"

#include "base/text/strings.h"
#include "notes/links/link_encoding.h"
#include "notes/parse/link_syntax.h"

namespace vc::notes {
namespace {

template <LinkSyntax syntax>
std::optional<std::string> spell_destination(std::string_view path) {
  return encode_link_path(syntax, path);
}

template <LinkSyntax syntax>
std::optional<std::string> spell_fragment(std::string_view subpath) {
  return encode_link_subpath(syntax, subpath);
}

}  // namespace

Reference link_reference(std::string_view text, const Link& link) {
  Reference reference{.name = link_path(text, link),
                      .range = link.path,
                      .spell = spell_in_wikilink,
                      .subpath = link_subpath(text, link),
                      .subpath_range = link.subpath,
                      .is_link = true,
                      .embed = link.embed,
                      .text = std::string(link.range.of(text)),
                      .text_range = link.range};
  if (link.form == LinkForm::markdown_angled) {
    reference.spell = spell_destination<LinkSyntax::markdown_angled>;
    reference.spell_subpath = spell_fragment<LinkSyntax::markdown_angled>;
  } else if (link.form != LinkForm::wikilink) {
    reference.spell = spell_destination<LinkSyntax::markdown>;
    reference.spell_subpath = spell_fragment<LinkSyntax::markdown>;
  }
  return reference;
}

Reference wikilink_reference(std::string_view text, Range brackets) {
  Reference reference = link_reference(text, link_syntax::split_wikilink(text, brackets));
  reference.is_link = false;
  return reference;
}

std::optional<std::string> spell_in_wikilink(std::string_view path) {
  if (!can_write_path(LinkSyntax::wikilink, path)) return std::nullopt;
  return std::string(path);
}

}  // namespace vc::notes
