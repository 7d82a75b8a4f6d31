#include "notes/parse/yaml/node.h"

#include <cmath>
#include <cstdlib>

#include "base/json.h"
#include "base/text/numbers.h"
#include "notes/parse/characters.h"
#include "notes/parse/yaml/syntax.h"

namespace vc::notes {

using namespace chars;

namespace {

// A number that JSON cannot hold, such as .inf, stays text.
Json yaml_number_to_json(std::string_view spelling) {
  if (spelling.starts_with("0x") || spelling.starts_with("0o")) {
    const auto number =
        parse_number<std::uint64_t>(spelling.substr(2), spelling[1] == 'x' ? 16 : 8);
    return number ? Json(*number) : Json(spelling);
  }
  const std::string_view digits = spelling.substr(spelling[0] == '+' ? 1 : 0);
  if (const auto number = parse_number<std::int64_t>(digits)) return *number;
  if (const auto number = parse_number<std::uint64_t>(digits)) return *number;
  if (const auto number = parse_number<double>(digits)) return *number;
  return spelling;
}

// For plain and block scalars, whose folding changes only whitespace.
std::vector<Range> unquoted_origins(std::string_view source, const YamlNode& scalar) {
  std::vector<Range> origins;
  std::size_t at = scalar.style == YamlStyle::block ? next_line(source, 0) : 0;
  for (const char c : scalar.text) {
    const std::size_t begin = is_ascii_space(c) ? at : skip(source, at, is_ascii_space);
    at = is_ascii_space(c) ? skip(source, at, is_ascii_space) : begin + 1;
    origins.push_back({begin, at});
  }
  return origins;
}

}  // namespace

Json yaml_to_json(const YamlNode& node) {
  switch (node.kind) {
    case YamlKind::null:
      return nullptr;
    case YamlKind::boolean:
      return ascii_lower(node.text[0]) == 't';
    case YamlKind::number:
      return yaml_number_to_json(node.text);
    case YamlKind::string:
      return node.text;
    case YamlKind::list: {
      Json list = Json::array();
      for (const YamlNode& item : node.children) list.push_back(yaml_to_json(item));
      return list;
    }
    case YamlKind::map:
      break;
  }
  Json map = Json::object();
  for (std::size_t key = 0; key + 1 < node.children.size(); key += 2) {
    append_member(map, node.children[key].text, yaml_to_json(node.children[key + 1]));
  }
  return map;
}

Range yaml_source_range(std::string_view text, const YamlNode& scalar, Range decoded) {
  if (scalar.style == YamlStyle::alias) return scalar.range;
  const std::string_view source = scalar.range.of(text);
  const bool quoted =
      scalar.style == YamlStyle::single_quoted || scalar.style == YamlStyle::double_quoted;
  const std::size_t base = scalar.range.begin;
  const std::size_t quote = quoted ? 1 : 0;
  if (scalar.text.empty() || source.substr(quote, source.size() - (2 * quote)) == scalar.text) {
    return {base + quote + decoded.begin, base + quote + decoded.end};
  }
  std::vector<Range> origins;
  if (quoted) {
    yaml_syntax::unquote(source, &origins);
  } else {
    origins = unquoted_origins(source, scalar);
  }
  const std::size_t end = decoded.end == 0 ? origins[0].begin : origins[decoded.end - 1].end;
  return {base + (decoded.empty() ? end : origins[decoded.begin].begin), base + end};
}

}  // namespace vc::notes
