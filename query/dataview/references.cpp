#include "query/dataview/references.h"

#include <algorithm>
#include <initializer_list>
#include <map>
#include <ranges>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/parse/inline_fields.h"
#include "notes/parse/note.h"
#include "notes/references/link_reference.h"
#include "query/dataview/spelling.h"
#include "query/dataview/syntax/parser.h"
#include "query/dataview/syntax/tokens.h"

namespace vc::query {
namespace dataview {
namespace {

using notes::Match;
using notes::Named;

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

// Whether it is `key` or row["key"].
bool is_row_field(const Expr& expr, std::string_view key) {
  if (expr.kind == ExprKind::name) return expr.text == key && !is_among(key, {"row", "this"});
  return expr.kind == ExprKind::index && expr.operands[0].kind == ExprKind::name &&
         expr.operands[0].text == "row" && expr.operands[1].kind == ExprKind::string &&
         expr.operands[1].text == key;
}

// What an expression gives, or gives a list of, as far as its text tells.
enum class Gives : std::uint8_t {
  other,
  unknown,  // a field's value: perhaps a link, whose members are fields, and perhaps a map
  row,
  page,
  item,
  file,
  frontmatter,
  link_parts,  // of meta()
  // These are texts, and the strings that they meet may name things.
  path,
  folder,
  file_name,
  tag,
  piece,
};

struct Meaning {
  Meaning(Gives what = Gives::other, std::size_t groups = 0) : gives(what), stage(groups) {}

  bool is_text() const { return gives >= Gives::path; }

  Gives gives;
  std::size_t stage;  // of a row: how many GROUP BYs came before it
};

using Bindings = std::map<std::string, Meaning, std::less<>>;

class ReferenceFinder {
 public:
  explicit ReferenceFinder(std::string_view text) : text_(text) {}

  void add_query(const Query& query) {
    has_rows_ = true;
    rows_are_tasks_ = query.kind == QueryKind::task;
    if (query.source) add_source(*query.source);
    for (const Command& command : query.commands) add_command(command);
    for (const NamedExpr& column : query.columns) walk(column.expr);
  }

  Meaning walk(const Expr& expr) {
    switch (expr.kind) {
      case ExprKind::string:
        if (contains(expr.text, "[[") || expr.text.starts_with('#')) add_piece(expr);
        return {};
      case ExprKind::link:
        add_link(expr.range);
        return Gives::page;
      case ExprKind::name:
        return walk_name(expr);
      case ExprKind::member:
        return member_of(walk(expr.operands[0]), expr.text,
                         {expr.range.end - expr.text.size() - 1, expr.range.end}, spell_member);
      case ExprKind::index:
        return walk_index(expr.operands[0], expr.operands[1]);
      case ExprKind::lambda:
        return walk_lambda(expr, Gives::unknown);
      case ExprKind::call:
        return walk_call(expr);
      case ExprKind::chain:
        return walk_chain(expr);
      default:
        for (const Expr& operand : expr.operands) walk(operand);
        return expr.kind == ExprKind::list ? Gives::unknown : Gives::other;
    }
  }

  notes::References finish() && {
    std::ranges::stable_sort(found_, {}, [](const auto& found) { return found.range.begin; });
    const auto repeats = std::ranges::unique(found_, [](const auto& a, const auto& b) {
      return a.range == b.range && a.name == b.name;
    });
    found_.erase(repeats.begin(), repeats.end());
    return std::move(found_);
  }

 private:
  notes::Reference& add(Named named, Match match, std::string_view name, Range range,
                        notes::Spell spell = spell_string) {
    return found_.emplace_back(notes::Reference{.named = named,
                                                .match = match,
                                                .name = std::string(name),
                                                .range = range,
                                                .spell = spell,
                                                .fold = named == Named::tag ? fold_case : nullptr});
  }

  void add_piece(const Expr& string) {
    add(Named::anything, Match::uncertain, string.text, string.range);
  }

  void add_link(Range range) {
    if (text_[range.begin] == '!') ++range.begin;
    if (range.of(text_) != "[[]]") found_.push_back(notes::wikilink_reference(text_, range));
  }

