#include "notes/search/query/matcher.h"

#include <algorithm>
#include <compare>

#include "base/text/numbers.h"
#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "base/time.h"
#include "notes/index/scan/searchable_text.h"
#include "notes/index/words/substring.h"
#include "notes/search/query/units.h"
#include "notes/yaml/properties.h"

namespace vc::notes {
namespace {

bool is_all_whitespace(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const Utf8Char character = decode_utf8(text, at);
    if (!is_unicode_space(character.code_point)) return false;
    at += character.size;
  }
  return true;
}

void merge_neighbours(std::string_view text, std::vector<Range>& ranges) {
  std::ranges::sort(ranges, {}, &Range::begin);
  std::size_t kept = 0;
  for (const Range range : ranges) {
    Range* const last = kept == 0 ? nullptr : &ranges[kept - 1];
    if (last != nullptr &&
        (range.begin <= last->end || is_all_whitespace(Range{last->end, range.begin}.of(text)))) {
      last->end = std::max(last->end, range.end);
    } else {
      ranges[kept++] = range;
    }
  }
  ranges.resize(kept);
}

// Numbers compare with numbers, and dates with dates, as finely as the bound is given. Anything
// else compares as text.
bool meets_bound(const Query& comparison, std::string_view value) {
  std::partial_ordering order = value <=> std::string_view(comparison.text);
  if (const auto bound = parse_number<double>(comparison.text)) {
    const auto number = parse_number<double>(value);
    order = number ? *number <=> *bound : std::partial_ordering::unordered;
  } else if (starts_with_date(comparison.text)) {
    order = value.substr(0, comparison.text.size()) <=> std::string_view(comparison.text);
    if (!starts_with_date(value)) order = std::partial_ordering::unordered;
  }
  if (comparison.kind == QueryKind::less) return std::is_lt(order);
  if (comparison.kind == QueryKind::at_most) return std::is_lteq(order);
  return comparison.kind == QueryKind::greater ? std::is_gt(order) : std::is_gteq(order);
}

std::vector<std::pair<Range, std::string>> located_tags(const Note& note) {
  std::vector<std::pair<Range, std::string>> tags;
  const Properties properties = Properties::read_or_empty(note);
  const YamlNode* const list = properties.find(properties.spelling_of("tags"));
  Range rest = list != nullptr ? list->range : Range{0, note.body().begin};
  for (std::string& tag : properties.tags()) {
    // One that is spelled with escapes is shown as the rest of the list.
    const std::size_t at = note.text(rest).find(tag);
    const Range range =
        at == std::string_view::npos ? rest : Range{rest.begin + at, rest.begin + at + tag.size()};
    if (at != std::string_view::npos) rest.begin = range.end;
    tags.emplace_back(range, std::move(tag));
  }
  for (const Tag& tag : note.inline_tags()) tags.emplace_back(tag.range, tag.name);
  return tags;
}

std::optional<Range> property_range(const Note& note, std::string_view key) {
  const Properties properties = Properties::read_or_empty(note);
  const std::vector<YamlNode>& members = properties.root().children;
  for (std::size_t index = 0; index + 1 < members.size(); index += 2) {
    if (members[index].text != key) continue;
    const Range name = members[index].range;
    return Range{name.begin, std::max(name.end, members[index + 1].range.end)};
  }
  return std::nullopt;
}

}  // namespace

Result<bool> Matcher::match(const Query& query, const IndexedFile& file) {
  if (!read_searchable_text(*files_, file, text_)) return false;
  return match_text_in_hand(query, file);
}

Result<bool> Matcher::match_unread(const Query& query, const IndexedFile& file) {
  text_.clear();
  return match_text_in_hand(query, file);
}

