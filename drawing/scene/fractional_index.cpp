#include "drawing/scene/fractional_index.h"

#include <algorithm>
#include <optional>

#include "base/text/strings.h"

namespace vc::drawing {
namespace {

constexpr std::string_view kIndexDigits =
    "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

// With the first letter, which gives it: "a0" and "Zz" have two characters, "b00" and "Yzz" three.
std::size_t integer_length(char head) {
  return head >= 'a' ? head - 'a' + 2 : 'Z' - head + 2;
}

std::string_view integer_part(std::string_view key) {
  return key.substr(0, integer_length(key[0]));
}

// The next integer up or down; nothing past either end of the range.
std::optional<std::string> stepped_integer(std::string_view integer, bool up) {
  std::string next(integer);
  const char last = up ? 'z' : '0';
  const char first = up ? '0' : 'z';
  for (std::size_t at = next.size() - 1; at > 0; --at) {
    if (next[at] != last) {
      next[at] = kIndexDigits[kIndexDigits.find(next[at]) + (up ? 1 : -1)];
      return next;
    }
    next[at] = first;
  }
  if (next[0] == (up ? 'z' : 'A')) return std::nullopt;
  const char head = kIndexDigits[kIndexDigits.find(next[0]) + (up ? 1 : -1)];
  return head + std::string(integer_length(head) - 1, first);
}

// A fraction between two others. Without `upper`, the bound is one.
std::string middle_fraction(std::string_view lower, std::optional<std::string_view> upper) {
  std::string middle;
  for (std::size_t at = 0;; ++at) {
    const std::size_t low = at < lower.size() ? kIndexDigits.find(lower[at]) : 0;
    const std::size_t high =
        upper && at < upper->size() ? kIndexDigits.find((*upper)[at]) : kIndexDigits.size();
    if (high > low + 1) return middle + kIndexDigits[(low + high + 1) / 2];
    middle += kIndexDigits[low];
    if (high != low) upper.reset();
  }
}

std::string index_between(std::string_view lower, std::string_view upper) {
  if (lower.empty() && upper.empty()) return "a0";
  if (lower.empty()) {
    const std::string integer(integer_part(upper));
    if (const auto below = stepped_integer(integer, false)) return *below;
    return integer + middle_fraction("", upper.substr(integer.size()));
  }
  const std::string integer(integer_part(lower));
  const std::string_view fraction = lower.substr(integer.size());
  if (upper.starts_with(integer)) {
    return integer + middle_fraction(fraction, upper.substr(integer.size()));
  }
  const auto above = stepped_integer(integer, true);
  if (above && (upper.empty() || *above < upper)) return *above;
  return integer + middle_fraction(fraction, std::nullopt);
}

// Halving keeps the keys short: their length grows with the logarithm of the count.
void append_indices(std::vector<std::string>& keys, std::string_view lower, std::string_view upper,
                    std::size_t count) {
  if (count == 0) return;
  const std::string middle = index_between(lower, upper);
  append_indices(keys, lower, middle, count / 2);
  keys.push_back(middle);
  append_indices(keys, middle, upper, count - 1 - (count / 2));
}

}  // namespace

bool is_valid_index(std::string_view key) {
  if (key.empty() || !is_ascii_letter(key[0]) || !std::ranges::all_of(key, is_ascii_alnum)) {
    return false;
  }
  const std::size_t length = integer_length(key[0]);
  return key.size() == length || (key.size() > length && key.back() != '0');
}

std::vector<std::string> indices_between(std::string_view lower, std::string_view upper,
                                         std::size_t count) {
  std::vector<std::string> keys;
  if (!upper.empty()) {
    append_indices(keys, lower, upper, count);
    return keys;
  }
  while (keys.size() < count) keys.push_back(index_between(keys.empty() ? lower : keys.back(), ""));
  return keys;
}

}  // namespace vc::drawing
