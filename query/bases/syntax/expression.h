// The expressions of a base, parsed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/regex.h"
#include "base/text/splice.h"
#include "query/value.h"

namespace vc::query::bases {

enum class Form : std::uint8_t {
  literal,
  list,
  property,  // a bare name
  variable,  // a name that a function around it may bind; else the property
  note,      // these four are the roots
  file,
  formula,
  self,
  member,  // children: the owner
  index,   // the owner and the key
  call,    // the arguments
  method,  // the receiver, then the arguments
  negate,
  invert,
  chain,  // operands of one precedence, from the left
};

enum class Operator : std::uint8_t {
  none,
  either,
  both,
  equal,
  unequal,
  less,
  at_most,
  greater,
  at_least,
  add,
  subtract,
  multiply,
  divide,
  remainder,
};

enum class Variable : std::uint8_t { value, index, acc, key, values };
inline constexpr std::size_t kVariableCount = 5;

struct Node {
  Form form = Form::literal;
  Operator joined_by = Operator::none;  // to what precedes it in a chain
  Variable variable = Variable::value;
  std::size_t depth = 1;
  Range range{};       // with any parentheses around it
  Range name_range{};  // of the name with the dot before it, or of a literal without parentheses
  std::string name{};
  std::string folded{};  // the name without case
  Value literal{};
  std::vector<Node> children{};

  bool is_text() const { return form == Form::literal && literal.is(Kind::text); }
  bool is(Form wanted, std::string_view folded_name) const {
    return form == wanted && folded == folded_name;
  }
};

// A /regex/ literal.
struct Pattern final : Custom {
  Pattern(Regex compiled, std::string_view spelling, bool is_global)
      : regex(std::move(compiled)), written(spelling), global(is_global) {}
  std::string text() const override { return written; }

  Regex regex;
  std::string written;
  bool global;
};

// Why a text is no expression, or no base.
struct Fault {
  std::size_t offset = 0;
  std::string cause{};
  std::string fix{};
  bool too_deep = false;
};

// Only a summary's expression has `values`.
std::variant<Node, Fault> parse_expression(std::string_view text, bool is_summary = false);

// The text of the string literal that opens at `at`, which ends just past it; nothing if it is not
// closed. `origins` receives where each byte of the text, and then its end, stands in `source`.
std::optional<std::string> read_string(std::string_view source, std::size_t& at,
                                       std::vector<std::size_t>* origins = nullptr);

// `text` as it stands between two of these quotes.
std::string escape_string(std::string_view text, char quote_mark);

// Whether it can follow a dot, and whether on its own it always means the property.
bool is_identifier(std::string_view name);
bool is_bare_property(std::string_view name);

}  // namespace vc::query::bases
