#include "notes/references/link_reference.h"

#include "notes/parse/link_syntax.h"

namespace vc::notes {
namespace {

template <Address Form>
void spell_as_address(Reference& reference) {
  reference.spell = [](std::string_view path) {
    return std::optional(encode_link_path(Form, path));
  };
  reference.spell_subpath = [](std::string_view subpath) {
    return std::optional(encode_link_subpath(Form, subpath));
  };
}

}  // namespace

Reference link_reference(std::string_view text, const Link& link) {
  Reference reference{.name = link_path(text, link),
                      .range = link.path,
                      .spell = spell_in_wikilink,
                      .is_literal = link.form == LinkForm::html,
                      .subpath = link_subpath(text, link),
                      .subpath_range = link.subpath,
                      .is_link = true,
                      .embed = link.embed,
                      .text = std::string(link.range.of(text)),
                      .text_range = link.range};
  if (link.form == LinkForm::html) {
    spell_as_address<Address::html>(reference);
  } else if (link.form == LinkForm::markdown_angled || link.form == LinkForm::definition_angled) {
    spell_as_address<Address::angled>(reference);
  } else if (link.form != LinkForm::wikilink) {
    spell_as_address<Address::markdown>(reference);
  }
  return reference;
}

Reference wikilink_reference(std::string_view text, Range brackets) {
  Reference reference = link_reference(text, link_syntax::split_wikilink(text, brackets));
  reference.is_link = false;
  return reference;
}

}  // namespace vc::notes
