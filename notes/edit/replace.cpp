#include "notes/edit/replace.h"

#include <algorithm>
#include <optional>

#include "base/limits.h"
#include "base/regex.h"
#include "notes/parse/characters.h"
#include "notes/parse/note.h"
#include "notes/parse/yaml/readers.h"
#include "notes/yaml/properties.h"

namespace vc::notes {

using namespace chars;

namespace {

constexpr std::size_t kLongestReplaceRegex = 1024;

std::string literal_pattern(const Replacement& entry) {
  const std::string_view search = entry.search;
  std::string pattern;
  for (std::size_t at = 0; at < search.size();) {
    const std::size_t word_end = skip(search, at, [](char c) { return !is_ascii_space(c); });
    const std::size_t gap_end = skip(search, word_end, is_ascii_space);
    pattern += Regex::escape(slice(search, {at, word_end}));
    const std::string_view gap = slice(search, {word_end, gap_end});
    if (!gap.empty()) pattern += entry.flexible_whitespace ? "\\s+" : Regex::escape(gap);
    at = gap_end;
  }
  return pattern;
}

// Plain text needs no regex.
Result<std::optional<Regex>> compile_replacement(const Replacement& entry) {
  if (!entry.use_regex && entry.case_sensitive && !entry.whole_word && !entry.flexible_whitespace) {
    return std::optional<Regex>();
  }
  const RegexOptions options{.ignore_case = !entry.case_sensitive, .whole_word = entry.whole_word};
  VC_TRY(Regex regex, entry.use_regex
                          ? Regex::compile_guarded(entry.search, kLongestReplaceRegex, options)
                          : Regex::compile(literal_pattern(entry), options));
  return std::optional(std::move(regex));
}

// Whether the search has this control character, or for a regex its escape.
bool names_character(const Replacement& entry, char character, std::string_view escape) {
  return contains(entry.search, {&character, 1}) ||
         (entry.use_regex && contains(replace_all(entry.search, "\\\\", ""), escape));
}

// A text as a search sees it, with LF for each line break, and the way back to its own bytes.
class SearchedText {
 public:
  SearchedText(std::string_view original, bool keeps_returns) : original_(original) {
    if (keeps_returns || !contains(original, "\r")) return;
    folded_ = with_line_breaks(original, "\n");
    for (std::size_t at = original.find("\r\n"); at != std::string_view::npos;
         at = original.find("\r\n", at + 2)) {
      line_feeds_.push_back(at - line_feeds_.size());
    }
  }

  std::string_view text() const { return folded_.empty() ? original_ : folded_; }
  std::string_view original(Range range) const {
    return slice(original_, {unfolded(range.begin), unfolded(range.end)});
  }

 private:
  std::size_t unfolded(std::size_t at) const {
    return at + static_cast<std::size_t>(std::ranges::lower_bound(line_feeds_, at) -
                                         line_feeds_.begin());
  }

  std::string_view original_;
  std::string folded_;
  std::vector<std::size_t> line_feeds_;  // in folded_, those that had a carriage return
};

// Applies one replacement to one part of a note.
class Replacer {
 public:
  Replacer(const Replacement& entry, const std::optional<Regex>& regex, const RegexBudget& budget,
           std::string_view line_break, std::size_t max_bytes)
      : entry_(entry),
        regex_(regex),
        budget_(budget),
        line_break_(line_break),
        max_bytes_(max_bytes) {}

  // Returns how many matches were replaced.
  Result<std::size_t> apply(std::string& part) const {
    const bool is_exact = names_character(entry_, '\r', "\\r");
    const SearchedText searched(part, is_exact);
    const std::string_view text = searched.text();
    const auto as_written = [&](const std::string& replacement) {
      return is_exact ? replacement : with_line_breaks(replacement, line_break_);
    };
    const std::string plain = as_written(entry_.replace);
    std::string result;
    std::size_t copied = 0;
    std::size_t count = 0;
    VC_CHECK(for_each_match(text, [&](const RegexMatch& match) {
      result += searched.original({copied, match.range.begin});
      result += entry_.use_regex ? as_written(expanded(text, match)) : plain;
      copied = match.range.end;
      ++count;
      return entry_.replace_all && result.size() <= max_bytes_;
    }));
    const std::string_view rest = searched.original({copied, text.size()});
    if (result.size() + rest.size() > max_bytes_) {
      return limit_error("The note after the replacement", "16 MiB",
                         "Match less, or replace with less.");
    }
    if (count > 0) part = std::move(result.append(rest));
    return count;
  }

