// JSONLogic, with `glob` and `regexp`.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "base/json_fwd.h"
#include "base/regex.h"
#include "base/result.h"

namespace vc::notes {

// The object that a rule is applied to. Its members are asked for only when the rule needs them.
struct LogicData {
  std::span<const std::string_view> names;
  std::function<const Json&(std::size_t index)> member;  // the value must outlast the application
};

// Immutable; threads may share one.
class Logic {
 public:
  // `logic_invalid` names the unknown operator or bad pattern and gives its JSON pointer.
  static Result<Logic> compile(const Json& rule);

  // Fails if the rule takes too many steps or builds too large a value.
  Result<Json> apply(const LogicData& data, const RegexBudget& budget) const;

  struct Node;

 private:
  explicit Logic(std::shared_ptr<const Node> root) : root_(std::move(root)) {}

  std::shared_ptr<const Node> root_;
};

}  // namespace vc::notes
