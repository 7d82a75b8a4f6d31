#include "notes/parse/note.h"

#include <algorithm>

#include "notes/parse/block_scanner.h"
#include "notes/parse/characters.h"
#include "notes/parse/inline_scanner.h"
#include "notes/parse/yaml/readers.h"

namespace vc::notes {

using namespace chars;

namespace {

constexpr std::string_view kFence = "---";
constexpr std::string_view kDrawingKey = "excalidraw-plugin";
constexpr std::string_view kKanbanKey = "kanban-plugin";

std::vector<std::uint32_t> find_line_starts(std::string_view text) {
  constexpr std::size_t kShortLine = 24;
  std::vector<std::uint32_t> starts;
  starts.reserve((text.size() / kShortLine) + 1);
  const bool has_returns = contains(text, "\r");
  std::size_t at = 0;
  do {
    starts.push_back(static_cast<std::uint32_t>(at));
    at = has_returns ? next_line(text, at) : std::min(text.find('\n', at), text.size()) + 1;
  } while (at < text.size());
  return starts;
}

bool declares_plugin(std::string_view text, const Frontmatter& frontmatter, std::string_view name) {
  const std::size_t key = slice(text, frontmatter.yaml).find(name);
  if (key == std::string_view::npos) return false;
  const auto properties = read_yaml_mapping(text, frontmatter.yaml);
  // A slip elsewhere in the YAML must not leave a plugin's data unprotected.
  if (!properties) return is_line_break(text[frontmatter.yaml.begin + key - 1]);
  const YamlNode* value = nullptr;
  for (std::size_t at = 0; at + 1 < properties->children.size(); at += 2) {
    if (properties->children[at].text == name) value = &properties->children[at + 1];
  }
  if (value == nullptr) return false;
  switch (value->kind) {
    case YamlKind::null:
      return false;
    case YamlKind::boolean:
      return value->text[0] == 't' || value->text[0] == 'T';
    case YamlKind::number:
      return value->text.find_first_not_of("+-0.") != std::string::npos;
    case YamlKind::string:
      return !value->text.empty();
    default:
      return true;
  }
}

// Gives the headings from `first` on their parents and ends.
void nest_headings(std::vector<Heading>& headings, std::size_t first, std::size_t end) {
  std::optional<std::size_t> open;
  for (std::size_t index = first; index < headings.size(); ++index) {
    Heading& heading = headings[index];
    for (; open && headings[*open].level >= heading.level; open = headings[*open].parent) {
      headings[*open].section_end = heading.range.begin;
    }
    heading.parent = open;
    heading.section_end = end;
    open = index;
  }
}

}  // namespace

std::optional<Frontmatter> find_frontmatter(std::string_view text) {
  const std::size_t begin = bom_size(text);
  const std::string_view opening = text.substr(begin);
  if (!opening.starts_with("---\n") && !opening.starts_with("---\r")) return std::nullopt;
  const std::size_t yaml = next_line(text, begin);
  for (std::size_t line = yaml; line < text.size(); line = next_line(text, line)) {
    if (!text.substr(line).starts_with(kFence)) continue;
    const std::size_t next = next_line(text, line);
    if (skip(text, line + kFence.size(), is_ascii_space) >= next) {
      return Frontmatter{{begin, next}, {yaml, line}};
    }
  }
  return std::nullopt;
}

Note Note::scan(std::string_view text) {
  Note note;
  note.text_ = text;
  note.line_starts_ = find_line_starts(text);
  note.frontmatter_ = find_frontmatter(text);
  note.body_begin_ = note.frontmatter_ ? note.frontmatter_->range.end : bom_size(text);
  if (note.frontmatter_ && declares_plugin(text, *note.frontmatter_, kDrawingKey)) {
    note.drawing_ = map_drawing(text, note.body_begin_);
  }
  note.scan_body({});
  // A label may be defined below its use. Few notes define any, so those are scanned twice.
  if (const auto definitions = note.link_definitions(); !definitions.empty()) {
    LabelIndex labels;
    for (std::size_t index = 0; index < definitions.size(); ++index) {
      labels.emplace(label_key(note.text(definitions[index].label)), index);
    }
    note.parts_ = {};
    note.scan_body(labels);
  }
  if (note.frontmatter_ && !note.drawing_ &&
      declares_plugin(text, *note.frontmatter_, kKanbanKey)) {
    note.map_kanban();
  }
  return note;
}

void Note::scan_body(const LabelIndex& labels) {
  const auto scan_stretch = [&](Range stretch) {
    const std::size_t headings_before = parts_.headings.size();
    BlockScanner(text_.substr(0, stretch.end), parts_, labels).scan(stretch.begin, line_starts_);
    nest_headings(parts_.headings, headings_before, stretch.end);
  };
  if (!drawing_) {
    scan_stretch(body());
    return;
  }
  // Apart, so that a fence left open in one stretch cannot swallow the next.
  const Range scene = drawing_->scene_block.value_or(Range{text_.size(), text_.size()});
  scan_stretch(drawing_->back);
  scan_stretch({drawing_->data.begin, scene.begin});
  scan_stretch({scene.end, text_.size()});
}

void Note::map_kanban() {
  KanbanBoard& board = kanban_.emplace(KanbanBoard{text_.size(), std::nullopt});
  const auto end_sections_at = [this](std::size_t end) {
    for (Heading& heading : parts_.headings) {
      if (heading.range.end <= end) heading.section_end = std::min(heading.section_end, end);
    }
  };
  for (const Range& comment : parts_.comment_blocks) {
    if (trim_start(text(comment).substr(2)).starts_with("kanban:settings")) {
      board.settings = line_begin(text_, comment.begin);
    }
  }
  end_sections_at(board.settings);
  // The archive's title is translated, so it is known by its rule.
  for (std::size_t index = parts_.headings.size(); index-- > 0;) {
    const std::size_t end =
        skip_back(text_, body_begin_, parts_.headings[index].range.begin, is_ascii_space);
    const std::size_t rule = line_begin(text_, end);
    if (text({rule, end}) != "***") continue;
    board.archive = index;
    end_sections_at(rule);
    return;
  }
}

std::string_view Note::line_break() const {
  return line_break_of(text_);
}

std::size_t Note::line_of(std::size_t offset) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(line_starts_, offset) -
                                  line_starts_.begin());
}

Range Note::line(std::size_t number) const {
  const std::size_t begin = line_starts_.at(number - 1);
  const std::size_t next = number < line_starts_.size() ? line_starts_[number] : text_.size();
  return {begin, before_line_break(text_, begin, next)};
}

std::optional<std::size_t> Note::heading_at(std::size_t offset) const {
  const auto after = std::ranges::upper_bound(
      parts_.headings, offset, {}, [](const Heading& heading) { return heading.range.begin; });
  if (after == parts_.headings.begin()) return std::nullopt;
  return static_cast<std::size_t>(after - parts_.headings.begin()) - 1;
}

std::vector<Link> scan_inline_links(std::string_view text) {
  NoteParts parts;
  const LabelIndex no_labels;
  InlineScanner(text, parts, no_labels).scan({0, text.size()});
  return std::move(parts.links);
}

std::string label_key(std::string_view label) {
  return fold_case(join(split_words(label), " "));
}

bool is_valid_tag(std::string_view name) {
  return !name.empty() && tag_name_end(name, 0) == name.size();
}

bool is_valid_block_id(std::string_view id) {
  return !id.empty() && std::ranges::all_of(id, is_block_id_character);
}

}  // namespace vc::notes
