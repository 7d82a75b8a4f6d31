#include "notes/index/indexed_file.h"

#include "notes/index/scan/facts.h"

namespace vc::notes {
namespace {

std::vector<std::string_view> texts_of_facts(std::string_view facts, Fact wanted) {
  std::vector<std::string_view> texts;
  for_each_fact(facts, [&](Fact kind, std::string_view text, unsigned) {
    if (kind == wanted) texts.push_back(text);
  });
  return texts;
}

}  // namespace

std::vector<IndexedLink> IndexedFile::links() const {
  std::vector<IndexedLink> found;
  for_each_fact(facts, [&](Fact kind, std::string_view text, unsigned flags) {
    if (kind == Fact::link) {
      found.push_back({.path = text,
                       .embed = (flags & kEmbedFact) != 0,
                       .wikilink = (flags & kWikilinkFact) != 0,
                       .literal = (flags & kLiteralFact) != 0});
    }
    if (kind == Fact::link_subpath) found.back().subpath = text;
    if (kind == Fact::link_property) found.back().property = text;
    if (kind == Fact::link_display) {
      (flags == kAppPathFact ? found.back().app_path : found.back().label) = text;
    }
  });
  return found;
}

std::vector<std::string_view> IndexedFile::named_files() const {
  return texts_of_facts(facts, Fact::named_file);
}

std::vector<IndexedTag> IndexedFile::tags() const {
  std::vector<IndexedTag> found;
  for_each_fact(facts, [&](Fact kind, std::string_view text, unsigned in_frontmatter) {
    if (kind == Fact::tag) found.push_back({text, in_frontmatter != 0});
  });
  return found;
}

std::vector<std::string_view> IndexedFile::aliases() const {
  return texts_of_facts(facts, Fact::alias);
}

std::vector<IndexedProperty> IndexedFile::properties() const {
  std::vector<IndexedProperty> found;
  for_each_fact(facts, [&](Fact kind, std::string_view text, unsigned number) {
    const auto part = static_cast<ValuePart>(number);
    if (kind == Fact::property) found.push_back({.key = text, .is_null = part == ValuePart::null});
    if (kind == Fact::property_value && part < ValuePart::null) found.back().values.push_back(text);
  });
  return found;
}

std::vector<HeadingName> IndexedFile::headings() const {
  std::vector<HeadingName> found;
  for_each_fact(facts, [&](Fact kind, std::string_view text, unsigned level) {
    if (kind == Fact::heading) found.push_back({static_cast<int>(level), text});
  });
  return found;
}

std::vector<std::string_view> IndexedFile::block_ids() const {
  return texts_of_facts(facts, Fact::block_id);
}

std::string_view IndexedFile::first_line() const {
  const std::vector<std::string_view> lines = texts_of_facts(facts, Fact::first_line);
  return lines.empty() ? std::string_view() : lines.front();
}

}  // namespace vc::notes
