// Dataview's functions. Each is a row that says what it takes, so its body checks nothing.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "query/dataview/evaluator.h"
#include "query/value.h"

namespace vc::query::dataview {

struct Call {
  const Value& operator[](std::size_t index) const { return arguments[index]; }
  std::size_t size() const { return arguments.size(); }
  std::string_view text(std::size_t index) const { return arguments[index].as_text(); }
  double number(std::size_t index) const { return arguments[index].as_number(); }
  const List& list() const { return arguments[0].as_list(); }
  // For one that may be left out, or be null.
  bool has(std::size_t index) const { return index < size() && !arguments[index].is_null(); }
  Budget& budget() const { return evaluator.budget(); }

  Evaluator& evaluator;
  std::span<const Value> arguments;
};

struct Function {
  std::string_view name;
  // The lists of types that it takes, between bars: b boolean, d date, f function, k link, l list,
  // n number, o object, t text, u duration, 0 null, * any. A final '+' allows any further ones.
  // Arguments that fit none give null if one of them is null, and else fail.
  std::string_view signatures;
  Value (*body)(const Call& call);
  // A bit for each argument that it maps over, if given a list there.
  unsigned maps = 0;
};

std::span<const Function> conversion_functions();
std::span<const Function> list_functions();
std::span<const Function> text_functions();

const Function* find_function(std::string_view name);
std::vector<std::string> function_names();

bool takes_count(const Function& function, std::size_t count);
// "round(number) or round(number, number)"
std::string usage_of(const Function& function);

Value call_function(const Function& function, Evaluator& evaluator,
                    std::span<const Value> arguments);

}  // namespace vc::query::dataview
