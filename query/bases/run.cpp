#include "query/bases/run.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "base/text/nearest.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "query/bases/arrangement.h"
#include "query/bases/evaluate/values.h"
#include "query/bases/selection.h"
#include "query/bases/summaries.h"

namespace vc::query::bases {
namespace {

std::vector<const Expression*> all_expressions(const Base& base) {
  std::vector<const Expression*> all;
  collect_tests(base.filter, all);
  for (const NamedExpression& each : base.formulas) all.push_back(&each.expression);
  for (const NamedExpression& each : base.summaries) all.push_back(&each.expression);
  for (const View& view : base.views) collect_tests(view.filter, all);
  return all;
}

// Each with a text that tells it from other faults, wherever it stands.
std::vector<std::pair<std::string, Fault>> faults_of(std::string_view source) {
  const auto parsed = parse_base(source);
  if (const Fault* fault = std::get_if<Fault>(&parsed)) {
    const bool is_yaml = std::holds_alternative<notes::YamlNode>(read_base_yaml(source));
    return {{is_yaml ? fault->cause : std::string(source), *fault}};
  }
  std::vector<std::pair<std::string, Fault>> faults;
  for (const Expression* expression : all_expressions(std::get<Base>(parsed))) {
    if (expression->fault) faults.emplace_back(expression->text, *expression->fault);
  }
  return faults;
}

std::vector<std::string> names_of_views(const Base& base) {
  std::vector<std::string> names;
  names.reserve(base.views.size());
  for (const View& view : base.views) names.push_back(view.name);
  return names;
}

Result<const View*> find_view(const Base& base, std::string_view name) {
  if (name.empty()) return &base.views.front();
  auto found = std::ranges::find(base.views, name, &View::name);
  if (found == base.views.end()) {
    found = std::ranges::find(base.views, fold_case(name),
                              [](const View& view) { return fold_case(view.name); });
  }
  if (found != base.views.end()) return &*found;
  std::vector<std::string> names = names_of_views(base);
  names.resize(std::min(names.size(), limits::kListedEntries));
  std::vector<std::string> quoted;
  quoted.reserve(names.size());
  for (const std::string& each : names) quoted.push_back(quote(each));
  return Error(Errc::view_missing,
               fmt::format("The base has no view {}. It has {}.", quote(name), join(quoted, ", ")),
               "Name one of them, or none for the first.")
      .with("views", std::move(names));
}

const Node* first_unknown_function(const Node& node) {
  if (node.form == Form::call || node.form == Form::method) {
    bool known = node.form == Form::call && find_builtin(node.folded, kGlobal) != nullptr;
    for (int kind = 0; node.form == Form::method && kind <= static_cast<int>(Kind::custom);
         ++kind) {
      const auto receiver = static_cast<Kind>(kind);
      known = known || (receiver != kGlobal && find_builtin(node.folded, receiver) != nullptr);
    }
    if (!known) return &node;
  }
  for (const Node& child : node.children) {
    if (const Node* found = first_unknown_function(child)) return found;
  }
  return nullptr;
}

// Said once, since no row may ever reach the call: a method of null is null.
std::optional<Fault> unknown_function(const Expression& expression) {
  const Node* call = first_unknown_function(expression.root);
  if (call == nullptr) return std::nullopt;
  const bool global = call->form == Form::call;
  std::string fix = did_you_mean(nearest_names(call->name, function_names(global), 2));
  const std::vector<std::string> others = function_names(!global);
  if (std::ranges::count(others, call->name) > 0) {
    fix = fmt::format(fmt::runtime(global ? "Write x.{}()." : "Write {}(x)."), call->name);
  }
  return Fault{expression.offset, fmt::format("There is no function {}.", quote(call->name)),
               std::string(trim(fix))};
}

// A fault in one of the view's filters is an error; any other is a problem.
Result<void> report_faults(const Base& base, const View& view, std::string_view source,
                           Problems& problems) {
  constexpr std::size_t kMostExplained = 10;
  std::vector<const Expression*> used;
  collect_tests(base.filter, used);
  collect_tests(view.filter, used);
  for (const Expression* test : used) {
    if (test->fault) return to_error(*test->fault, source);
  }
  for (const NamedExpression& each : base.formulas) used.push_back(&each.expression);
  for (const NamedExpression& each : base.summaries) used.push_back(&each.expression);
  std::vector<Fault> faults = view.ignored;
  for (const Expression* expression : used) {
    if (expression->fault && expression->fault->too_deep)
      return to_error(*expression->fault, source);
    if (faults.size() >= kMostExplained) continue;
    auto fault = expression->fault ? expression->fault : unknown_function(*expression);
    if (fault) faults.push_back(std::move(*fault));
  }
  for (const Fault& fault : std::span(faults).first(std::min(faults.size(), kMostExplained))) {
    const Error error = to_error(fault, source);
    problems.add(trim(error.message + " " + error.hint));
  }
  return {};
}

Column column_of(const Id& id, const Base& base) {
  for (const auto& [labelled, label] : base.labels) {
    if (labelled.is(id)) return {id.written, label};
  }
  return {id.written, id.root == Form::file ? "file " + id.name : id.name};
}

class ViewRunner {
 public:
  ViewRunner(const Base& base, const View& view, const Context& context, Table& table)
      : base_(base), view_(view), context_(context), table_(table), evaluator_(base, context) {}