  void add_field(std::string_view key, Range range, notes::Spell spell, Match match) {
    add(Named::property, match, key, range, spell).fold = twin_of(key) == key ? twin_of : nullptr;
  }

  void add_source(const Source& source) {
    for (const Source& operand : source.operands) add_source(operand);
    if (source.text.empty()) return;
    if (source.kind == SourceKind::tag) {
      add(Named::tag, Match::whole, source.text, source.range, spell_tag);
    } else if (source.kind == SourceKind::path) {
      add(Named::folder_or_file, Match::whole, source.text, source.range);
    } else if (source.kind != SourceKind::csv) {
      add_link(source.range);
    } else if (!contains(source.text, "://")) {
      const bool is_relative = source.text.starts_with("./") || source.text.starts_with("../");
      add(is_relative ? Named::link : Named::file, Match::whole, source.text, source.range);
    }
  }

  void add_command(const Command& command) {
    for (const SortKey& key : command.keys) walk(key.expr);
    const NamedExpr& subject = command.subject;
    const bool binds = command.kind == CommandKind::flatten || command.kind == CommandKind::group;
    // A field that names its own result is renamed along with every use of that result.
    const bool names_itself = binds && is_row_field(subject.expr, subject.name);
    const std::size_t found_before = found_.size();
    const Meaning meaning =
        names_itself ? member_of(current_row(), subject.name, subject.range, spell_naming_field)
                     : walk(subject.expr);
    if (command.kind == CommandKind::group) {
      stages_.push_back({{"key", meaning}, {"rows", current_row()}});
    }
    const bool is_field = names_itself && found_.size() > found_before;
    if (binds && !is_field) stages_.back()[subject.name] = meaning;
  }

  Meaning current_row() const { return {Gives::row, stages_.size() - 1}; }

  Meaning walk_name(const Expr& name) {
    for (const auto& [parameter, meaning] : std::views::reverse(parameters_)) {
      if (parameter == name.text) return meaning;
    }
    if (name.text == "this") return Gives::page;
    if (!has_rows_) return {};
    if (name.text == "row") return current_row();
    return member_of(current_row(), name.text, name.range,
                     rows_are_tasks_ ? spell_task_field : spell_field);
  }

  Meaning member_of(Meaning owner, std::string_view key, Range range, notes::Spell spell) {
    if (owner.gives == Gives::row) {
      const auto bound = stages_[owner.stage].find(key);
      if (bound != stages_[owner.stage].end()) return bound->second;
      owner = rows_are_tasks_ ? Gives::item : Gives::page;
    }
    if (owner.gives == Gives::file) return file_member(key, range);
    if (owner.gives == Gives::link_parts) return key == "path" ? Gives::path : Gives::piece;
    if (owner.gives == Gives::other || owner.is_text()) return {};
    if (key == "file") return Gives::file;
    if (owner.gives == Gives::item) return item_member(key, range, spell);
    add_field(key, range, spell, owner.gives == Gives::unknown ? Match::uncertain : Match::whole);
    if (owner.gives == Gives::frontmatter) found_.back().fold = nullptr;
    return key == "tags" ? Gives::tag : Gives::unknown;
  }

  Meaning file_member(std::string_view key, Range range) {
    if (key == "day") {
      for (const char* source : {"date", "day"}) {
        add_field(source, range, spell_member, Match::uncertain);
      }
    }
    if (key == "path") return Gives::path;
    if (key == "folder") return Gives::folder;
    if (key == "name") return Gives::file_name;
    if (key == "frontmatter") return Gives::frontmatter;
    if (is_among(key, {"tags", "etags"})) return Gives::tag;
    if (is_among(key, {"lists", "tasks"})) return Gives::item;
    return is_among(key, {"link", "inlinks", "outlinks"}) ? Gives::page : Gives::other;
  }

