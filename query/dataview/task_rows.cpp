#include "query/dataview/task_rows.h"

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "base/text/strings.h"
#include "query/dataview/values/items.h"
#include "query/dataview/values/text.h"

namespace vc::query::dataview {
namespace {

struct ShownTask {
  const DataRow* row = nullptr;
  const ItemRecord* task = nullptr;
  std::optional<Value> group;  // with groups in groups, a list of the keys
  const DataRows* siblings = nullptr;
};

void add_tasks(std::vector<ShownTask>& tasks, const DataRows& rows, List& keys, Budget& budget) {
  std::optional<Value> group;
  if (!keys.empty()) group = keys.size() == 1 ? keys[0] : Value::list(keys);
  for (const DataRow& row : rows) {
    if (!budget.step() || !budget.allows_rows(tasks.size())) return;
    if (row.members) {
      keys.push_back(plain(row.id));
      add_tasks(tasks, *row.members, keys, budget);
      keys.pop_back();
    } else {
      tasks.push_back({&row, row.id.as<ItemRecord>(), group, &rows});
    }
  }
}

std::string task_markdown(const ShownTask& shown) {
  constexpr std::size_t kIndent = 4;
  const ItemRecord::Outline& outline = shown.task->outline();
  const std::size_t root = shown.task->index();
  // FLATTEN ... AS visual changes what is shown of a task.
  const Value visual = field_of(shown.row->data, "visual").value_or(Value());
  std::string text;
  std::vector<std::size_t> depths;
  for (std::size_t index = root; index < outline.ends[root]; ++index) {
    const notes::IndexedListItem& item = outline.items[index];
    depths.push_back(index == root ? 0 : depths[item.parent.value_or(root) - root] + 1);
    const std::string indent(depths.back() * kIndent, ' ');
    text.append(index == root ? "" : "\n").append(indent) += "- ";
    if (item.is_task()) text.append("[").append(item.mark) += "] ";
    const bool is_restyled = index == root && visual.is(Kind::text);
    text += with_line_breaks(is_restyled ? visual.as_text() : item.text, "\n  " + indent);
  }
  return text;
}

}  // namespace

void add_task_rows(Table& table, const DataRows& rows, const Context& context) {
  std::vector<ShownTask> tasks;
  List keys;
  add_tasks(tasks, rows, keys, context.budget);
  table.total = tasks.size();
  const Range window = context.window.within(tasks.size());
  const auto wanted = std::span(tasks).subspan(window.begin, window.size());

  using Key = std::pair<const DataRows*, const notes::IndexedListItem*>;
  std::set<Key> present;
  for (const ShownTask& shown : wanted) present.insert({shown.siblings, &shown.task->item()});
  double bytes = 0;
  for (const ShownTask& shown : wanted) {
    if (!context.budget.step() || !context.budget.room_for(bytes)) return;
    const notes::IndexedListItem& item = shown.task->item();
    const std::vector<notes::IndexedListItem>& items = shown.task->outline().items;
    auto above = item.parent;
    while (above && !present.contains({shown.siblings, &items[*above]})) {
      above = items[*above].parent;
    }
    table.rows.push_back({.path = shown.row->file->path,
                          .line = item.line,
                          .group = shown.group,
                          .cells = {Value::borrowed(item.text)},
                          .item = above ? std::string() : task_markdown(shown)});
    bytes += static_cast<double>(table.rows.back().item.size());
  }
}

}  // namespace vc::query::dataview
