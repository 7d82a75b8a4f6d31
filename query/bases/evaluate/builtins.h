// The fields and functions of the language, as tables.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "query/bases/syntax/expression.h"
#include "query/value.h"

namespace vc::query::bases {

class Evaluator;

struct Invocation {
  Evaluator& evaluator;
  const Value& self;  // the receiver
  std::span<const Value> arguments{};
  std::span<const Node> expressions{};  // the arguments as written
  const std::array<const Value*, kVariableCount>* bindings = nullptr;

  std::string_view text(std::size_t at) const { return arguments[at].as_text(); }
  double number(std::size_t at, double fallback = 0) const {
    return at < arguments.size() ? arguments[at].as_number() : fallback;
  }
};

// Receivers that are no kind of value.
inline constexpr Kind kGlobal = Kind::error;
inline constexpr Kind kAnyKind = Kind::null;

inline constexpr std::string_view kField = ".";

struct Builtin {
  Kind receiver;
  std::string_view name;
  // kField, or a letter for each argument: a any, s string, n number, p string or regex, f file,
  // link or string, e an expression that is left to the function. A capital may be left out, and
  // '*' repeats the last. A null for any but `a` makes the result null.
  std::string_view signature;
  Value (*run)(const Invocation& call);
};

const Builtin* find_builtin(std::string_view folded_name, Kind receiver, bool is_field = false);
// The names of the global functions, or of all methods.
std::vector<std::string> function_names(bool global);

std::span<const Builtin> scalar_builtins();
std::span<const Builtin> text_builtins();
std::span<const Builtin> list_builtins();
std::span<const Builtin> file_builtins();

// A text as it is, and a link as the text of its target.
Value as_string(const Value& value);
// With its '#', whether `name` has one or not.
Value tag_value(std::string_view name);
// Null for none.
Value file_value(const notes::IndexedFile* file);
// The folder that inFolder means by its argument.
std::string_view without_outer_slashes(std::string_view folder);
// JavaScript's Math.round, to so many decimals.
double rounded(double number, double digits);
// What slice(from, to?) takes of `size` things.
Range slice_range(const Invocation& call, std::size_t size);

}  // namespace vc::query::bases