  Meaning item_member(std::string_view key, Range range, notes::Spell spell) {
    if (key == "path") return Gives::path;
    if (key == "text") return Gives::piece;  // it holds tags, links and keys as written
    if (key == "tags") return Gives::tag;
    if (is_among(key, {"children", "subtasks"})) return Gives::item;
    if (is_among(key, {"link", "section", "header", "outlinks"})) return Gives::page;
    if (is_implicit_task_field(key)) return {};
    // These can come from an emoji or the list itself, which no rename reaches.
    const bool has_other_source =
        is_among(key, {"due", "completion", "created", "start", "scheduled", "parent", "blockId"});
    add_field(key, range, spell == spell_member ? spell_task_member : spell,
              has_other_source ? Match::uncertain : Match::whole);
    return Gives::unknown;
  }

  Meaning walk_index(const Expr& owner, const Expr& index) {
    const Meaning meaning = walk(owner);
    if (index.kind == ExprKind::string) {
      return member_of(meaning, index.text, index.range, spell_string);
    }
    walk(index);
    if (index.kind == ExprKind::number || meaning.is_text()) return meaning;
    return Gives::unknown;
  }

  Meaning walk_lambda(const Expr& lambda, Meaning argument) {
    for (const std::string& name : lambda.names) parameters_.emplace_back(name, argument);
    const Meaning result = walk(lambda.operands[0]);
    parameters_.resize(parameters_.size() - lambda.names.size());
    return result;
  }

  // Walks all but the strings, and gives the first meaning that is a text, or else the first.
  Meaning walk_beside_strings(std::span<const Expr> operands) {
    Meaning result;
    for (const Expr& operand : operands) {
      if (operand.kind == ExprKind::string) continue;
      const Meaning meaning = walk(operand);
      if (!result.is_text() && (meaning.is_text() || &operand == operands.data())) result = meaning;
    }
    return result;
  }

  void add_strings(std::span<const Expr> operands, bool are_pieces) {
    for (const Expr& operand : operands) {
      if (operand.kind != ExprKind::string) continue;
      if (are_pieces) {
        add_piece(operand);
      } else {
        walk(operand);
      }
    }
  }

  // A string that a path, folder, name or tag is compared with.
  void add_tested(Gives tested, Match match, const Expr& string) {
    const std::string_view name = string.text;
    if (name.empty() || name == "#") return;
    if (tested == Gives::tag) {
      const bool has_hash = name.starts_with('#');
      add(Named::tag, match == Match::whole ? match : Match::substring,
          name.substr(has_hash ? 1 : 0), string.range, has_hash ? spell_tag_string : spell_string);
    } else if (tested == Gives::folder && match != Match::substring) {
      add(Named::folder, match, name, string.range);
    } else if (tested == Gives::path && match != Match::substring) {
      add(match == Match::whole ? Named::file : Named::folder_or_file, match, name, string.range);
    } else if (tested == Gives::file_name && match == Match::whole) {
      add(Named::file_name, match, name, string.range);
    } else {
      add_piece(string);
    }
  }

  Meaning walk_chain(const Expr& chain) {
    const Meaning meaning = walk_beside_strings(chain.operands);
    const Operator first = chain.operators[0];
    const auto string = std::ranges::find(chain.operands, ExprKind::string, &Expr::kind);
    if ((first == Operator::equal || first == Operator::not_equal) && meaning.is_text() &&
        chain.operands.size() == 2 && string != chain.operands.end()) {
      add_tested(meaning.gives, Match::whole, *string);
      return {};
    }
    add_strings(chain.operands, meaning.is_text() || in_link_path_);
    if (first != Operator::add) return {};
    return meaning.is_text() ? Gives::piece : Gives::unknown;
  }

  Meaning walk_link_call(std::span<const Expr> arguments) {
    const Expr& target = arguments[0];
    const std::string_view written = target.range.of(text_);
    if (target.kind != ExprKind::string) {
      const bool outer = std::exchange(in_link_path_, true);
      walk(target);
      in_link_path_ = outer;
    } else {
      const std::size_t end = std::min(written.find('#'), written.size() - 1);
      const std::size_t hash = std::min(target.text.find('#'), target.text.size());
      notes::Reference& link =
          add(Named::link, Match::whole, std::string_view(target.text).substr(0, hash),
              {target.range.begin + 1, target.range.begin + end}, spell_within_string);
      if (hash < target.text.size()) {
        link.subpath = target.text.substr(hash + 1);
        link.subpath_range = {link.range.end + 1, target.range.end - 1};
        link.spell_subpath = spell_within_string;
      }
    }
    for (const Expr& label : arguments.subspan(1)) walk(label);
    return Gives::page;
  }

