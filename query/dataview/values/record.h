// Objects whose fields are worked out only when they are asked for: pages, files, list items, rows.
#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "query/budget.h"
#include "query/value.h"

namespace vc::query::dataview {

class Record : public Custom {
 public:
  // Which thing of the vault it is, if it is just that. Such records compare by this alone.
  struct Place {
    std::string_view path;
    std::size_t part = 0;

    auto operator<=>(const Place&) const = default;
  };

  explicit Record(Budget& budget);
  Record(const Record&) = delete;
  Record& operator=(const Record&) = delete;
  ~Record() override;

  virtual std::optional<Value> find(std::string_view key) const = 0;
  // At least those that find() knows. Repeats are allowed.
  virtual std::vector<std::string> keys() const = 0;
  virtual std::optional<Place> place() const { return std::nullopt; }

  Members members() const;
  std::string text() const override;

 private:
  Budget& budget_;
};

// These take a plain object or a record.
bool is_object(const Value& value);
std::optional<Value> field_of(const Value& object, std::string_view key);
Members members_of(const Value& object);

// `object` with one more field, which hides any other of its name. `key` must outlive the result.
Value with_field(Budget& budget, Value object, std::string_view key, Value field);

// The fields of `object`, and those of `fallback` that it lacks.
Value with_fallback(Budget& budget, Value object, Value fallback);

// Of a repeated key, the last value stands in the first's place.
Value object_of(Members members);

// Without records, and with each link's whole path: what a cell holds.
Value plain(const Value& value);

}  // namespace vc::query::dataview
