// The rows of an entity, such as "int id PK – the key": a type, a name, any keys and any comment.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace vc::drawing {

inline constexpr std::string_view kAttributeComment = " – ";

struct Attribute {
  std::string type{}, name{}, keys{};
  std::string comment{};  // from its dash on

  static Attribute of(std::string_view row);
};

// Such as "PK,FK".
bool is_key_list(std::string_view word);

// The lines of each column that has any, such that a row is its cells with spaces between. Rows
// that are no attributes stay one column.
std::vector<std::vector<std::string>> attribute_columns(const std::vector<std::string>& rows);
inline constexpr std::size_t kAttributeColumns = 4;

}  // namespace vc::drawing
