#include "notes/tasks/task_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <ranges>

#include "base/text/strings.h"
#include "base/time.h"

namespace vc::notes {
namespace {

constexpr std::string_view kEmojiStyle = "\uFE0F";
// Pasted text has these, and the plugin then misses the field.
constexpr std::string_view kNoBreakSpace = "\u00A0";

struct Signifier {
  std::string_view emoji;
  TaskField field;
  std::string_view priority{};
};

// The first of a field is the one to write.
constexpr Signifier kSignifiers[] = {{"📅", TaskField::due},
                                     {"⏳", TaskField::scheduled},
                                     {"🛫", TaskField::start},
                                     {"➕", TaskField::created},
                                     {"✅", TaskField::done},
                                     {"❌", TaskField::cancelled},
                                     {"🔁", TaskField::recurrence},
                                     {"🏁", TaskField::on_completion},
                                     {"🆔", TaskField::id},
                                     {"⛔", TaskField::depends_on},
                                     {"🔺", TaskField::priority, "highest"},
                                     {"⏫", TaskField::priority, "high"},
                                     {"🔼", TaskField::priority, "medium"},
                                     {"🔽", TaskField::priority, "low"},
                                     {"⏬", TaskField::priority, "lowest"},
                                     {"📆", TaskField::due},
                                     {"🗓", TaskField::due},
                                     {"⌛", TaskField::scheduled}};

// By TaskField.
constexpr std::string_view kTaskFieldKeys[] = {
    "id",    "dependsOn", "priority", "repeat",    "onCompletion", "created",
    "start", "scheduled", "due",      "cancelled", "completion"};

bool is_task_id_character(char c) {
  return is_ascii_alnum(c) || c == '_' || c == '-';
}

bool is_task_tag_character(char c) {
  return !is_ascii_space(c) &&
         std::string_view("!@#$%^&*(),.?\":{}|<>").find(c) == std::string_view::npos;
}

template <typename Fits>
std::size_t run_size(std::string_view text, Fits fits) {
  return static_cast<std::size_t>(std::ranges::find_if_not(text, fits) - text.begin());
}

std::size_t id_list_size(std::string_view text) {
  std::size_t size = run_size(text, is_task_id_character);
  while (size > 0) {
    std::string_view rest = trim_start(text.substr(size));
    if (!rest.starts_with(',')) break;
    rest = trim_start(rest.substr(1));
    const std::size_t id = run_size(rest, is_task_id_character);
    if (id == 0) break;
    size = text.size() - rest.size() + id;
  }
  return size;
}

// The start of `text` that can be a value of this field.
std::string_view leading_value(TaskField field, std::string_view text) {
  switch (field) {
    case TaskField::id:
      return text.substr(0, run_size(text, is_task_id_character));
    case TaskField::depends_on:
      return text.substr(0, id_list_size(text));
    case TaskField::priority:
    case TaskField::on_completion:
      return text.substr(0, run_size(text, is_ascii_letter));
    case TaskField::recurrence:
      return trim_end(text.substr(0, run_size(text, [](char c) {
                                    return is_ascii_alnum(c) || c == ' ' || c == ',' || c == '!';
                                  })));
    default:
      return text.substr(0, starts_with_date(text) ? kIsoDateSize : 0);
  }
}

std::optional<TaskFieldPlace> emoji_field_at(std::string_view text, std::size_t at) {
  std::string_view rest = text.substr(at);
  const auto* signifier = std::ranges::find_if(
      kSignifiers, [rest](const Signifier& each) { return rest.starts_with(each.emoji); });
  if (signifier == std::end(kSignifiers)) return std::nullopt;
  rest.remove_prefix(signifier->emoji.size());
  if (rest.starts_with(kEmojiStyle)) rest.remove_prefix(kEmojiStyle.size());
  std::string_view value = signifier->priority;
  if (value.empty()) {
    rest = trim_start(rest);
    while (rest.starts_with(kNoBreakSpace)) rest = trim_start(rest.substr(kNoBreakSpace.size()));
    value = leading_value(signifier->field, rest);
    rest.remove_prefix(value.size());
  }
  if (value.empty()) return std::nullopt;
  return TaskFieldPlace{
      signifier->field, TaskFormat::emoji, {at, text.size() - rest.size()}, value};
}

std::optional<TaskFieldPlace> bracketed_field_at(std::string_view text, std::size_t at) {
  const std::size_t close = text.find_first_of("[]()", at + 1);
  if (close == std::string_view::npos || text[close] != (text[at] == '[' ? ']' : ')')) {
    return std::nullopt;
  }
  const std::string_view inside = text.substr(at + 1, close - at - 1);
  const std::size_t colons = inside.find("::");
  if (colons == std::string_view::npos) return std::nullopt;
  const auto* key = std::ranges::find_if(kTaskFieldKeys, [&](std::string_view each) {
    return equals_ignoring_ascii_case(each, trim(inside.substr(0, colons)));
  });
  if (key == std::end(kTaskFieldKeys)) return std::nullopt;
  const auto field = static_cast<TaskField>(key - kTaskFieldKeys);
  const std::string_view value = trim(inside.substr(colons + 2));
  if (leading_value(field, value).empty()) return std::nullopt;
  if (field == TaskField::priority && !priority_named(value)) return std::nullopt;
  return TaskFieldPlace{field, TaskFormat::dataview, {at, close + 1}, value};
}

std::size_t block_id_begin(std::string_view text) {
  const std::size_t caret = text.rfind(" ^");
  if (caret == std::string_view::npos) return text.size();
  const std::string_view id = text.substr(caret + 2);
  return !id.empty() && std::ranges::all_of(id, is_task_id_character) ? caret : text.size();
}

bool is_task_tag(std::string_view word) {
  return word.size() > 1 && word[0] == '#' &&
         std::ranges::all_of(word.substr(1), is_task_tag_character);
}

// Dataview's fields may have a comma after them.
std::string_view gap_after(const TaskFieldPlace& place, std::string_view text, std::size_t end) {
  const std::string_view gap = trim(text.substr(place.range.end, end - place.range.end));
  return gap.substr(place.format == TaskFormat::dataview && gap.starts_with(',') ? 1 : 0);
}

std::string field_text(TaskField field, std::string_view value, TaskFormat format) {
  if (format == TaskFormat::dataview) {
    return fmt::format("[{}:: {}]", kTaskFieldKeys[static_cast<std::size_t>(field)], value);
  }
  if (field == TaskField::priority) {
    return std::string(std::ranges::find(kSignifiers, value, &Signifier::priority)->emoji);
  }
  return fmt::format("{} {}", std::ranges::find(kSignifiers, field, &Signifier::field)->emoji,
                     value);
}

}  // namespace

std::optional<Priority> priority_named(std::string_view name) {
  const auto* found = std::ranges::find(kPriorityNames, ascii_lower(name));
  if (found == std::end(kPriorityNames)) return std::nullopt;
  return static_cast<Priority>(found - kPriorityNames);
}

TaskText::TaskText(std::string_view text, TaskFormat format)
    : text_(text), format_(format), block_id_(block_id_begin(text)) {
  const std::string_view body = text.substr(0, block_id_);
  for (std::size_t at = 0; at < body.size(); ++at) {
    const char c = body[at];
    const bool is_bracket = c == '[' || c == '(';
    if (!is_bracket && c != '\xE2' && c != '\xF0') continue;
    if (const auto place = is_bracket ? bracketed_field_at(body, at) : emoji_field_at(body, at)) {
      places_.push_back(*place);
      at = place->range.end - 1;
    }
  }
  mark_read_places();
}

void TaskText::mark_read_places() {
  std::size_t end = block_id_;
  for (TaskFieldPlace& place : std::views::reverse(places_)) {
    const std::string_view gap = gap_after(place, text_, end);
    if (place.format != format_ || leading_value(place.field, place.value) != place.value ||
        contains(place.range.of(text_), kNoBreakSpace) ||
        !std::ranges::all_of(split_words(gap), is_task_tag)) {
      break;
    }
    place.is_read = true;
    end = place.range.begin;
  }
  // Amid the words, an arrow is just an arrow.
  std::erase_if(places_, [](const TaskFieldPlace& place) {
    return !place.is_read && place.format == TaskFormat::emoji && place.field < TaskField::created;
  });
}

std::optional<std::string_view> TaskText::value(TaskField field) const {
  for (const TaskFieldPlace& place : places_) {
    if (place.is_read && place.field == field) return place.value;
  }
  return std::nullopt;
}

std::optional<LocalDate> TaskText::date(TaskField field) const {
  return parse_iso_date(value(field).value_or(""));
}

std::optional<LocalDate> TaskText::date_anywhere(TaskField field) const {
  std::optional<LocalDate> found = date(field);
  for (const TaskFieldPlace& place : places_) {
    if (!found && place.field == field) found = parse_iso_date(place.value.substr(0, kIsoDateSize));
  }
  return found;
}

Priority TaskText::priority(bool anywhere) const {
  std::optional<std::string_view> name = value(TaskField::priority);
  for (const TaskFieldPlace& place : places_) {
    if (anywhere && !name && place.field == TaskField::priority) name = place.value;
  }
  return name ? priority_named(*name).value_or(Priority::none) : Priority::none;
}

std::string TaskText::description() const {
  auto place = std::ranges::find_if(places_, &TaskFieldPlace::is_read);
  std::string words(trim(text_.substr(0, place == places_.end() ? block_id_ : place->range.begin)));
  for (; place != places_.end(); ++place) {
    const std::size_t end = place + 1 == places_.end() ? block_id_ : (place + 1)->range.begin;
    for (const std::string_view tag : split_words(gap_after(*place, text_, end))) {
      words.append(words.empty() ? "" : " ").append(tag);
    }
  }
  return words;
}

std::string TaskText::without(TaskField field, bool is_read) const {
  std::vector<Splice> cuts;
  for (const TaskFieldPlace& place : places_) {
    if (place.field != field || place.is_read != is_read) continue;
    Range cut{trim_end(text_.substr(0, place.range.begin)).size(), place.range.end};
    if (is_read && place.format == TaskFormat::dataview && text_.substr(cut.end).starts_with(',')) {
      ++cut.end;
    }
    cuts.push_back({cut, ""});
  }
  return std::string(trim(spliced(text_, std::move(cuts))));
}

std::string TaskText::without_unread(TaskField field) const {
  return without(field, false);
}

std::string TaskText::with(TaskField field, std::string_view new_value) const {
  if (new_value.empty()) return without(field, true);
  const std::string written = field_text(field, new_value, format_);
  for (const TaskFieldPlace& place : places_) {
    if (!place.is_read || place.field != field) continue;
    if (field == TaskField::priority && format_ == TaskFormat::emoji) {
      return spliced(text_, {{place.range, written}});
    }
    const auto begin = static_cast<std::size_t>(place.value.data() - text_.data());
    return spliced(text_, {{{begin, begin + place.value.size()}, std::string(new_value)}});
  }
  const auto later = std::ranges::find_if(places_, [field](const TaskFieldPlace& place) {
    return place.is_read && place.field > field;
  });
  const std::size_t at =
      trim_end(text_.substr(0, later == places_.end() ? block_id_ : later->range.begin)).size();
  const std::string gap = format_ == TaskFormat::dataview ? "  " : " ";
  return std::string(trim(spliced(text_, {{{at, at}, at == 0 ? written + gap : gap + written}})));
}

std::vector<std::string_view> task_tags(std::string_view description) {
  std::vector<std::string_view> tags;
  for (const std::string_view word : split_words(description)) {
    const std::size_t size = word[0] == '#' ? run_size(word.substr(1), is_task_tag_character) : 0;
    if (size > 0) tags.push_back(word.substr(0, size + 1));
  }
  return tags;
}

}  // namespace vc::notes
