#include "notes/search/query/estimate.h"

#include <algorithm>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/index/words/words.h"
#include "notes/search/query/matcher.h"

namespace vc::notes {
namespace {

constexpr Estimate kUnknown{Verdict::maybe, true, Estimate::kUnbounded};

Estimate with_matches_of_both(Verdict verdict, Estimate a, Estimate b) {
  if (verdict == Verdict::no) return {};
  return {verdict, a.in_name || b.in_name,
          a.matches + std::min(b.matches, Estimate::kUnbounded - a.matches)};
}

Estimate both_hold(Estimate a, Estimate b) {
  return with_matches_of_both(std::min(a.verdict, b.verdict), a, b);
}

Estimate either_holds(Estimate a, Estimate b) {
  return with_matches_of_both(std::max(a.verdict, b.verdict), a, b);
}

// For two parts of one substring, which occurs no more often than either.
Estimate both_parts_occur(Estimate a, Estimate b) {
  return {std::min(a.verdict, b.verdict), a.in_name && b.in_name, std::min(a.matches, b.matches)};
}

template <typename Combine>
Estimates combined(const Estimates& a, const Estimates& b, Combine combine) {
  Estimates result{.of_the_rest = combine(a.of_the_rest, b.of_the_rest)};
  auto in_a = a.listed.begin();
  auto in_b = b.listed.begin();
  while (in_a != a.listed.end() || in_b != b.listed.end()) {
    const FileId next_a = in_a != a.listed.end() ? in_a->first : ~FileId{0};
    const FileId next_b = in_b != b.listed.end() ? in_b->first : ~FileId{0};
    const Estimate estimate = combine(next_a <= next_b ? in_a++->second : a.of_the_rest,
                                      next_b <= next_a ? in_b++->second : b.of_the_rest);
    if (estimate != result.of_the_rest) {
      result.listed.emplace_back(std::min(next_a, next_b), estimate);
    }
  }
  return result;
}

template <typename Change>
Estimates with_each(Estimates estimates, Change change) {
  for (auto& entry : estimates.listed) change(entry.second);
  change(estimates.of_the_rest);
  return estimates;
}

void make_uncertain(Estimate& estimate) {
  estimate.verdict = std::min(estimate.verdict, Verdict::maybe);
}

// The files with a term that holds `part`, and how often.
Estimates estimate_term_part(const Snapshot& snapshot, Field field, std::string_view part,
                             Anchors anchors) {
  Estimates estimates;
  std::vector<Usage> totals;
  const auto list = [&](FileId file, Usage usage) {
    if (usage.count() == 0) return;
    estimates.listed.emplace_back(file,
                                  Estimate{Verdict::yes, usage.is(Usage::in_name), usage.count()});
  };
  for (const SnapshotPart& each : snapshot.parts()) {
    const std::vector<TermId> terms = each.segment->postings(field).terms.holding(part, anchors);
    if (terms.size() == 1) {
      each.for_each(field, terms.front(),
                    [&](FileId file, Usage usage) { list(each.first_id + file, usage); });
    } else if (!terms.empty()) {
      totals.assign(each.segment->files().size(), {});
      for (const TermId term : terms) {
        each.for_each(field, term,
                      [&](FileId file, Usage usage) { totals[file] = totals[file] + usage; });
      }
      for (FileId file = 0; file < totals.size(); ++file) list(each.first_id + file, totals[file]);
    }
  }
  return estimates;
}

class QueryEstimator {
 public:
  QueryEstimator(const Search& search, const RegexBudget& budget)
      : search_(search), snapshot_(search.index.snapshot()), matcher_(search.files, budget) {}

  // `in_unit`: the query need hold in only one line or block, not in the file as a whole.
  Result<Estimates> estimate(const Query& query, bool in_unit) {
    VC_CHECK(search_.progress.check());
    switch (query.kind) {
      case QueryKind::all:
      case QueryKind::any:
        return of_group(query, in_unit);
      case QueryKind::negation:
        return of_negation(query, in_unit);
      case QueryKind::within:
        return of_unit(query);
      case QueryKind::property:
        return of_property(query);
      default:
        return of_leaf(query);
    }
  }

 private:
  Result<Estimates> of_group(const Query& query, bool in_unit) {
    if (query.children.empty()) return Estimates{.of_the_rest = {Verdict::yes}};
    VC_TRY(Estimates so_far, estimate(query.children.front(), in_unit));
    for (const Query& child : std::span(query.children).subspan(1)) {
      VC_TRY(const Estimates next, estimate(child, in_unit));
      so_far = combined(so_far, next, query.kind == QueryKind::all ? both_hold : either_holds);
    }
    return so_far;
  }

  Result<Estimates> of_negation(const Query& query, bool in_unit) {
    if (in_unit) return Estimates{.of_the_rest = kUnknown};
    VC_TRY(Estimates negated, estimate(query.children.front(), false));
    return with_each(std::move(negated), [](Estimate& estimate) {
      if (estimate.verdict == Verdict::maybe) {
        estimate = {Verdict::maybe};
      } else {
        estimate = {estimate.verdict == Verdict::no ? Verdict::yes : Verdict::no};
      }
    });
  }

