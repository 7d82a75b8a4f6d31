// Edits of the text under a heading, and of the end of a note.
#include <algorithm>

#include "notes/edit/section_parts.h"
#include "notes/edit/surroundings.h"
#include "notes/parse/characters.h"
#include "notes/parse/line_syntax.h"

namespace vc::notes {

using namespace chars;

namespace {

constexpr std::size_t kDeepestHeading = 6;

bool is_list_line(std::string_view line) {
  line = trim(line);
  return line_syntax::list_marker(line) > 0 && !line_syntax::is_thematic_break(line);
}

// Whether the last line of a text that ends with a line break is blank.
bool ends_with_blank_line(std::string_view text) {
  return ends_in_line_break(text) && trim(text.substr(line_begin(text, text.size() - 1))).empty();
}

// One edit of the lines `body`, after which comes a heading, a drawing's data or nothing.
class BodyEdit {
 public:
  BodyEdit(const Note& note, Range body, std::string_view content)
      : note_(note),
        text_(note.text()),
        body_(body),
        content_(with_line_breaks(content, note.line_break())) {}

  Splice prepend() const {
    return join_table(note_, body_, content_, PatchOperation::prepend)
        .value_or(on_own_lines({body_.begin, body_.begin}));
  }
  Splice replace() const { return keeping_gap(on_own_lines(body_)); }
  Splice add_at_end() const { return on_own_lines({body_.end, body_.end}); }

  Splice append() const {
    if (auto rows = join_table(note_, body_, content_, PatchOperation::append)) return *rows;
    const std::size_t text_end = skip_back(text_, body_.begin, body_.end, is_ascii_space);
    const std::size_t lines_end =
        text_end == body_.begin ? text_end : std::min(next_line(text_, text_end), body_.end);
    if (text_end > body_.begin && continues_line_at(text_end)) {
      return rows_before_id(text_end).value_or(on_own_lines({lines_end, lines_end}));
    }
    if (body_.end == text_.size()) return on_own_lines({lines_end, body_.end});
    return keeping_gap(add_at_end());
  }

  Splice append_trimmed() const {
    const std::size_t text_end = skip_back(text_, body_.begin, body_.end, is_ascii_space);
    if (text_end == body_.begin) return on_own_lines(body_);
    if (const Heading* last = heading_on(text_end - 1)) {
      return on_own_lines({last->range.end, body_.end});
    }
    return ending_its_line({{text_end, body_.end}, content_});
  }

  Splice prepend_trimmed() const {
    const std::size_t text_begin = skip(text_.substr(0, body_.end), body_.begin, is_ascii_space);
    if (text_begin == body_.end) return on_own_lines(body_);
    if (const Heading* first = heading_on(text_begin)) {
      return on_own_lines({body_.begin, first->range.begin});
    }
    return {{body_.begin, text_begin}, content_};
  }

 private:
  const Heading* heading_on(std::size_t at) const {
    const auto index = note_.heading_at(at);
    const bool on_it = index && note_.headings()[*index].range.contains(at);
    return on_it ? &note_.headings()[*index] : nullptr;
  }

  // Whether the content is more of the list or table whose last line ends at `end`.
  bool continues_line_at(std::size_t end) const {
    const std::string_view last = slice(text_, {line_begin(text_, end), end});
    const std::string_view first = std::string_view(content_).substr(0, line_end(content_, 0));
    if (is_list_line(last)) return is_list_line(first);
    if (trim_start(last).starts_with('|')) return trim_start(first).starts_with('|');
    // Rows need no outer bars.
    return std::ranges::any_of(note_.tables(), [&](const Table& table) {
      return table.range.contains(end - 1) && contains(first, "|") &&
             line_syntax::table_row_columns(first) == table.columns;
    });
  }

  std::optional<Splice> rows_before_id(std::size_t text_end) const {
    for (const Table& table : note_.tables()) {
      if (!table.range.contains(text_end - 1)) continue;
      const std::size_t end = end_of_rows(note_, table);
      if (end == table.range.end) break;
      return Splice{{end, end}, std::string(note_.line_break()).append(trim_end(content_))};
    }
    return std::nullopt;
  }

  Splice on_own_lines(Range range) const {
    const bool within_line =
        range.begin > bom_size(text_) && !is_line_break(text_[range.begin - 1]);
    const std::string_view opening = within_line && !content_.empty() ? note_.line_break() : "";
    return ending_its_line({range, std::string(opening) + content_});
  }

  Splice ending_its_line(Splice splice) const {
    const bool stays_open = splice.range.end == text_.size() && !ends_in_line_break(text_);
    if (stays_open || splice.text.empty()) return splice;
    if (!ends_in_line_break(splice.text)) splice.text += note_.line_break();
    return splice;
  }

  // If a blank line stood before whatever follows the body, one still does.
  Splice keeping_gap(Splice splice) const {
    if (body_.end < text_.size() && ends_with_blank_line(body_.of(text_)) &&
        !ends_with_blank_line(splice.text)) {
      splice.text += note_.line_break();
    }
    return splice;
  }

