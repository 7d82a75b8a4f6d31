#include "notes/search/query/query_references.h"

#include "base/limits.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/search/query/query.h"

namespace vc::notes {
namespace {

std::optional<std::string> spell_in_phrase(std::string_view name) {
  return replace_all(replace_all(name, "\\", "\\\\"), "\"", "\\\"");
}

// Quoted if it has one of `special`, or would be read as an operator.
std::optional<std::string> spell_term(std::string_view name, std::string_view special) {
  if (name.find_first_of(special) == std::string_view::npos && !name.starts_with('-') &&
      !name.starts_with('/') && !contains(" " + std::string(name) + " ", " OR ")) {
    return std::string(name);
  }
  return '"' + *spell_in_phrase(name) + '"';
}

std::optional<std::string> spell_as_word(std::string_view name) {
  return spell_term(name, " \t\"()[]:");
}

std::optional<std::string> spell_as_key(std::string_view name) {
  return spell_term(name, "\"()[]:");
}

void add_leaf(References& references, std::string_view source, const Query& leaf, bool is_key) {
  const bool is_phrase = leaf.source.begin > 0 && source[leaf.source.begin - 1] == '"';
  const std::string_view written = leaf.source.of(source);
  Reference reference{
      .match = Match::substring,
      .name = is_phrase ? replace_all(replace_all(written, "\\\"", "\""), "\\\\", "\\")
                        : std::string(written),
      .range = leaf.source,
      .spell = is_phrase ? spell_in_phrase : (is_key ? spell_as_key : spell_as_word),
      .fold = leaf.match_case ? nullptr : fold_case};
  if (is_key) {
    reference.named = Named::property;
    reference.match = Match::whole;
  } else if (leaf.target == QueryTarget::path || leaf.target == QueryTarget::name) {
    reference.named = leaf.target == QueryTarget::path ? Named::folder_or_file : Named::file_name;
  } else if (leaf.target == QueryTarget::tag || written.starts_with('#')) {
    reference.named = Named::tag;
    reference.match = leaf.target == QueryTarget::tag ? Match::whole : Match::substring;
    if (written.starts_with('#')) ++reference.range.begin;
    if (written.size() > 1 && written.ends_with('/')) --reference.range.end;
    reference.name = reference.range.of(source);
  } else if (contains(written, "[[")) {
    reference.named = Named::anything;
    reference.match = Match::uncertain;
  } else {
    return;
  }
  if (leaf.kind == QueryKind::regex) reference.match = Match::uncertain;
  references.push_back(std::move(reference));
}

void add_query(References& references, std::string_view source, const Query& query, bool is_key) {
  if (!query.source.empty()) add_leaf(references, source, query, is_key);
  for (const Query& child : query.children) {
    const bool opens_key = query.kind == QueryKind::property && &child == &query.children.front();
    add_query(references, source, child, is_key || opens_key);
  }
}

}  // namespace

References search_references(std::string_view source) {
  References references;
  if (source.size() <= limits::kQueryBytes) {
    if (const Result<Query> query = parse_query(source)) {
      add_query(references, source, *query, false);
      return references;
    }
  }
  add_uncertain_lines(references, source, {0, source.size()});
  return references;
}

}  // namespace vc::notes
