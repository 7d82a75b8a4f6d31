#include "query/tasks/run.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/calendar/moment_format.h"
#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/parse/note.h"
#include "notes/periodic/vault_locale.h"
#include "query/tasks/arrange.h"
#include "vault/reader.h"

namespace vc::query::tasks {
namespace {

// The date that a note's name gives to its tasks that have none.
class ImpliedDates {
 public:
  ImpliedDates(const notes::TaskSettings& settings, const vault::VaultReader& files)
      : settings_(settings) {
    if (settings.schedules_by_file_name && !settings.file_name_format.empty()) {
      reader_.emplace(MomentFormat(settings.file_name_format, notes::vault_locale(files)));
    }
  }

  std::optional<LocalDate> of(std::string_view path) const {
    if (!settings_.schedules_by_file_name) return std::nullopt;
    const std::string normal = to_nfc(path);
    const auto holds_it = [&](const std::string& folder) { return is_within(normal, folder); };
    if (!settings_.scheduled_folders.empty() &&
        std::ranges::none_of(settings_.scheduled_folders, holds_it)) {
      return std::nullopt;
    }
    const std::string_view name = base_name(normal);
    if (const auto date = reader_ ? reader_->read(name) : std::nullopt) return date;
    std::string_view rest = name;
    if (const auto date = take_iso_date(rest)) return date;
    for (rest = name; rest.size() >= 8; rest.remove_prefix(1)) {
      if (!std::ranges::all_of(rest.substr(0, 8), is_digit)) continue;
      return parse_iso_date(
          fmt::format("{}-{}-{}", rest.substr(0, 4), rest.substr(4, 2), rest.substr(6, 2)));
    }
    return std::nullopt;
  }

 private:
  const notes::TaskSettings& settings_;
  std::optional<MomentReader> reader_;
};

template <typename Visit>
void for_each_task(const Context& context, const notes::TaskSettings& settings, Visit visit) {
  const ImpliedDates implied(settings, context.reader);
  for (const notes::IndexedFile* file : context.index.with_tasks()) {
    const std::optional<LocalDate> date = implied.of(file->path);
    for (const notes::IndexedListItem& item : notes::list_items_of(*file)) {
      if (!item.is_task() || !settings.tracks(item.first_line())) continue;
      if (!context.budget.step(1 + (item.text.size() / 64))) return;
      Task task{file, item, notes::TaskText(trim_end(item.first_line()), settings.format),
                &settings};
      if (date && !task.has_date(Property::start) && !task.has_date(Property::scheduled) &&
          !task.has_date(Property::due)) {
        task.implied_date = date;
      }
      visit(task);
    }
  }
}

std::vector<Task> matching_tasks(const Filter& filter, const Context& context,
                                 const notes::TaskSettings& settings) {
  Dependencies open;
  if (uses_dependencies(filter)) {
    for_each_task(context, settings, [&](const Task& task) {
      if (notes::is_finished(task.status().type)) return;
      if (const auto id = task.fields.value(notes::TaskField::id)) open.ids.insert(*id);
      for (const std::string_view id : task.depends_on()) open.awaited.insert(id);
    });
  }
  std::vector<Task> tasks;
  for_each_task(context, settings, [&](Task& task) {
    if (passes(task, filter, open, context.budget) &&
        context.budget.allows_rows(tasks.size() + 1)) {
      tasks.push_back(std::move(task));
    }
  });
  return tasks;
}

// Writes rows as the Markdown that the layout instructions ask for.
class ItemWriter {
 public:
  ItemWriter(const Layout& layout, const notes::TaskSettings& settings, LocalDate today,
             const std::vector<PlacedTask>& rows)
      : layout_(layout), settings_(settings), today_(today) {
    if (!layout.tree) return;
    for (const PlacedTask& row : rows)
      listed_[row.groups].emplace(row.task->file, row.task->item.line);
  }

