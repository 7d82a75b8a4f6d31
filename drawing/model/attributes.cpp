#include "drawing/model/attributes.h"

#include <algorithm>
#include <array>

#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::drawing {

bool is_key_list(std::string_view word) {
  return std::ranges::all_of(split(word, ","), [](std::string_view key) {
    return contains(" pk fk uk ", " " + ascii_lower(key) + " ") && key.size() == 2;
  });
}

Attribute Attribute::of(std::string_view row) {
  Attribute attribute;
  if (const std::size_t at = row.find(kAttributeComment); at != std::string_view::npos) {
    attribute.comment = row.substr(at + 1);
    row = row.substr(0, at);
  }
  std::vector<std::string_view> words = split_words(row);
  if (words.size() > 2 && is_key_list(words.back())) {
    attribute.keys = words.back();
    words.pop_back();
  }
  if (words.empty()) return attribute;
  attribute.name = words.back();
  words.pop_back();
  attribute.type = join(words, " ");
  return attribute;
}

std::vector<std::vector<std::string>> attribute_columns(const std::vector<std::string>& rows) {
  std::vector<std::vector<std::string>> columns(kAttributeColumns);
  for (const std::string& row : rows) {
    const auto [type, name, keys, comment] = Attribute::of(row);
    std::string joined = type;
    auto column = columns.begin();
    for (const std::string& cell : std::array{type, name, keys, comment}) {
      if (column != columns.begin() && !cell.empty()) joined.append(" ").append(cell);
      (column++)->push_back(cell.empty() ? " " : cell);
    }
    if (type.empty() || joined != row || trim(row) != row || contains(row, "\n")) return {rows};
  }
  std::erase_if(columns, [&](const std::vector<std::string>& cells) {
    return std::ranges::count(cells, " ") == std::ssize(rows);
  });
  return columns;
}

}  // namespace vc::drawing
