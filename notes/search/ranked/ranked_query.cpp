#include "notes/search/ranked/ranked_query.h"

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/words/words.h"

namespace vc::notes {
namespace {

struct RankedClause {
  bool unwanted = false;
  bool quoted = false;
  std::string_view filter;  // "path:", "ext:" or nothing
  std::string_view text;
};

RankedClause take_ranked_clause(std::string_view& rest) {
  RankedClause clause;
  clause.unwanted = rest.starts_with('-');
  if (clause.unwanted) rest.remove_prefix(1);
  for (const std::string_view filter : {"path:", "ext:"}) {
    if (rest.starts_with(filter)) clause.filter = filter;
  }
  rest.remove_prefix(clause.filter.size());
  clause.quoted = rest.starts_with('"');
  if (clause.quoted) rest.remove_prefix(1);
  clause.text = rest.substr(0, rest.find_first_of(clause.quoted ? "\"" : " \t\r\n\f\v"));
  rest = trim_start(rest.substr(std::min(clause.text.size() + 1, rest.size())));
  return clause;
}

void add_ranked_filter(RankedQuery& query, Query test, bool unwanted) {
  if (unwanted) {
    query.filter.children.push_back({.kind = QueryKind::negation, .children = {std::move(test)}});
  } else {
    query.filter.children.push_back(std::move(test));
  }
}

void add_extension_clause(RankedQuery& query, const RankedClause& clause) {
  for (std::string_view name : split(clause.text, ",")) {
    if (name.starts_with('.')) name.remove_prefix(1);
    if (name.empty()) continue;
    const std::string suffix = "." + std::string(name);
    if (!clause.unwanted) {
      query.extensions.push_back(suffix);
    } else if (auto ending = Regex::compile(Regex::escape(suffix) + "$", {.ignore_case = true})) {
      add_ranked_filter(
          query, {.kind = QueryKind::regex, .target = QueryTarget::path, .regex = *ending}, true);
    }
  }
}

void add_ranked_term(RankedQuery& query, RankedTerm term) {
  if (std::ranges::find(query.terms, term) == query.terms.end()) {
    query.terms.push_back(std::move(term));
  }
}

void add_text_clause(RankedQuery& query, const RankedClause& clause) {
  const FoldedText text(clause.text);
  const Terms terms(text);
  const bool has_terms = !terms.words().empty() || !terms.pairs().empty();
  if (clause.unwanted && terms.words().size() == 1 && terms.pairs().empty() &&
      terms.words().front().of(text) == text.text()) {
    query.unwanted.emplace_back(text.text());
    return;
  }
  // Stray punctuation, as in "this & that", is not looked for.
  if (!has_terms && !clause.quoted && is_ascii(clause.text)) return;
  const bool ends_in_symbol = clause.text.ends_with('+') || clause.text.ends_with('#');  // C++, C#
  if (clause.unwanted || clause.quoted || !has_terms || ends_in_symbol) {
    add_ranked_filter(query, substring_query(clause.text), clause.unwanted);
  }
  if (clause.unwanted) return;

  for (const Term word : terms.words()) {
    add_ranked_term(query, {std::string(word.of(text)), Field::word, clause.quoted});
  }
  std::optional<Term> run;
  for (const Term pair : terms.pairs()) {
    if (run && run->end == pair.end) {
      // A run has ended. That a file has all its pairs does not prove that they stand together.
      add_ranked_filter(query, substring_query(run->of(text)), false);
      continue;
    }
    run = Term{run && pair.begin < run->end ? run->begin : pair.begin, pair.end};
    add_ranked_term(query, {std::string(pair.of(text)), Field::pair, true});
  }
}

}  // namespace

RankedQuery parse_ranked_query(std::string_view source) {
  // Phones and word processors curl their quotes.
  const std::string folded =
      replace_all(replace_all(fold_for_search(source), "\u201C", "\""), "\u201D", "\"");
  RankedQuery query;
  for (std::string_view rest = trim(folded); !rest.empty();) {
    const RankedClause clause = take_ranked_clause(rest);
    if (clause.text.empty()) continue;
    if (clause.filter == "path:") {
      add_ranked_filter(query, substring_query(clause.text, QueryTarget::path), clause.unwanted);
    } else if (clause.filter == "ext:") {
      add_extension_clause(query, clause);
    } else {
      add_text_clause(query, clause);
    }
  }
  const bool asks_nothing = query.terms.empty() && query.unwanted.empty() &&
                            query.extensions.empty() && query.filter.children.empty();
  if (asks_nothing) add_ranked_filter(query, substring_query(trim(folded)), false);
  return query;
}

}  // namespace vc::notes
