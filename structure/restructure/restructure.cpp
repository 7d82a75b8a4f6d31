#include "structure/restructure/restructure.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/limits.h"
#include "base/remedy.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/files/lookup.h"
#include "notes/formats/formats.h"
#include "notes/parse/characters.h"
#include "notes/yaml/edit.h"
#include "notes/yaml/properties.h"
#include "policy/names.h"
#include "structure/existing.h"

namespace vc::structure {
namespace {

constexpr int kDeepestLevel = 6;

Error unfit_request(std::string cause, std::string advice) {
  return {Errc::invalid_arguments, std::move(cause), std::move(advice)};
}

Result<void> check_request(const RestructureRequest& request) {
  const bool splits = request.operation == Restructuring::split;
  if (request.operation == Restructuring::extract && !request.section) {
    return Error(Errc::section_required, "An extract needs a `section`.",
                 R"(Pass one, such as {"type":"heading","target":"Plan"}.)");
  }
  if (request.operation != Restructuring::extract && request.section) {
    return unfit_request("Only an extract takes a `section`.", "Leave it out, or extract.");
  }
  if (splits && request.under)
    return unfit_request("A split makes new notes, so it takes no `under`.", "Leave it out.");
  if (!splits && !request.destination)
    return unfit_request("`destination` is missing.", "Name the note that gets the text.");
  for (const auto* section : {&request.section, &request.under}) {
    if (*section && (*section)->type == notes::SectionType::frontmatter) {
      return unfit_request("A property is no part of the text.", "Name a heading or a block.");
    }
  }
  return {};
}

Result<policy::WritePath> note_for_write(const PlanContext& context, std::string_view name) {
  VC_TRY(policy::WritePath path, context.transaction.gate().for_write(name));
  VC_CHECK(notes::file_exists_at(context.transaction, path));
  if (notes::is_note_path(path.relative())) return path;
  return Error(Errc::invalid_path, quote(path.relative()) + " is not a Markdown note.",
               "Name a note, with its \".md\".")
      .with("path", path.relative());
}

// `text` with its headings moved as one, so that the highest is of this level.
Result<std::string> with_top_level(std::string_view text, int top) {
  const notes::Note note = notes::Note::scan(text);
  if (note.headings().empty()) return std::string(text);
  const auto [highest, lowest] = std::ranges::minmax(note.headings(), {}, &notes::Heading::level);
  const int shift = top - highest.level;
  if (shift == 0) return std::string(text);
  if (lowest.level + shift > kDeepestLevel) {
    return Error(
        Errc::patch_rejected,
        "The heading " + quote(note.text(lowest.text)) + " would lie deeper than level six.",
        "Choose a higher heading for `under`.");
  }
  std::vector<Splice> splices;
  for (const notes::Heading& heading : note.headings()) {
    const std::string marks(static_cast<std::size_t>(heading.level + shift), '#');
    const std::size_t first = text.find('#', heading.range.begin);
    if (first < heading.text.begin) {
      splices.push_back({{first, notes::chars::skip_run(text, first, '#')}, marks});
    } else {  // underlined, which has only two levels
      splices.push_back(
          {{heading.range.begin, notes::chars::before_line_break(text, 0, heading.range.end)},
           marks + " " + join(split_words(note.text(heading.text)), " ")});
    }
  }
  return spliced(text, std::move(splices));
}

// A nested item or paragraph stands at the margin in its new place.
std::string without_indentation(std::string_view text) {
  const std::size_t width = notes::chars::skip(text, 0, is_space_or_tab);
  std::string lines;
  for (const std::string_view line : split_lines(text)) {
    lines += line.substr(std::min(width, notes::chars::skip(line, 0, is_space_or_tab)));
  }
  return lines;
}

// The title's words, as a name that every system takes and every link can hold.
std::string name_from_title(std::string_view title) {
  constexpr std::size_t kMostCharacters = 60;  // of up to four bytes
  std::vector<Splice> shown;
  for (const notes::Link& link : notes::scan_inline_links(title)) {
    if (link.form == notes::LinkForm::html ||
        (!shown.empty() && shown.back().range.end > link.range.begin))
      continue;
    shown.push_back({link.range, std::string(link.alias.empty() ? file_name(link.path.of(title))
                                                                : link.alias.of(title))});
  }
  std::string name = replace_all(spliced(title, std::move(shown)), "%%", " ");
  std::erase_if(name, [](char c) { return contains("*\"`?", {&c, 1}); });
  std::ranges::replace_if(
      name,
      [](char c) {
        return static_cast<unsigned char>(c) < ' ' || contains("\\/<>:|#^[]$\x7F", {&c, 1});
      },
      ' ');
  name = policy::normal_name(join(split_words(name), " "));
  const std::string_view kept =
      first_characters(name, name.size() > 4 * kMostCharacters ? kMostCharacters : name.size());
  const std::size_t first = kept.find_first_not_of(". ");
  if (first == std::string_view::npos) return "Untitled";
  return std::string(kept.substr(first, kept.find_last_not_of(". ") + 1 - first));
}

Result<Splice> place_in_note(const notes::Note& note, std::string_view text,
                             const std::optional<notes::Section>& under) {
  if (!under) return notes::add_paragraphs(note, notes::end_for_new_text(note), text);
  VC_TRY(const Range lines, notes::find_section_lines(note, *under));
  return notes::add_paragraphs(note, lines.end, text);
}

std::size_t frontmatter_lines(std::string_view text) {
  const auto block = notes::find_frontmatter(text);
  return block ? split_lines(block->range.of(text)).size() : 0;
}

class Restructurer {
 public:
  Restructurer(const PlanContext& context, const RestructureRequest& request, std::string path,
               const notes::Note& note)
      : context_(context),
        request_(request),
        path_(std::move(path)),
        note_(note),
        place_([&request](const notes::Note& destination, std::string_view text) {
          return place_in_note(destination, text, request.under);
        }) {}