  Meaning walk_call(const Expr& call) {
    const Expr& callee = call.operands[0];
    const std::span<const Expr> arguments = std::span(call.operands).subspan(1);
    if (callee.kind != ExprKind::name) walk(callee);
    if (arguments.empty()) return {};
    const std::string_view name = callee.text;
    if (name == "link") return walk_link_call(arguments);
    if (arguments.size() == 2 && arguments[1].kind == ExprKind::lambda) {
      const Meaning member = walk(arguments[0]);
      const Meaning result = walk_lambda(arguments[1], member);
      if (is_among(name, {"any", "all", "none"})) return {};
      return name == "map" ? result : member;
    }
    const Meaning first = walk_beside_strings(arguments);
    const bool tests = is_among(name, {"contains", "icontains", "econtains", "startswith"});
    if (tests && first.is_text() && arguments.back().kind == ExprKind::string) {
      Match match = name == "startswith" ? Match::prefix : Match::substring;
      if (name == "econtains" && first.gives == Gives::tag) match = Match::whole;
      add_tested(first.gives, match, arguments.back());
      return {};
    }
    if (name == "extract" || (tests && first.gives == Gives::frontmatter)) {
      for (const Expr& key : arguments) {
        if (key.kind != ExprKind::string) continue;
        add_field(key.text, key.range, spell_string, Match::uncertain);
      }
      return Gives::unknown;
    }
    add_strings(arguments, first.is_text() || in_link_path_);
    if (tests && first.is_text()) {
      // As in contains(list("A", "B"), file.folder).
      if (arguments[0].kind != ExprKind::index) add_strings(arguments[0].operands, true);
    }
    if (tests || is_among(name, {"endswith", "regextest", "regexmatch", "length"})) return {};
    if (name == "meta") return Gives::link_parts;
    if (is_among(name, {"sort", "reverse", "slice", "nonnull", "unique", "flat", "firstvalue"})) {
      return first;
    }
    if (is_among(name, {"date", "dur", "striptime", "localtime"})) return {};
    return first.is_text() ? Gives::piece : Gives::unknown;
  }

  std::string_view text_;
  notes::References found_;
  bool has_rows_ = false;  // without, a bare name is no field: `=price * 2` may be a spreadsheet's
  bool rows_are_tasks_ = false;
  bool in_link_path_ = false;
  std::vector<Bindings> stages_ = std::vector<Bindings>(1);  // what FLATTEN and GROUP BY have named
  std::vector<std::pair<std::string_view, Meaning>> parameters_;
};

notes::References uncertain_lines(std::string_view text) {
  notes::References found;
  notes::add_uncertain_lines(found, text, {0, text.size()});
  return found;
}

}  // namespace
}  // namespace dataview

notes::References dataview_references(std::string_view dql) {
  const Result<dataview::Query> parsed = dataview::parse_query(dql);
  if (!parsed) return dataview::uncertain_lines(dql);
  dataview::ReferenceFinder finder(dql);
  finder.add_query(*parsed);
  return std::move(finder).finish();
}

notes::References inline_dataview_references(std::string_view expression) {
  const Result<dataview::Expr> parsed = dataview::parse_expression(expression);
  if (!parsed) return dataview::uncertain_lines(expression);
  dataview::ReferenceFinder finder(expression);
  finder.walk(*parsed);
  return std::move(finder).finish();
}

notes::References inline_field_references(const notes::Note& note) {
  notes::References found;
  for (const notes::InlineField& field : notes::inline_fields(note)) {
    found.push_back(
        {.named = notes::Named::property,
         .match = field.in_code ? notes::Match::uncertain : notes::Match::whole,
         .name = std::string(note.text(field.key)),
         .range = field.key,
         .spell = field.bracketed ? dataview::spell_bracketed_key : dataview::spell_line_key});
  }
  return found;
}

}  // namespace vc::query