  const Note& note_;
  std::string_view text_;
  Range body_;
  std::string content_;
};

// A lane that completes its cards says so in a bold line above them, which must stay there.
Range below_lane_marker(const Note& note, Range body, std::string_view content) {
  const std::size_t first = trim_range(note.text(), body).begin;
  if (!note.kanban() || first == body.end || trim(content).starts_with("**")) return body;
  const std::string_view line = trim_end(note.text({first, line_end(note.text(), first)}));
  if (!line.starts_with("**") || !line.ends_with("**")) return body;
  return {next_line(note.text(), first), body.end};
}

Splice edit_heading_body(const Note& note, Range body, const SectionPatch& patch) {
  const BodyEdit edit(note, below_lane_marker(note, body, patch.content), patch.content);
  const bool trims = patch.options.trim_target_whitespace;
  if (patch.operation == PatchOperation::replace) return edit.replace();
  if (patch.content.empty()) return {{body.end, body.end}, ""};
  if (patch.operation == PatchOperation::append)
    return trims ? edit.append_trimmed() : edit.append();
  return trims ? edit.prepend_trimmed() : edit.prepend();
}

Result<std::string> new_heading_line(std::size_t level, std::string_view title) {
  if (level > kDeepestHeading) {
    return Error(Errc::patch_rejected, "A new heading would lie deeper than level six.",
                 "Create it under a higher heading.");
  }
  const std::string line = std::string(level, '#') + ' ' + std::string(title);
  if (title.empty() || title.find_first_of("\r\n") != std::string_view::npos ||
      line_syntax::hash_heading(title) || line_syntax::hash_heading(line)->text.of(line) != title) {
    return Error(Errc::patch_rejected, quote(title) + " cannot be the title of a heading.",
                 "Give titles on one line, without '#' marks or surrounding spaces, as in "
                 "\"Parent::Child\".");
  }
  return line + '\n';
}

// The deepest heading on a path that exists, and the rest of the path.
struct KnownAncestor {
  std::optional<std::size_t> heading;
  std::string_view missing;
};

Result<KnownAncestor> known_ancestor(const Note& note, std::string_view target) {
  std::size_t cut = target.rfind(kHeadingSeparator);
  for (std::size_t tried = 0; tried < kDeepestHeading && cut != std::string_view::npos; ++tried) {
    const Result<std::size_t> found = find_heading(note, target.substr(0, cut));
    if (found) return KnownAncestor{*found, target.substr(cut + kHeadingSeparator.size())};
    if (found.error().code != Errc::section_target_missing) return found.error();
    cut = target.substr(0, cut).rfind(kHeadingSeparator);
  }
  return KnownAncestor{std::nullopt, target};
}

Result<SectionEdit> create_heading(const Note& note, const SectionPatch& patch) {
  VC_TRY(const KnownAncestor known, known_ancestor(note, patch.section.target));
  const auto [ancestor, missing] = known;
  if (ancestor) {
    // It may have been named by its leaf alone, and more of the path may exist below it.
    SectionPatch in_full = patch;
    in_full.section.target =
        heading_path(note, *ancestor).append(kHeadingSeparator).append(missing);
    if (in_full.section.target != patch.section.target) return patch_heading(note, in_full);
  }
  // On a board, lanes are of the second level.
  const int top = note.kanban() ? 1 : 0;
  auto level = static_cast<std::size_t>(ancestor ? note.headings()[*ancestor].level : top);
  std::string added;
  for (const std::string_view title : split(missing, kHeadingSeparator)) {
    VC_TRY(const std::string line, new_heading_line(++level, title));
    added += line;
  }
  const std::size_t end =
      ancestor ? note.headings()[*ancestor].section_end : end_for_new_text(note);
  const auto starts_with_heading = [end](const Note& edited, const Splice& splice) {
    const std::size_t mark = end + splice.text.find('#');
    const auto heading = edited.heading_at(mark);
    return heading && edited.headings()[*heading].range.begin == mark;
  };
  const Splice wanted = BodyEdit(note, {end, end}, added.append(patch.content)).add_at_end();
  std::optional<Splice> splice = set_apart(note, wanted, starts_with_heading);
  if (!splice) return unclosed_block_error();
  return SectionEdit{{*std::move(splice)}, patch.section.target};
}

}  // namespace

Error unclosed_block_error() {
  return {
      Errc::patch_rejected,
      "A heading or block id would be swallowed by a code block, comment, formula or list.",
      "Close that, in the content or else in the note. A list ends only at an unindented line."};
}

Result<SectionEdit> patch_heading(const Note& note, const SectionPatch& patch) {
  const bool is_table = patch.content_type == ContentType::json;
  const auto index = find_heading(note, patch.section.target);
  if (!index) {
    const bool creates = patch.options.create_target_if_missing &&
                         index.error().code == Errc::section_target_missing;
    if (!creates) return index.error();
    return is_table ? no_table_error() : create_heading(note, patch);
  }
  const Heading& heading = note.headings()[*index];
  const Range body{heading.range.end, heading.section_end};
  if (is_table) {
    VC_TRY(Splice rows, patch_table(note, body, patch));
    return SectionEdit{{std::move(rows)}, heading_path(note, *index)};
  }
  VC_CHECK(check_content_is_new(note, body, patch));
  std::optional<Splice> splice = set_apart(note, edit_heading_body(note, body, patch));
  if (!splice) return unclosed_block_error();
  return SectionEdit{{*std::move(splice)}, heading_path(note, *index)};
}

std::size_t end_for_new_text(const Note& note) {
  if (!note.kanban()) return note.prose_end();
  const auto archive = note.kanban()->archive;
  if (!archive) return note.kanban()->settings;
  const std::size_t title = note.headings()[*archive].range.begin;
  return line_begin(note.text(), skip_back(note.text(), 0, title, is_ascii_space));
}

Splice append_to_note(const Note& note, std::string_view content) {
  const std::size_t end = end_for_new_text(note);
  const auto last = note.heading_at(std::max<std::size_t>(end, 1) - 1);
  const Range body{last ? note.headings()[*last].range.end : note.body().begin, end};
  const BodyEdit edit(note, body, content);
  const Splice splice =
      end < note.text().size() && !content.empty()
          ? edit.append()
          : join_table(note, body, content, PatchOperation::append).value_or(edit.add_at_end());
  return set_apart(note, splice).value_or(splice);
}

}  // namespace vc::notes
