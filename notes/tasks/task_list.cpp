#include "notes/tasks/task_list.h"

#include <algorithm>
#include <string_view>

#include "notes/parse/characters.h"
#include "notes/parse/line_syntax.h"

namespace vc::notes {

using namespace chars;

namespace {

constexpr std::size_t kListTabStop = 4;

std::size_t column_after(std::size_t column, char c) {
  return c == '\t' ? column + kListTabStop - (column % kListTabStop) : column + 1;
}

std::string_view margin_of(const Note& note, std::size_t item) {
  return note.text({item_line_begin(note, item), note.list_items()[item].marker});
}

// A later line of an item, less as many columns as the item's margin has.
std::string without_margin(std::string_view line, std::string_view margin) {
  std::size_t width = 0;
  for (const char c : margin) width = column_after(width, c);
  auto quotes = std::ranges::count(margin, '>');
  std::size_t column = 0;
  std::size_t at = 0;
  for (; at < line.size() && column < width; ++at) {
    if (!is_space_or_tab(line[at]) && (line[at] != '>' || quotes-- == 0)) break;
    column = column_after(column, line[at]);
  }
  return std::string(column > width ? column - width : 0, ' ').append(line.substr(at));
}

std::string_view leading_marker(std::string_view item) {
  return item.substr(0, skip(item, 0, is_digit) + 1);
}

std::string following_marker(std::string_view marker) {
  const auto number = parse_integer(marker.substr(0, marker.size() - 1));
  return number ? std::to_string(*number + 1) + marker.back() : std::string(marker);
}

// Whether only blank lines lie between the two.
bool is_next_in_list(const Note& note, std::size_t item, std::size_t next) {
  const auto items = note.list_items();
  return items[next].parent == items[item].parent &&
         std::ranges::all_of(note.text({items[item].end, items[next].marker}),
                             [](char c) { return is_ascii_space(c) || c == '>'; });
}

std::size_t outermost_item(const Note& note, std::size_t item) {
  while (const auto parent = note.list_items()[item].parent) item = *parent;
  return item;
}

std::size_t last_of_list(const Note& note, std::size_t item, std::size_t end) {
  const auto items = note.list_items();
  for (std::size_t next = item + 1; next < items.size() && items[next].marker < end; ++next) {
    if (items[next].marker < items[item].end) continue;
    if (!is_next_in_list(note, item, next)) break;
    item = next;
  }
  return item;
}

std::optional<std::size_t> item_to_follow(const Note& note, Range scope) {
  std::optional<std::size_t> last, last_task;
  for (std::size_t item = 0; item < note.list_items().size(); ++item) {
    if (!scope.contains(note.list_items()[item].marker)) continue;
    last = item;
    if (note.list_items()[item].task) last_task = item;
  }
  if (last_task) return last_of_list(note, outermost_item(note, *last_task), scope.end);
  if (!last) return std::nullopt;
  const std::size_t item = outermost_item(note, *last);
  const bool ends_text =
      trim(note.text({std::min(note.list_items()[item].end, scope.end), scope.end})).empty();
  return ends_text && !contains(margin_of(note, item), ">") ? std::optional(item) : std::nullopt;
}

// Without its subsections.
Range own_text_of(const Note& note, std::size_t heading) {
  const auto headings = note.headings();
  const std::size_t end = headings[heading].section_end;
  return {headings[heading].range.end,
          heading + 1 < headings.size() ? std::min(end, headings[heading + 1].range.begin) : end};
}

}  // namespace

std::size_t item_line_begin(const Note& note, std::size_t item) {
  return std::max(line_begin(note.text(), note.list_items()[item].marker), note.body().begin);
}

std::optional<std::vector<Splice>> remove_item_keeping_children(const Note& note,
                                                                std::size_t item) {
  const auto items = note.list_items();
  const std::string_view text = note.text();
  const std::size_t second_line = next_line(text, items[item].marker);
  // In "- - [ ] a", the line is another item's too.
  const bool has_own_line = std::ranges::all_of(margin_of(note, item), line_syntax::is_margin);
  if (items[item].end <= line_end(text, items[item].marker)) {
    if (!has_own_line) return std::vector<Splice>{{{items[item].marker, items[item].end}, ""}};
    return std::vector{remove_lines(note, {item_line_begin(note, item), second_line})};
  }
  const std::size_t child = item + 1;
  if (child == items.size() || items[child].parent != item ||
      item_line_begin(note, child) < second_line ||
      !trim(note.text({second_line, item_line_begin(note, child)})).empty() || !has_own_line) {
    return std::nullopt;
  }
  std::string lifted;
  for (const std::string_view line :
       split_lines(note.text({item_line_begin(note, child), items[item].end}))) {
    lifted += trim(line).empty() ? std::string(line)
                                 : std::string(margin_of(note, item)) +
                                       without_margin(line, margin_of(note, child));
  }
  return std::vector<Splice>{{{item_line_begin(note, item), items[item].end}, std::move(lifted)}};
}

Result<ListEnd> ListEnd::find(const Note& note, const std::optional<Section>& section) {
  ListEnd end;
  end.line_break_ = note.line_break();
  end.scope_ = {note.body().begin, note.kanban() ? note.kanban()->settings : note.prose_end()};
  std::optional<std::size_t> heading;
  if (note.kanban() && !note.headings().empty()) heading = 0;
  if (section && section->type == SectionType::frontmatter) {
    return Error(Errc::patch_rejected, "A property cannot hold tasks.",
                 "Name a heading, or a block in a list.");
  }
  if (section && section->type == SectionType::block) {
    VC_TRY(const std::size_t block, find_block(note, section->target));
    end.scope_ = note.blocks()[block].range;
    const auto first =
        std::ranges::lower_bound(note.list_items(), end.scope_.begin, {}, &ListItem::marker);
    if (first == note.list_items().end() || !end.scope_.contains(first->marker)) {
      return Error(Errc::patch_rejected,
                   "The block " + quote(section->target) + " is no part of a list.",
                   "Name a heading, or a block in a list.");
    }
    end.follow_item(note,
                    last_of_list(note, static_cast<std::size_t>(first - note.list_items().begin()),
                                 note.prose_end()));
    end.scope_.end = std::max(end.scope_.end, end.offset_);
    return end;
  }
  if (section) {
    VC_TRY(heading, find_heading(note, section->target));
  }
  if (heading) end.scope_ = own_text_of(note, *heading);
  if (const auto item = item_to_follow(note, end.scope_)) {
    end.follow_item(note, *item);
  } else {
    end.start_list(note);
  }
  return end;
}

void ListEnd::follow_item(const Note& note, std::size_t item) {
  offset_ = line_end(note.text(), note.list_items()[item].end);
  before_ = line_break_;
  margin_ = margin_of(note, item);
  std::ranges::replace_if(margin_, [](char c) { return !line_syntax::is_margin(c); }, ' ');
  marker_ = leading_marker(note.text().substr(note.list_items()[item].marker));
}

void ListEnd::start_list(const Note& note) {
  const std::string_view text = note.text();
  const std::size_t written = skip_back(text, scope_.begin, scope_.end, is_ascii_space);
  if (written > scope_.begin) {
    offset_ = line_end(text, written);
    before_ = in_complete_lane(note, written) ? line_break_ : line_break_ + line_break_;
    return;
  }
  // Below a heading, the frontmatter or nothing. A blank line there stays on both sides.
  const bool has_blank = scope_.begin < scope_.end && is_line_break(text[scope_.begin]);
  offset_ = has_blank ? next_line(text, scope_.begin) : scope_.begin;
  if (offset_ > bom_size(text) && !is_line_break(text[offset_ - 1])) {
    before_ = line_break_;
  } else {
    after_ = has_blank && offset_ == scope_.end && offset_ < text.size() ? line_break_ + line_break_
                                                                         : line_break_;
  }
}

std::string ListEnd::fit(std::string_view lines, std::size_t margin) {
  const std::string_view own = leading_marker(lines.substr(margin));
  marker_ = marker_.empty() ? std::string(own) : following_marker(marker_);
  std::string fitted;
  for (const std::string_view whole : split_lines(lines)) {
    const std::string_view line = whole.substr(0, before_line_break(whole, 0, whole.size()));
    if (fitted.empty()) {
      fitted = margin_ + marker_ + std::string(line.substr(margin + own.size())) + '\n';
      continue;
    }
    // Children stay under the text, though the marker or the place of a tab stop may change.
    std::string inner = without_margin(line, lines.substr(0, margin));
    if (skip_run(inner, 0, ' ') > own.size()) inner.replace(0, own.size(), marker_.size(), ' ');
    if (inner.starts_with('\t') && margin_.ends_with(' ')) inner.replace(0, 1, kListTabStop, ' ');
    fitted.append(inner.empty() ? std::string(trim_end(margin_)) : margin_ + inner) += '\n';
  }
  return fitted;
}

Splice ListEnd::insert(std::string_view lines) const {
  lines = lines.substr(0, before_line_break(lines, 0, lines.size()));
  return {{offset_, offset_}, before_ + with_line_breaks(lines, line_break_) + after_};
}

bool in_complete_lane(const Note& note, std::size_t offset) {
  const std::optional<std::size_t> lane = note.heading_at(offset);
  if (!note.kanban() || !lane) return false;
  // The plugin writes "**Complete**" in the app's language.
  const std::string_view text = trim_start(note.text(own_text_of(note, *lane)));
  const std::string_view line = trim_end(text.substr(0, line_end(text, 0)));
  return line.size() > 4 && line.starts_with("**") && line.find("**", 2) == line.size() - 2;
}

}  // namespace vc::notes