  Result<RestructureReport> extract() const {
    VC_TRY(const Range lines, notes::find_section_lines(note_, *request_.section));
    if (lines.end > note_.prose_end()) return drawing_stays();
    VC_TRY(const policy::WritePath destination, note_for_write(context_, *request_.destination));
    VC_TRY(const bool exists, notes::file_exists_at(context_.transaction, destination));
    VC_TRY(const Passage passage, passage_to(destination, exists, lines, request_.leave));
    RestructureReport report;
    if (!exists) report.created.push_back(destination.relative());
    VC_TRY(report.links, carry_text(context_, {&passage, 1}, place_));
    return report;
  }

  Result<RestructureReport> split() const {
    VC_TRY(const std::string folder,
           policy::clean_path(request_.destination.value_or(std::string(parent_folder(path_)))));
    std::set<std::string> taken = names_in(folder);
    RestructureReport report;
    std::vector<Passage> passages;
    std::vector<std::string> other_names;
    for (const notes::Heading& heading : note_.headings()) {
      if (heading.level != request_.level || heading.range.begin >= note_.prose_end()) continue;
      if (passages.size() == limits::kBatchSteps) {
        return limit_error("The number of new notes", "1,000", "Split at a higher level first.");
      }
      const std::string_view title = note_.text(heading.text);
      const std::string stem = name_from_title(title);
      // Such as a name that Windows keeps for a device.
      const std::string safe = policy::check_new_name(stem + ".md") ? stem : "Untitled";
      std::string name = safe;
      for (int number = 2; !taken.insert(policy::name_key(name + ".md")).second; ++number) {
        name = fmt::format("{} {}", safe, number);
      }
      VC_TRY(const auto path,
             context_.transaction.gate().for_write(join_path(folder, name + ".md")));
      if (name != title) other_names.push_back(quote(title) + " is " + quote(name));
      report.created.push_back(path.relative());
      passages.push_back(
          {path_, {heading.range.begin, heading.section_end}, path.relative(), request_.leave});
    }
    if (passages.empty()) {
      return Error(Errc::section_target_missing,
                   fmt::format("The note has no heading of level {}.", request_.level),
                   Remedy::list_sections, "Pass another `level`.");
    }
    VC_TRY(report.links, carry_text(context_, passages, place_));
    if (!other_names.empty()) {
      other_names.resize(std::min(other_names.size(), limits::kListedEntries));
      report.links.notices.push_back(
          "Where a title was taken or is no file name, its note has another: " +
          join(other_names, "; ") + ".");
    }
    return report;
  }

  Result<RestructureReport> merge() const {
    if (note_.drawing()) return drawing_stays();
    if (note_.kanban()) {
      return Error(Errc::patch_rejected, "A Kanban board's settings would not fit another note.",
                   "Extract its lanes instead.");
    }
    VC_TRY(const policy::WritePath destination, note_for_write(context_, *request_.destination));
    if (destination.relative() == path_)
      return unfit_request("A note cannot be merged into itself.", "Name another `destination`.");
    VC_CHECK(existing_file(context_.transaction, destination));
    VC_TRY(const Passage body, passage_to(destination, true, note_.body(), Leave::nothing));
    RestructureReport report;
    VC_TRY(const std::string before, read_note_to_carry(context_.transaction, destination));
    for (const auto& [path, text] : {std::pair{path_, note_.text()},
                                     std::pair{destination.relative(), std::string_view(before)}}) {
      Result<notes::Properties> properties = notes::Properties::read(text);
      if (!properties) return std::move(properties).error().with("path", path);
    }
    VC_TRY(report.links, carry_note(context_, body, place_));
    VC_CHECK(add_alias(destination, base_name(path_)));
    VC_TRY(const std::string after, read_note_to_carry(context_.transaction, destination));
    // Those lines were counted before the properties came.
    const std::size_t old_head = frontmatter_lines(before);
    const std::size_t new_head = frontmatter_lines(after);
    for (LeftAlone& left : report.links.left_alone) {
      if (left.path == destination.relative() && left.line > old_head)
        left.line = left.line - old_head + new_head;
    }
    VC_CHECK(report_own_embeds(destination.relative(), after, report.links));
    return report;
  }

