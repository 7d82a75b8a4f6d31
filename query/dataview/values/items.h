// A note's list items and tasks as objects.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "notes/index/indexed_lists.h"
#include "query/dataview/values/pages.h"
#include "query/dataview/values/record.h"

namespace vc::query::dataview {

// Nested ones too, in the order of the note. Each is an ItemRecord.
List list_items(Pages& pages, const notes::IndexedFile& note, bool only_tasks);

class ItemRecord final : public Record {
 public:
  // What all the items of a note share.
  struct Outline {
    Pages& pages;
    const notes::IndexedFile& note;
    std::vector<notes::IndexedListItem> items;
    std::vector<std::size_t> ends;  // for each, the index after its last descendant
  };

  ItemRecord(std::shared_ptr<const Outline> outline, std::size_t index);

  std::optional<Value> find(std::string_view key) const override;
  std::vector<std::string> keys() const override;
  std::optional<Place> place() const override;

  const Outline& outline() const { return *outline_; }
  std::size_t index() const { return index_; }
  const notes::IndexedListItem& item() const { return outline_->items[index_]; }

 private:
  std::vector<notes::IndexedField> fields() const;
  std::optional<Value> own_field(std::string_view key) const;
  std::optional<Value> task_field(std::string_view key) const;
  Value children() const;
  Value position() const;

  std::shared_ptr<const Outline> outline_;
  std::size_t index_;
};

}  // namespace vc::query::dataview