Result<bool> Matcher::match_text_in_hand(const Query& query, const IndexedFile& file) {
  file_ = &file;
  note_.reset();
  units_.clear();
  tags_.reset();
  property_tests_.clear();
  folded_range_.reset();
  matches_.in_name.clear();
  matches_.in_text.clear();
  Result<bool> result =
      holds(query, {.range = {text_.size() - without_bom(text_).size(), text_.size()}});
  if (!result) return std::move(result).error().with("path", std::string(file.path));
  merge_neighbours(base_name(file.path), matches_.in_name);
  merge_neighbours(text_, matches_.in_text);
  return result;
}

Result<bool> Matcher::match_key(const Query& key_test, std::string_view key) {
  return holds(key_test, {.given = std::span(&key, 1)});
}

const Note& Matcher::note() {
  if (!note_) note_ = Note::scan(text_);
  return *note_;
}

Result<bool> Matcher::holds(const Query& query, const Scope& scope) {
  const std::size_t in_name = matches_.in_name.size();
  const std::size_t in_text = matches_.in_text.size();
  VC_TRY(const bool result, holds_keeping_matches(query, scope));
  if (!result) {
    matches_.in_name.resize(in_name);
    matches_.in_text.resize(in_text);
  }
  return result;
}

Result<bool> Matcher::holds_keeping_matches(const Query& query, const Scope& scope) {
  switch (query.kind) {
    case QueryKind::all:
    case QueryKind::any: {
      bool any = false;
      for (const Query& child : query.children) {
        VC_TRY(const bool result, holds(child, scope));
        if (!result && query.kind == QueryKind::all) return false;
        any = any || result;
      }
      return any || query.kind == QueryKind::all;
    }
    case QueryKind::negation: {
      VC_TRY(const bool result, holds(query.children.front(), scope));
      return !result;
    }
    case QueryKind::within:
      return holds_within(query, scope);
    case QueryKind::property: {
      // Asked again for each line or block, it has the same answer and no new match to show.
      if (const auto known = property_tests_.find(&query); known != property_tests_.end()) {
        return known->second;
      }
      VC_TRY(property_tests_[&query], has_property(query));
      return property_tests_[&query];
    }
    case QueryKind::text:
    case QueryKind::regex:
      return leaf_holds(query, scope);
    case QueryKind::no_value:
      return scope.given_is_null;
    default:
      return std::ranges::any_of(scope.given,
                                 [&](std::string_view value) { return meets_bound(query, value); });
  }
}

Result<bool> Matcher::holds_within(const Query& query, const Scope& scope) {
  const bool of_tasks = query.unit >= QueryUnit::task;
  if (of_tasks && file_->type != FileType::note) return false;
  if (!units_.contains(query.unit)) units_[query.unit] = units_of(note(), query.unit);
  const std::vector<Range>& units = units_[query.unit];

  // An empty unit counts where it stands; another only where it overlaps the scope.
  auto unit = std::ranges::partition_point(units, [&](Range each) {
    return each.begin < scope.range.begin && each.end <= scope.range.begin;
  });
  bool any = false;
  for (; unit != units.end() && unit->begin < scope.range.end + (unit->empty() ? 1 : 0); ++unit) {
    const Range part{std::max(unit->begin, scope.range.begin),
                     std::min(unit->end, scope.range.end)};
    const std::size_t found_before = matches_.in_text.size();
    VC_TRY(const bool result, holds(query.children.front(), {.range = part}));
    // Asked for any task, the caller wants to see the tasks.
    if (result && of_tasks && matches_.in_text.size() == found_before && !part.empty()) {
      matches_.in_text.push_back(part);
    }
    any = any || result;
  }
  return any;
}

Result<bool> Matcher::has_property(const Query& query) {
  for (const IndexedProperty& property : file_->properties()) {
    VC_TRY(bool result, match_key(query.children.front(), property.key));
    if (result && query.children.size() > 1) {
      VC_TRY(result, holds(query.children.back(),
                           {.given = property.values, .given_is_null = property.is_null}));
    }
    if (!result) continue;
    if (text_.empty()) return true;
    if (const auto range = property_range(note(), property.key)) matches_.in_text.push_back(*range);
    return true;
  }
  return false;
}

