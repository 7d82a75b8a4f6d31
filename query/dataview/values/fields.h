// How what people write in their notes becomes values.
#pragma once

#include <optional>
#include <string_view>

#include "query/link_targets.h"
#include "query/value.h"

namespace vc::query::dataview {

// Where a value was written, for the links in it.
struct Origin {
  LinkTargets& targets;
  std::string_view path;
};

// A value of the frontmatter, with each string that is wholly a date, duration or link made one.
Value typed_property(const Value& raw, const Origin& origin);

// What follows "::". The result may borrow `text`.
Value inline_value(std::string_view text, const Origin& origin);

// Finds one field among all that a page or an item defines. A repeated key makes a list, and a key
// also answers to its twin unless some key is spelt just so.
class FieldSearch {
 public:
  explicit FieldSearch(std::string_view wanted) : wanted_(wanted) {}

  // `read` gives the value, and is called only if that is needed.
  template <typename Read>
  void offer(std::string_view key, Read read) {
    if (accepts(key)) add(read());
  }

  std::optional<Value> result() &&;

 private:
  bool accepts(std::string_view key);
  void add(Value value);

  std::string_view wanted_;
  bool is_exact_ = false;
  std::optional<Value> first_;
  List all_;  // once there are two
};

}  // namespace vc::query::dataview