  Result<Estimates> of_unit(const Query& query) {
    VC_TRY(Estimates inside, estimate(query.children.front(), true));
    if (query.unit >= QueryUnit::task) {
      Estimates with_tasks;
      snapshot_.for_each_file([&](FileId id, const IndexedFile& file) {
        const bool has_some = (query.unit != QueryUnit::done_task && file.open_tasks > 0) ||
                              (query.unit != QueryUnit::open_task && file.done_tasks > 0);
        if (has_some) with_tasks.listed.emplace_back(id, kUnknown);
      });
      inside = combined(inside, with_tasks, both_hold);
    }
    return with_each(std::move(inside), [](Estimate& estimate) {
      if (estimate.verdict != Verdict::no) estimate = kUnknown;
    });
  }

  Result<Estimates> of_property(const Query& query) {
    const Query& key_test = query.children.front();
    std::vector<bool> has_key(snapshot_.id_limit());
    for (const SnapshotPart& part : snapshot_.parts()) {
      const Dictionary& keys = part.segment->postings(Field::property).terms;
      for (TermId key = 0; key < keys.size(); ++key) {
        // The index has the keys in one case only, so it rules out files only for a plain key.
        if (key_test.kind == QueryKind::text && !key_test.match_case &&
            fold_for_search(keys.term(key)) != key_test.text) {
          continue;
        }
        part.for_each(Field::property, key,
                      [&](FileId file, Usage) { has_key[part.first_id + file] = true; });
      }
    }
    return decided_unread(query, has_key);
  }

  Result<Estimates> of_leaf(const Query& leaf) {
    if (leaf.target == QueryTarget::name || leaf.target == QueryTarget::path) {
      std::vector<bool> visible(snapshot_.id_limit());
      snapshot_.for_each_file(
          [&](FileId id, const IndexedFile& file) { visible[id] = !file.hidden; });
      return decided_unread(leaf, visible);
    }
    if (leaf.kind == QueryKind::regex) return Estimates{.of_the_rest = kUnknown};
    Estimates estimates =
        leaf.target == QueryTarget::tag
            ? of_tag(fold_case(leaf.text))
            : estimate_substring(snapshot_,
                                 leaf.match_case ? fold_for_search(leaf.text) : leaf.text);
    return with_each(std::move(estimates), [&](Estimate& estimate) {
      const bool perhaps_only_in_name = leaf.target == QueryTarget::content && estimate.in_name;
      if (leaf.match_case || perhaps_only_in_name) make_uncertain(estimate);
    });
  }

  Estimates of_tag(std::string_view tag) const {
    if (tag.empty() || split(tag, "/").size() >= kDeepestIndexedTag) {
      return {.of_the_rest = kUnknown};
    }
    Estimates estimates;
    snapshot_.for_each(Field::tag, tag, [&](FileId id, const IndexedFile&, Usage usage) {
      estimates.listed.emplace_back(id, Estimate{Verdict::yes, false, usage.count()});
    });
    return estimates;
  }

  Result<Estimates> decided_unread(const Query& query, const std::vector<bool>& candidates) {
    Estimates estimates;
    for (FileId id = 0; id < candidates.size(); ++id) {
      if (!candidates[id]) continue;
      VC_TRY(const bool holds, matcher_.match_unread(query, snapshot_.file(id)));
      if (!holds) continue;
      const auto in_name = static_cast<std::uint32_t>(matcher_.matches().in_name.size());
      const std::uint32_t in_text = query.kind == QueryKind::property ? 1 : 0;
      estimates.listed.emplace_back(id, Estimate{Verdict::yes, in_name > 0, in_name + in_text});
    }
    return estimates;
  }

  const Search& search_;
  const Snapshot& snapshot_;
  Matcher matcher_;
};

}  // namespace

Estimate Estimates::of(FileId file) const {
  const auto found =
      std::ranges::lower_bound(listed, file, {}, &std::pair<FileId, Estimate>::first);
  return found != listed.end() && found->first == file ? found->second : of_the_rest;
}

Estimates estimate_substring(const Snapshot& snapshot, std::string_view folded) {
  if (folded.empty()) return {.of_the_rest = {Verdict::yes}};
  const FoldedText text(folded);
  const Terms terms(text);
  const std::size_t size = text.text().size();

  Estimates so_far{.of_the_rest = kUnknown};
  const auto require = [&](Field field, Term term, Anchors anchors) {
    if (so_far.listed.empty() && so_far.of_the_rest.verdict == Verdict::no) return;
    Estimates part = estimate_term_part(snapshot, field, term.of(text), anchors);
    const bool is_all_of_it = term.range().size() == size;
    so_far = is_all_of_it ? std::move(part) : combined(so_far, part, both_parts_occur);
  };
  // Where the substring goes on past a word, the word in the file must end there too.
  for (const Term word : terms.words()) {
    require(Field::word, word, {.at_start = word.begin > 0, .at_end = word.end < size});
  }
  std::size_t covered = 0;
  for (const Term pair : terms.pairs()) {
    if (std::exchange(covered, pair.end) == pair.end) continue;  // the end of the pair before
    const bool is_whole_term = pair.end < size || count_characters(pair.of(text)) == 2;
    require(Field::pair, pair, {.at_start = true, .at_end = is_whole_term});
  }
  return so_far;
}

Result<Estimates> estimate_query(const Search& search, const Query& query,
                                 const RegexBudget& budget) {
  return QueryEstimator(search, budget).estimate(query, false);
}

}  // namespace vc::notes
