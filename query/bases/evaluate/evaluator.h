// Works out a base's expressions for one row after another.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/calendar/date_locale.h"
#include "query/bases/evaluate/builtins.h"
#include "query/bases/syntax/base.h"
#include "query/context.h"
#include "query/link_targets.h"

namespace vc::query::bases {

// What each Variable stands for; null where it is not bound.
using Bindings = std::array<const Value*, kVariableCount>;

// A failure is a value of Kind::error, and passes to whatever reads it.
class Evaluator {
 public:
  Evaluator(const Base& base, const Context& context);

  // Null for a summary, which has no row.
  void set_row(const notes::IndexedFile* file);
  Value evaluate(const Node& node, const Bindings& bindings = {});

  // For the built-in functions.
  const Context& context() const { return context_; }
  LinkTargets& links() { return links_; }
  Date now() const { return now_; }
  const DateLocale& locale();
  // From 0 up to 1. A row draws the same numbers whenever it is visited at the same `now`, so that
  // a sort, its cells and its pages agree.
  double random();
  // The path that links written in the base resolve from.
  std::string_view here() const;

  // Whether something read `this`, and there was none.
  bool missed_self() const { return missed_self_; }

 private:
  struct Formula {
    const NamedExpression* definition = nullptr;
    std::uint64_t row = 0;  // the one that `value` is for
    bool running = false;
    Value value{};
  };

  Value compute(const Node& node, const Bindings& bindings);
  Value chain(const Node& node, const Bindings& bindings);
  Value index(const Node& node, const Bindings& bindings);
  Value member_of_root(Form root, std::string_view name, std::string_view folded);
  Value member(const Value& owner, std::string_view name, std::string_view folded);
  Value formula(std::string_view name, std::string_view folded);
  Value call(const Node& node, const Bindings& bindings);
  Value invoke(const Builtin& builtin, const Node& node, const Value& receiver,
               const Bindings& bindings);
  const notes::IndexedFile* self();

  const Context& context_;
  LinkTargets links_;
  Date now_;
  std::optional<DateLocale> locale_;
  std::vector<Formula> formulas_;
  std::unordered_map<std::string_view, Formula*> formulas_by_name_;  // as written, and folded
  std::vector<std::string> folded_names_;
  const notes::IndexedFile* row_ = nullptr;
  std::uint64_t row_number_ = 1;
  std::uint64_t draws_ = 0;
  std::size_t depth_ = 0;
  bool missed_self_ = false;
};

// The properties of a note, which no other file has. A key in the exact case wins.
Value note_property(const notes::IndexedFile& file, std::string_view name, std::string_view folded);
Value note_properties(const notes::IndexedFile& file);

}  // namespace vc::query::bases
