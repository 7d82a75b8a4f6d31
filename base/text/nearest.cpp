#include "base/text/nearest.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc {
namespace {

// Names are compared by their start only, which bounds the work.
constexpr std::size_t kComparedCharacters = 128;

std::u32string code_points_of(std::string_view text) {
  std::u32string code_points;
  for (std::size_t at = 0; at < text.size();) {
    const auto [code_point, size] = decode_utf8(text, at);
    code_points += code_point;
    at += size;
  }
  return code_points;
}

}  // namespace

std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit) {
  const std::u32string from = code_points_of(a);
  const std::u32string to = code_points_of(b);
  if (std::max(from.size(), to.size()) - std::min(from.size(), to.size()) > limit) return limit + 1;

  std::vector<std::size_t> older(to.size() + 1);
  std::vector<std::size_t> previous(to.size() + 1);
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= from.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t change = from[i - 1] == to[j - 1] ? 0 : 1;
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + change});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
    if (std::ranges::min(row) > limit) return limit + 1;
  }
  return std::min(row.back(), limit + 1);
}

std::vector<std::string> nearest_names(std::string_view wanted,
                                       const std::vector<std::string>& candidates,
                                       std::size_t count) {
  constexpr std::size_t kShortestPart = 3;
  const std::string key = fold_case(first_characters(wanted, kComparedCharacters));
  const std::size_t typos = std::max<std::size_t>(1, (count_characters(key) + 1) / 3);

  std::vector<std::pair<std::size_t, std::size_t>> ranked;  // distance, then position
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const std::string other = fold_case(first_characters(candidates[i], kComparedCharacters));
    const std::size_t distance = edit_distance(key, other, typos);
    const auto [shorter, longer] = std::minmax(
        key, other, [](const std::string& a, const std::string& b) { return a.size() < b.size(); });
    if (distance <= typos) {
      ranked.emplace_back(distance, i);
    } else if (shorter.size() >= kShortestPart && contains(longer, shorter)) {
      ranked.emplace_back(distance + longer.size() - shorter.size(), i);
    }
  }
  std::ranges::sort(ranked);

  std::vector<std::string> names;
  for (const auto& [distance, i] : ranked) {
    if (names.size() == count) break;
    if (std::ranges::find(names, candidates[i]) == names.end()) names.push_back(candidates[i]);
  }
  return names;
}

std::string did_you_mean(const std::vector<std::string>& names) {
  if (names.empty()) return {};
  std::vector<std::string> quoted(names.size());
  std::ranges::transform(names, quoted.begin(), quote);
  return " Did you mean: " + join(quoted, ", ") + "?";
}

}  // namespace vc
