#include "query/tasks/references.h"

#include <string>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/parse/note.h"
#include "query/tasks/query.h"

namespace vc::query::tasks {
namespace {

using notes::Match;
using notes::Named;

// The language has no escapes.
std::optional<std::string> spell_in_line(std::string_view name) {
  if (contains(name, "{{") || name.ends_with('\\') || trim(name) != name) return std::nullopt;
  return std::string(name);
}

// The plugin takes a closing bracket at the end of a filter for the end of a group.
std::optional<std::string> spell_in_brackets(std::string_view name) {
  if (!name.empty() && contains(")]}\"", name.substr(name.size() - 1))) return std::nullopt;
  return spell_in_line(name);
}

// A root is one folder deep.
std::optional<std::string> spell_root(std::string_view name) {
  if (!name.empty() && contains(name.substr(0, name.size() - 1), "/")) return std::nullopt;
  return spell_in_brackets(name);
}

std::optional<std::string> spell_in_quotes(std::string_view name) {
  if (name.find_first_of("'\"\\{}") != name.npos) return std::nullopt;
  return std::string(name);
}

std::optional<Named> named_by(Property property) {
  switch (property) {
    case Property::path:
      return Named::folder_or_file;
    case Property::root:
      return Named::top_folder;
    case Property::folder:
      return Named::folder;
    case Property::filename:
      return Named::file_name;
    case Property::tags:
      return Named::tag;
    default:
      return std::nullopt;
  }
}

class ReferenceFinder {
 public:
  ReferenceFinder(const Statement& statement, notes::References& found)
      : statement_(statement), found_(found) {}

  void find() {
    // Placeholders are blanked out, so that what stands around them keeps its place.
    std::string text = statement_.text;
    for (const Range placeholder : placeholders_in(statement_.text)) {
      const std::string_view inside = trim_start(placeholder.of(statement_.text).substr(2));
      const std::string_view name = trim(inside.substr(0, inside.size() - 2));
      const std::size_t begin = placeholder.end - inside.size();
      if (const auto key = property_in_placeholder(name)) {
        add({.named = Named::property, .spell = spell_in_quotes, .fold = fold_case},
            {begin + key->begin, begin + key->end});
      }
      text.replace(placeholder.begin, placeholder.size(), placeholder.size(),
                   name.starts_with('!') ? ' ' : kBlank);
    }
    blanked_ = std::move(text);
    if (Scanner(blanked_).take("preset")) return;
    Query query;
    if (!add_instruction(query, blanked_, {.today = {}, .keeps_unknown = true})) {
      add_uncertain(Named::anything, {0, blanked_.size()});
    }
    for (const Filter& filter : query.filter.parts) visit(filter);
  }

 private:
  static constexpr char kBlank = '\x01';

  void add(notes::Reference reference, Range range) {
    reference.name = range.of(statement_.text);
    reference.range = {statement_.source_offset(range.begin),
                       statement_.source_offset(range.end - 1) + 1};
    // One that is continued on the next line cannot be replaced as one piece.
    if (reference.range.size() != range.size()) reference.match = Match::uncertain;
    found_.push_back(std::move(reference));
  }

  // Each piece between placeholders.
  void add_uncertain(Named named, Range range) {
    for (const std::string_view piece : split(range.of(blanked_), {&kBlank, 1})) {
      const auto begin = static_cast<std::size_t>(piece.data() - blanked_.data());
      if (!trim(piece).empty())
        add({.named = named, .match = Match::uncertain}, {begin, begin + piece.size()});
    }
  }

  void visit(const Filter& filter) {
    for (const Filter& part : filter.parts) visit(part);
    const std::string_view operand = filter.operand.of(blanked_);
    if (operand.empty()) return;
    const std::optional<Named> named = named_by(filter.property);
    if (!named) {
      // A description holds tags and links, which a rename rewrites.
      if (filter.test == Filter::Test::unknown || contains(operand, "#") ||
          contains(operand, "[[")) {
        add_uncertain(Named::anything, filter.operand);
      }
    } else if (filter.regex || operand.find(kBlank) != operand.npos || operand == "#") {
      add_uncertain(*named, filter.operand);
    } else {
      const bool has_hash = *named == Named::tag && operand.starts_with('#');
      const bool ends_line = trim(std::string_view(blanked_).substr(filter.operand.end)).empty();
      add({.named = *named,
           .match = has_hash ? Match::prefix : Match::substring,
           .spell = filter.property == Property::root ? spell_root
                    : ends_line                       ? spell_in_line
                                                      : spell_in_brackets,
           .fold = fold_case},
          {filter.operand.begin + (has_hash ? 1 : 0), filter.operand.end});
    }
  }

  const Statement& statement_;
  notes::References& found_;
  std::string blanked_;
};

}  // namespace

notes::References references(std::string_view source) {
  notes::References found;
  for (const Statement& statement : statements_of(source)) ReferenceFinder(statement, found).find();
  return found;
}

notes::References global_filter_references(std::string_view filter) {
  notes::References found;
  if (filter.starts_with('#') && notes::is_valid_tag(filter.substr(1))) {
    found.push_back(
        {.named = Named::tag, .name = std::string(filter.substr(1)), .range = {1, filter.size()}});
  } else if (contains(filter, "#") || contains(filter, "[[")) {
    notes::add_uncertain_lines(found, filter, {0, filter.size()});
  }
  return found;
}

std::vector<Range> placeholders_in(std::string_view text) {
  std::vector<Range> found;
  for (std::size_t open = text.find("{{"); open != text.npos;
       open = text.find("{{", found.back().end)) {
    const std::size_t close = text.find("}}", open + 2);
    if (close == text.npos) break;
    // Braces also group filters, as in `{{done} OR {is blocked}}`.
    const std::size_t inner = open + text.substr(open, close - open).rfind("{{");
    found.push_back({inner, close + 2});
  }
  std::erase_if(found, [text](Range range) {
    return contains(range.of(text).substr(0, range.size() - 2), "}") &&
           text[range.begin + 2] != '!';
  });
  return found;
}

std::optional<Range> property_in_placeholder(std::string_view name) {
  for (const std::string_view call : {"query.file.property(", "query.file.hasProperty("}) {
    if (!name.starts_with(call) || !name.ends_with(')') || name.size() < call.size() + 4) continue;
    const char quote_mark = name[call.size()];
    const Range key{call.size() + 1, name.size() - 2};
    if ((quote_mark == '\'' || quote_mark == '"') && name.find(quote_mark, key.begin) == key.end)
      return key;
  }
  return std::nullopt;
}

}  // namespace vc::query::tasks