 private:
  static Error drawing_stays() {
    return {Errc::drawing_protected, "A drawing's data cannot go into another note.",
            Remedy::edit_drawing};
  }

  Result<Passage> passage_to(const policy::WritePath& destination, bool exists, Range lines,
                             Leave leave) const {
    Passage passage{path_, lines, destination.relative(), leave};
    if (request_.section && request_.section->type == notes::SectionType::block)
      passage.adapt = without_indentation;
    if (!request_.under) return passage;

    std::string text;
    if (exists) {
      VC_TRY(text, read_note_to_carry(context_.transaction, destination));
    }
    const notes::Note note = notes::Note::scan(text);
    Result<Range> under = notes::find_section_lines(note, *request_.under);
    if (!under) return std::move(under).error().with("path", destination.relative());
    if (destination.relative() == path_ && lines.contains(under->begin)) {
      return unfit_request("`under` lies inside the text that moves.",
                           "Name a place outside the section.");
    }
    if (request_.under->type == notes::SectionType::heading && !passage.adapt) {
      const int level = note.headings()[*note.heading_at(under->begin)].level + 1;
      passage.adapt = [level](std::string_view moved) { return with_top_level(moved, level); };
    }
    return passage;
  }

  // A folder that cannot be listed is missing, or refuses the new notes.
  std::set<std::string> names_in(const std::string& folder) const {
    std::set<std::string> names;
    const auto path = context_.transaction.gate().for_list(folder);
    if (!path) return names;
    for (const vault::FolderEntry& entry : context_.transaction.list(*path).value_or({})) {
      names.insert(policy::name_key(entry.name));
    }
    return names;
  }

  // Which of the two copies to keep is for the caller to say.
  Result<void> report_own_embeds(const std::string& path, std::string_view text,
                                 RewriteReport& report) const {
    VC_TRY(const notes::IndexView view, context_.view());
    const notes::Note note = notes::Note::scan(text);
    for (const notes::Link& link : note.links()) {
      if (!link.embed || !link.subpath.empty()) continue;
      const notes::IndexedFile* target = view.resolve(path, notes::link_path(text, link));
      if (target == nullptr || target->path != path) continue;
      report.left_alone.push_back(
          {path, note.line_of(link.range.begin), std::string(note.text(link.range)),
           "The note now embeds itself. The text that this showed is in it."});
    }
    return {};
  }

  Result<void> add_alias(const policy::WritePath& path, std::string_view alias) const {
    VC_TRY(const std::string text, read_note_to_carry(context_.transaction, path));
    const notes::Note note = notes::Note::scan(text);
    VC_TRY(const notes::Properties properties, notes::Properties::read(note));
    std::vector<std::string> names = properties.aliases();
    names.emplace_back(base_name(path.relative()));
    if (std::ranges::count(names, policy::name_key(alias), policy::name_key) > 0) return {};
    VC_TRY(std::vector<Splice> splices,
           notes::edit_property_list(
               note, properties.spelling_of("aliases"),
               {.replace = {}, .remove = {}, .append = {policy::normal_name(alias)}}));
    return context_.transaction.write(path, spliced(text, std::move(splices)));
  }

  const PlanContext& context_;
  const RestructureRequest& request_;
  std::string path_;
  const notes::Note& note_;
  Placement place_;
};

}  // namespace

Result<RestructureReport> plan_restructure(const PlanContext& context,
                                           const RestructureRequest& request) {
  VC_CHECK(check_request(request));
  VC_TRY(const policy::WritePath named, context.transaction.gate().for_write(request.path));
  VC_CHECK(existing_file(context.transaction, named));
  VC_TRY(const policy::WritePath path, note_for_write(context, request.path));
  VC_TRY(const std::string text, read_note_to_carry(context.transaction, path));
  const notes::Note note = notes::Note::scan(text);
  const Restructurer restructurer(context, request, path.relative(), note);
  if (request.operation == Restructuring::extract) return restructurer.extract();
  return request.operation == Restructuring::split ? restructurer.split() : restructurer.merge();
}

}  // namespace vc::structure
