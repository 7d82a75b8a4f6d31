// A base's YAML, read: its filters, formulas and views.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/error.h"
#include "notes/parse/yaml/node.h"
#include "query/bases/syntax/expression.h"

namespace vc::query::bases {

struct Expression {
  std::string text{};
  std::size_t offset = 0;        // of its scalar in the base
  Node root{};                   // null if it is blank or has a fault
  std::optional<Fault> fault{};  // with its offset in the base
};

struct Filter {
  enum class Mode : std::uint8_t { all, any, none, test };

  Mode mode = Mode::all;
  std::vector<Filter> parts{};  // a filter with none keeps every row
  Expression test{};
};

// `note.x`, `file.x`, `formula.x`, or `x` for `note.x`.
struct Id {
  static Id of(std::string_view text);

  bool is(const Id& other) const { return root == other.root && folded == other.folded; }
  Node expression() const;

  std::string written{};
  Form root = Form::note;
  std::string name{};
  std::string folded{};
};

struct SortKey {
  Id id{};
  bool descending = false;
};

struct View {
  std::string type{};
  std::string name{};
  Filter filter{};
  std::vector<Id> columns{};
  std::vector<SortKey> sort{};
  std::optional<SortKey> group_by{};
  std::optional<std::vector<notes::YamlNode>> group_order{};
  std::optional<std::size_t> limit{};
  std::vector<std::pair<Id, std::string>> summaries{};
  std::vector<Fault> ignored{};  // what the app passes over in silence
};

struct NamedExpression {
  std::string name;
  Expression expression;
};

struct Base {
  Filter filter{};
  std::vector<NamedExpression> formulas{};
  std::vector<NamedExpression> summaries{};
  std::vector<std::pair<Id, std::string>> labels{};
  std::vector<View> views{};  // at least one
};

// These take any line breaks and a BOM, and their offsets are those of `source`.
std::variant<notes::YamlNode, Fault> read_base_yaml(std::string_view source);
// An expression that does not parse is no fault of the whole: it keeps its own.
std::variant<Base, Fault> parse_base(std::string_view source);

// Appends the expressions of a filter, at any depth.
void collect_tests(const Filter& filter, std::vector<const Expression*>& tests);

Error to_error(const Fault& fault, std::string_view source);

}  // namespace vc::query::bases