Result<bool> Matcher::leaf_holds(const Query& leaf, const Scope& scope) {
  switch (leaf.target) {
    case QueryTarget::anywhere: {
      VC_TRY(const bool in_name, find_in_name(leaf, base_name(file_->path)));
      VC_TRY(const bool in_text, find_in_text(leaf, scope.range));
      return in_name || in_text;
    }
    case QueryTarget::content:
      return find_in_text(leaf, scope.range);
    case QueryTarget::name:
      return find_in_name(leaf, file_name(file_->path));
    case QueryTarget::path:
      return occurs_in(leaf, file_->path);
    case QueryTarget::tag:
      return find_tag(leaf, scope.range);
    case QueryTarget::given:
      break;
  }
  for (const std::string_view subject : scope.given) {
    VC_TRY(const bool result, occurs_in(leaf, subject));
    if (result) return true;
  }
  return false;
}

Result<bool> Matcher::find_in_name(const Query& leaf, std::string_view name) {
  std::vector<Range> found;
  folded_elsewhere_.assign(name);
  VC_TRY(const bool result, find(leaf, name, folded_elsewhere_, &found));
  const std::size_t shown = base_name(file_->path).size();
  for (const Range range : found) {
    if (range.begin < shown) matches_.in_name.push_back({range.begin, std::min(range.end, shown)});
  }
  return result;
}

Result<bool> Matcher::find_in_text(const Query& leaf, Range range) {
  if (leaf.kind == QueryKind::text && !leaf.match_case && folded_range_ != range) {
    folded_.assign(range.of(text_));
    folded_range_ = range;
  }
  const std::size_t found_before = matches_.in_text.size();
  VC_TRY(const bool result, find(leaf, range.of(text_), folded_, &matches_.in_text));
  for (Range& found : std::span(matches_.in_text).subspan(found_before)) {
    found = {range.begin + found.begin, range.begin + found.end};
  }
  return result;
}

Result<bool> Matcher::find_tag(const Query& leaf, Range range) {
  if (file_->type != FileType::note) return false;
  if (!tags_) tags_ = located_tags(note());
  bool any = false;
  auto tag = std::ranges::partition_point(
      *tags_, [&](const auto& each) { return each.first.begin < range.begin; });
  for (; tag != tags_->end() && tag->first.begin < range.end; ++tag) {
    const std::string& name = tag->second;
    bool result = false;
    if (leaf.kind == QueryKind::regex) {
      VC_TRY(result, leaf.regex->test(name, *budget_));
    } else {
      result = is_within(leaf.match_case ? name : fold_case(name), leaf.text);
    }
    if (result) matches_.in_text.push_back(tag->first);
    any = any || result;
  }
  return any;
}

Result<bool> Matcher::occurs_in(const Query& leaf, std::string_view subject) {
  folded_elsewhere_.assign(subject);
  return find(leaf, subject, folded_elsewhere_, nullptr);
}

// `folded` is that of `subject`, if the leaf needs it. Without `found`, stops at the first match.
Result<bool> Matcher::find(const Query& leaf, std::string_view subject, const FoldedText& folded,
                           std::vector<Range>* found) const {
  bool any = false;
  if (leaf.kind == QueryKind::regex) {
    VC_CHECK(leaf.regex->for_each_match(subject, *budget_, [&](const RegexMatch& match) {
      any = true;
      if (found != nullptr && !match.range.empty()) found->push_back(match.range);
      return found != nullptr;
    }));
    return any;
  }
  const std::string_view compared = leaf.match_case ? subject : folded.text();
  if (leaf.whole) return compared == leaf.text;
  if (leaf.text.empty()) return true;
  for (std::size_t at = 0; (at = find_substring(compared, leaf.text, at)) != std::string_view::npos;
       at += leaf.text.size()) {
    any = true;
    if (found == nullptr) break;
    const Range range{at, at + leaf.text.size()};
    found->push_back(leaf.match_case ? range : folded.source(range));
  }
  return any;
}

}  // namespace vc::notes