  void run() {
    for (const Id& id : view_.columns) {
      if (!context_.budget.step(base_.labels.size())) return;
      table_.columns.push_back(column_of(id, base_));
      cells_.push_back(id.expression());
    }
    notes::IndexedFiles rows = select_rows(base_, view_, evaluator_, table_.problems);
    if (!context_.budget.allows_rows(rows.size())) return;
    const std::size_t shown = std::min(rows.size(), view_.limit.value_or(rows.size()));
    const bool needs_all = view_.group_by || !view_.summaries.empty();
    sort_rows(rows, view_, needs_all ? shown : context_.window.within(shown).end, evaluator_,
              table_.problems);
    rows.resize(shown);
    if (view_.group_by) {
      add_groups(group_rows(rows, view_, evaluator_, table_.problems));
    } else {
      add_summaries(rows, std::nullopt, table_.problems);
      add_rows(rows, std::nullopt);
    }
    if (evaluator_.missed_self()) {
      table_.problems.add("The base uses `this`, which is null here. Name the file that it means.");
    }
  }

 private:
  void add_groups(const std::vector<Group>& groups) {
    notes::IndexedFiles all;
    for (const Group& group : groups) all.insert(all.end(), group.rows.begin(), group.rows.end());
    add_summaries(all, std::nullopt, table_.problems);
    Problems counted_already;
    for (const Group& group : groups) {
      if (add_rows(group.rows, group.key)) add_summaries(group.rows, group.key, counted_already);
    }
  }

  // Counts the rows, and adds those in the window. False if there are none.
  bool add_rows(const notes::IndexedFiles& rows, const std::optional<Value>& group) {
    const std::size_t first = table_.total;
    table_.total += rows.size();
    const Range window = context_.window.within(table_.total);
    for (std::size_t at = std::max(first, window.begin); at < window.end; ++at) {
      const std::size_t cells = (table_.rows.size() + 1) * cells_.size();
      if (!context_.budget.room_for(static_cast<double>(cells * sizeof(Value)))) break;
      const notes::IndexedFile* file = rows[at - first];
      Row& row = table_.rows.emplace_back(Row{.path = file->path, .group = group});
      evaluator_.set_row(file);
      for (std::size_t column = 0; column < cells_.size(); ++column) {
        const Value& cell = row.cells.emplace_back(evaluator_.evaluate(cells_[column]));
        if (!cell.is_error()) continue;
        table_.problems.add(fmt::format("{}: {}", table_.columns[column].id, cell.as_text()),
                            file->path);
      }
    }
    return std::max(first, window.begin) < window.end;
  }

  void add_summaries(const notes::IndexedFiles& rows, const std::optional<Value>& group,
                     Problems& problems) {
    for (const auto& [id, name] : view_.summaries) {
      if (context_.budget.spent()) return;
      Value value =
          summarise(base_, name, column_values(id, rows, evaluator_, problems), evaluator_);
      const auto column = std::ranges::find_if(view_.columns, std::bind_front(&Id::is, &id));
      table_.summaries.push_back({column != view_.columns.end() ? column->written : id.written,
                                  name, std::move(value), group});
    }
  }

  const Base& base_;
  const View& view_;
  const Context& context_;
  Table& table_;
  Evaluator evaluator_;
  std::vector<Node> cells_;
};

}  // namespace

Result<Table> run(std::string_view source, const Context& context) {
  auto parsed = parse_base(source);
  if (const Fault* fault = std::get_if<Fault>(&parsed)) return to_error(*fault, source);
  const Base& base = std::get<Base>(parsed);
  VC_TRY(const View* view, find_view(base, context.view));
  Table table{.view = view->name, .views = names_of_views(base), .text_of = to_text};
  VC_CHECK(report_faults(base, *view, source, table.problems));
  ViewRunner(base, *view, context, table).run();
  VC_CHECK(context.budget.check());
  return table;
}

Result<void> check(std::string_view source, const std::unordered_set<std::string>& known) {
  for (const auto& [identity, fault] : faults_of(source)) {
    if (!known.contains(identity)) return to_error(fault, source);
  }
  return {};
}

void remember_faults(std::string_view source, std::unordered_set<std::string>& known) {
  for (auto& [identity, fault] : faults_of(source)) known.insert(std::move(identity));
}

std::vector<std::string> view_names(std::string_view source) {
  const auto parsed = parse_base(source);
  const Base* base = std::get_if<Base>(&parsed);
  return base != nullptr ? names_of_views(*base) : std::vector<std::string>();
}

}  // namespace vc::query::bases