  // The line break before the closing fence is no part of the YAML unless the search asks for one,
  // so `$` is the end of the last value and yet a whole line can be removed.
  Result<std::size_t> apply_to_yaml(std::string& yaml) const {
    std::string last_break;
    if (!names_character(entry_, '\n', "\\n")) {
      last_break = yaml.substr(before_line_break(yaml, 0, yaml.size()));
      yaml.resize(yaml.size() - last_break.size());
    }
    VC_TRY(const std::size_t count, apply(yaml));
    yaml += last_break;
    if (!yaml.empty() && !ends_in_line_break(yaml)) yaml += line_break_;
    return count;
  }

 private:
  Result<void> for_each_match(std::string_view text,
                              const std::function<bool(const RegexMatch&)>& visit) const {
    if (regex_) return regex_->for_each_match(text, budget_, visit);
    for (std::size_t at = find_linear(text, entry_.search); at != std::string_view::npos;) {
      const std::size_t end = at + entry_.search.size();
      at = visit({{at, end}, {}}) ? find_linear(text, entry_.search, end) : std::string_view::npos;
    }
    return {};
  }

  // One reference at a time, since each may stand for the whole note.
  std::string expanded(std::string_view text, const RegexMatch& match) const {
    std::string result;
    std::string_view replacement = entry_.replace;
    while (!replacement.empty() && result.size() <= max_bytes_) {
      const std::size_t first = std::min(replacement.find('$'), replacement.size());
      const std::size_t next = std::min(replacement.find('$', first + 2), replacement.size());
      result += regex_->expand(replacement.substr(0, next), text, match);
      replacement.remove_prefix(next);
    }
    return result;
  }

  const Replacement& entry_;
  const std::optional<Regex>& regex_;
  const RegexBudget& budget_;
  std::string_view line_break_;
  std::size_t max_bytes_;
};

Result<void> check_replaced_yaml(std::string_view text, Range yaml) {
  const std::size_t fence = find_frontmatter(text)->yaml.end;
  auto properties = fence == yaml.end
                        ? Properties::read(text)
                        : invalid_yaml(text, fence, "a `---` line would close it early");
  if (properties) return {};
  Error error = std::move(properties).error();
  error.message = "Nothing was replaced, because the result would be unreadable. " + error.message;
  return error;
}

}  // namespace

Result<Replaced> replace_in_text(std::string_view text, std::span<const Replacement> replacements,
                                 ReplaceScope scope, const RegexBudget& budget) {
  const auto frontmatter = find_frontmatter(text);
  const std::size_t body_begin = frontmatter ? frontmatter->range.end : bom_size(text);
  const Range yaml_range = frontmatter ? frontmatter->yaml : Range{body_begin, body_begin};
  std::string yaml(yaml_range.of(text));
  std::string body(text.substr(body_begin));
  const std::string_view line_break = line_break_of(text);

  Replaced replaced;
  for (const Replacement& entry : replacements) {
    if (budget.deadline_for_next_text() <= RegexBudget::Clock::now()) {
      return limit_error("The time for these replacements", "10 s", "Send fewer at once.");
    }
    VC_TRY(const auto regex, compile_replacement(entry));
    const Replacer replacer(entry, regex, budget, line_break,
                            std::max(limits::kNoteBytes, text.size()));
    ReplacementCount& count = replaced.counts.emplace_back();
    if (frontmatter && scope != ReplaceScope::body) {
      VC_TRY(count.frontmatter, replacer.apply_to_yaml(yaml));
    }
    if (scope != ReplaceScope::frontmatter && (entry.replace_all || count.frontmatter == 0)) {
      VC_TRY(count.body, replacer.apply(body));
    }
    if (const std::size_t found = count.body + count.frontmatter;
        found != entry.expect_count.value_or(found)) {
      return Error(Errc::conflict,
                   "The search " + quote(entry.search) + " would make " +
                       counted(found, "replacement") + ", not " +
                       std::to_string(*entry.expect_count) + ".",
                   "Read the note again, then change the search or expectCount.")
          .with("count", static_cast<std::int64_t>(found));
    }
  }

  // A closing fence that ended the file needs its line break before a body can follow.
  if (frontmatter && !body.empty() && !is_line_break(text[body_begin - 1]))
    body.insert(0, line_break);
  replaced.text = spliced(text, {{yaml_range, yaml}, {{body_begin, text.size()}, std::move(body)}});
  if (yaml != yaml_range.of(text)) {
    VC_CHECK(
        check_replaced_yaml(replaced.text, {yaml_range.begin, yaml_range.begin + yaml.size()}));
  }
  return replaced;
}

}  // namespace vc::notes
