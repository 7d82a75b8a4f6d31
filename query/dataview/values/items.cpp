#include "query/dataview/values/items.h"

#include <algorithm>
#include <array>
#include <span>
#include <unordered_set>
#include <utility>

#include "base/calendar/calendar.h"
#include "base/text/strings.h"
#include "notes/parse/inline_fields.h"
#include "notes/parse/note.h"
#include "query/dataview/syntax/tokens.h"
#include "query/dataview/values/fields.h"
#include "query/dataview/values/links.h"

namespace vc::query::dataview {
namespace {

using notes::IndexedListItem;

constexpr std::array<std::array<std::string_view, 2>, 8> kDateEmoji = {{
    {"📅", "due"},
    {"📆", "due"},
    {"🗓", "due"},
    {"✅", "completion"},
    {"➕", "created"},
    {"🛫", "start"},
    {"⏳", "scheduled"},
    {"⌛", "scheduled"},
}};

// The first YYYY-MM-DD that follows the emoji.
std::optional<std::string_view> date_after(std::string_view text, std::string_view emoji) {
  constexpr std::string_view kAsPicture = "\uFE0F";
  for (std::size_t at = 0; (at = text.find(emoji, at)) != std::string_view::npos;) {
    at += emoji.size();
    if (text.substr(at).starts_with(kAsPicture)) at += kAsPicture.size();
    const std::string_view day = text.substr(at + space_size(text.substr(at)), kIsoDateSize);
    if (parse_iso_date(day)) return day;
  }
  return std::nullopt;
}

bool is_completed(const IndexedListItem& item) {
  return item.mark == "x" || item.mark == "X";
}

std::size_t line_count(const IndexedListItem& item) {
  return 1 + static_cast<std::size_t>(std::ranges::count(item.text, '\n'));
}

// Dataview counts lines from 0.
Value line_value(std::size_t line) {
  return Value::number(static_cast<double>(line - 1));
}

Value tags_in_item(std::string_view text) {
  List tags;
  if (contains(text, "#")) {
    const notes::Note scanned = notes::Note::scan(text);
    std::unordered_set<std::string_view> seen;
    for (const notes::Tag& tag : scanned.inline_tags()) {
      if (seen.insert(tag.name).second) tags.push_back(Value::borrowed(tag.range.of(text)));
    }
  }
  return Value::list(std::move(tags));
}

Value links_in_item(std::string_view text, const Origin& origin) {
  List links;
  for (const notes::Link& written : notes::scan_inline_links(text)) {
    Link link{.path = notes::link_path(text, written),
              .subpath = notes::link_subpath(text, written),
              .embed = written.embed,
              .from = origin.path};
    if (!written.alias.empty()) link.label = written.alias.of(text);
    links.push_back(resolved_link(origin.targets, std::move(link)));
  }
  return Value::list(std::move(links));
}

}  // namespace

List list_items(Pages& pages, const notes::IndexedFile& note, bool only_tasks) {
  std::vector<IndexedListItem> items = notes::list_items_of(note);
  if (items.empty() || !pages.context().budget.step(items.size())) return {};
  std::vector<std::size_t> ends(items.size());
  for (std::size_t index = items.size(); index-- > 0;) {
    ends[index] = std::max(ends[index], index + 1);
    if (const auto parent = items[index].parent) {
      ends[*parent] = std::max(ends[*parent], ends[index]);
    }
  }
  const auto outline = std::make_shared<const ItemRecord::Outline>(
      ItemRecord::Outline{pages, note, std::move(items), std::move(ends)});
  List records;
  for (std::size_t index = 0; index < outline->items.size(); ++index) {
    if (only_tasks && !outline->items[index].is_task()) continue;
    records.push_back(Value::custom(std::make_shared<ItemRecord>(outline, index)));
  }
  return records;
}

ItemRecord::ItemRecord(std::shared_ptr<const Outline> outline, std::size_t index)
    : Record(outline->pages.context().budget), outline_(std::move(outline)), index_(index) {}

std::optional<Value> ItemRecord::find(std::string_view key) const {
  const IndexedListItem& self = item();
  const notes::IndexedFile& note = outline_->note;
  if (key == "text") return Value::borrowed(self.text);
  if (key == "line") return line_value(self.line);
  if (key == "path") return path_text(note.path);
  if (key == "task" || key == "real") return Value::boolean(self.is_task());
  if (key == "tags") return tags_in_item(self.text);
  if (key == "outlinks") return links_in_item(self.text, {outline_->pages.targets(), note.path});
  if (key == "link" && !self.block_id.empty()) {
    return link_to(note, "^" + std::string(self.block_id));
  }
  if (key == "section" || key == "link" || key == "header") return link_to(note, self.heading);
  if (key == "children" || key == "subtasks") return children();
  if (key == "lineCount") return Value::number(static_cast<double>(line_count(self)));
  if (key == "position") return position();
  if (key == "symbol") return Value::borrowed(self.marker);
  if (key == "annotated") return Value::boolean(!fields().empty());
  if (key == "parent" && self.parent) return line_value(outline_->items[*self.parent].line);
  if (key == "blockId" && !self.block_id.empty()) return Value::borrowed(self.block_id);
  return self.is_task() ? task_field(key) : own_field(key);
}

std::optional<Value> ItemRecord::task_field(std::string_view key) const {
  if (key == "status") return Value::borrowed(item().mark);
  if (key == "checked") return Value::boolean(item().mark != " ");
  if (key == "completed") return Value::boolean(is_completed(item()));
  if (key == "fullyCompleted") {
    const auto family = std::span(outline_->items).subspan(index_, outline_->ends[index_] - index_);
    return Value::boolean(std::ranges::all_of(family, [](const IndexedListItem& member) {
      return !member.is_task() || is_completed(member);
    }));
  }
  std::optional<Value> field = own_field(key);
  return field || key != "completion" ? field : own_field("completed");
}

std::vector<std::string> ItemRecord::keys() const {
  // Without second names such as `subtasks`, which would double a list's size at every level.
  std::vector<std::string> all = {"symbol",   "link",      "section",   "text",          "tags",
                                  "line",     "lineCount", "path",      "outlinks",      "children",
                                  "position", "task",      "annotated", "parent",        "blockId",
                                  "status",   "checked",   "completed", "fullyCompleted"};
  for (const notes::IndexedField& field : fields()) {
    all.emplace_back(field.key);
    all.push_back(twin_of(field.key));
  }
  return all;
}

std::optional<Record::Place> ItemRecord::place() const {
  constexpr std::size_t kAfterFileAndPage = 2;
  return Place{outline_->note.path, kAfterFileAndPage + index_};
}

std::vector<notes::IndexedField> ItemRecord::fields() const {
  const std::string_view text = item().text;
  const auto owner = item().is_task() ? notes::FieldOwner::task : notes::FieldOwner::list_item;
  std::vector<notes::IndexedField> all;
  for (const notes::InlineField& field : notes::inline_fields(text, owner)) {
    all.push_back({field.key.of(text), field.value.of(text)});
  }
  if (!contains(text, "-")) return all;
  std::string_view last_key;
  for (const auto& [emoji, key] : kDateEmoji) {
    const auto day = key == last_key ? std::nullopt : date_after(text, emoji);
    if (!day) continue;
    all.push_back({key, *day});
    last_key = key;
  }
  return all;
}

std::optional<Value> ItemRecord::own_field(std::string_view key) const {
  const Origin origin{outline_->pages.targets(), outline_->note.path};
  FieldSearch search(key);
  for (const notes::IndexedField& field : fields()) {
    search.offer(field.key, [&] { return inline_value(field.value, origin); });
  }
  return std::move(search).result();
}

Value ItemRecord::children() const {
  List records;
  const std::vector<std::size_t>& ends = outline_->ends;
  for (std::size_t child = index_ + 1; child < ends[index_]; child = ends[child]) {
    records.push_back(Value::custom(std::make_shared<ItemRecord>(outline_, child)));
  }
  return Value::list(std::move(records));
}

Value ItemRecord::position() const {
  const auto at = [](std::size_t line) { return Value::object({{"line", line_value(line)}}); };
  return Value::object(
      {{"start", at(item().line)}, {"end", at(item().line + line_count(item()) - 1)}});
}

}  // namespace vc::query::dataview