  // Empty for a task that shows in the tree of another.
  std::string item(const PlacedTask& row) {
    const Task& task = *row.task;
    std::string text = line(task.item);
    if (layout_.urgency) text += fmt::format(" (urgency {:.2f})", task.urgency(today_));
    if (!layout_.tree) return text;

    const auto [known, is_new] = lists_.try_emplace(task.file);
    if (is_new) known->second = notes::list_items_of(*task.file);
    const std::vector<notes::IndexedListItem>& items = known->second;
    const auto& listed = listed_[row.groups];
    for (auto above = task.item.parent; above; above = items[*above].parent) {
      if (listed.contains({task.file, items[*above].line})) return "";
    }
    const auto own =
        std::ranges::upper_bound(items, task.item.line, {}, &notes::IndexedListItem::line) - 1;
    std::vector<std::size_t> open = {static_cast<std::size_t>(own - items.begin())};
    for (std::size_t at = open[0] + 1; at < items.size(); ++at) {
      while (!open.empty() && items[at].parent != open.back()) open.pop_back();
      if (open.empty()) break;
      text.append("\n").append(open.size(), '\t').append(line(items[at]));
      open.push_back(at);
    }
    return text;
  }

 private:
  std::string line(const notes::IndexedListItem& item) const {
    const notes::TaskText whole(trim_end(item.first_line()), settings_.format);
    std::string text(whole.text().substr(0, whole.text().size() - whole.block_id().size()));
    if (!item.is_task()) return "- " + text;
    for (const notes::TaskField field : layout_.hidden_fields) {
      text = notes::TaskText(text, settings_.format).with(field, "");
    }
    if (settings_.hides_global_filter) text = without_word(text, settings_.global_filter);
    if (!layout_.tags) {
      std::vector<std::string_view> words = split_words(text);
      std::erase_if(words, [](std::string_view word) {
        return word[0] == '#' && notes::is_valid_tag(word.substr(1));
      });
      text = join(words, " ");
    }
    return fmt::format("- [{}] {}", item.mark, text);
  }

  const Layout& layout_;
  const notes::TaskSettings& settings_;
  LocalDate today_;
  std::map<std::vector<std::string>, std::set<std::pair<const notes::IndexedFile*, std::uint32_t>>>
      listed_;
  std::map<const notes::IndexedFile*, std::vector<notes::IndexedListItem>> lists_;
};

std::optional<Value> group_value(const std::vector<std::string>& names) {
  List keys;
  for (const std::string& name : names) keys.push_back(Value::text(name));
  if (keys.empty()) return std::nullopt;
  return keys.size() == 1 ? keys[0] : Value::list(std::move(keys));
}

std::string cell_or_group_text(const Value& value) {
  if (!value.is(Kind::list)) return std::string(value.as_text());
  std::vector<std::string_view> names;
  for (const Value& name : value.as_list()) names.push_back(name.as_text());
  return join(names, " › ");
}

}  // namespace

Result<Table> run(std::string_view source, const Context& context) {
  const notes::TaskSettings settings = notes::TaskSettings::read(context.reader.settings());
  const LocalDate today = date_of(to_local(context.now_ms));
  VC_TRY(const Query query, parse_query(source, {settings, today, context.self}));
  const std::vector<Task> tasks = matching_tasks(query.filter, context, settings);
  const std::vector<PlacedTask> rows = arrange(tasks, query, today, context.budget);

  Table table{.columns = {{"task", "Task"}},
              .total = rows.size(),
              .shape = Shape::list,
              .text_of = cell_or_group_text};
  ItemWriter writer(query.layout, settings, today, rows);
  const Range window = context.window.within(rows.size());
  for (std::size_t at = window.begin; at < window.end && context.budget.step(); ++at) {
    const Task& task = *rows[at].task;
    table.rows.push_back({.path = task.file->path,
                          .line = task.item.line,
                          .group = group_value(rows[at].groups),
                          .cells = {Value::borrowed(task.fields.text())},
                          .item = writer.item(rows[at])});
  }
  VC_CHECK(context.budget.check());
  return table;
}

}  // namespace vc::query::tasks
