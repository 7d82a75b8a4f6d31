#include "query/bases/evaluate/evaluator.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/periodic/vault_locale.h"
#include "query/bases/evaluate/dates.h"
#include "query/bases/evaluate/operators.h"
#include "query/bases/evaluate/values.h"
#include "query/frontmatter.h"

namespace vc::query::bases {
namespace {

bool folds_to(std::string_view key, std::string_view folded) {
  if (is_ascii(folded)) return equals_ignoring_ascii_case(key, folded);
  return !is_ascii(key) && fold_case(key) == folded;
}

Value value_at(notes::PropertyCursor at, const notes::IndexedFile& file) {
  const bool is_tags =
      at.part() == notes::ValuePart::list && equals_ignoring_ascii_case(at.text(), "tags");
  if (!is_tags) return property_value(at, file, read_text);
  return property_value(at, file, [](std::string_view text, const notes::IndexedFile&) {
    return text.empty() ? Value::borrowed(text) : tag_value(text);
  });
}

// About the steps that reading a value through costs.
std::size_t cost_of(const Value& value) {
  return 1 + (value.weight() / 64);
}

Value item_at(const Value& owner, double position) {
  const bool is_list = owner.is(Kind::list);
  const std::u16string units = is_list ? u"" : to_utf16(as_string(owner).as_text());
  const auto size = static_cast<double>(is_list ? owner.as_list().size() : units.size());
  if (position < 0) position += size;
  if (!(position >= 0 && position < size) || std::trunc(position) != position) return {};
  const auto at = static_cast<std::size_t>(position);
  return is_list ? owner.as_list()[at] : Value::text(from_utf16(units.substr(at, 1)));
}

// Fits an argument to a letter of a signature. Gives the type that was due if it cannot.
std::string_view fit_argument(char due, Value& argument) {
  if ((due == 's' || due == 'p') && argument.is(Kind::link)) argument = as_string(argument);
  if (due == 's' && !argument.is(Kind::text)) return "String";
  if (due == 'n' && !argument.is(Kind::number)) return "Number";
  if (due == 'p' && !argument.is(Kind::text) && !argument.is(Kind::custom))
    return "String or RegExp";
  if (due == 'f' && !is_string(argument) && !argument.is(Kind::file)) return "File, Link or String";
  return {};
}

}  // namespace

Value note_property(const notes::IndexedFile& file, std::string_view name,
                    std::string_view folded) {
  if (file.type != notes::FileType::note) return {};
  std::optional<notes::PropertyCursor> other_case;
  for (notes::PropertyCursor at(file.facts); !at.done(); at.to_next_key()) {
    if (at.text() == name) return value_at(at, file);
    if (!other_case && folds_to(at.text(), folded)) other_case = at;
  }
  return other_case ? value_at(*other_case, file) : Value();
}

Value note_properties(const notes::IndexedFile& file) {
  Members members;
  if (file.type == notes::FileType::note) {
    for (notes::PropertyCursor at(file.facts); !at.done(); at.to_next_key()) {
      members.emplace_back(at.text(), value_at(at, file));
    }
  }
  return Value::object(std::move(members));
}

Evaluator::Evaluator(const Base& base, const Context& context)
    : context_(context), links_(context.index), now_(context.now()) {
  for (const NamedExpression& each : base.formulas) {
    formulas_.push_back({&each});
    folded_names_.push_back(fold_case(each.name));
  }
  for (Formula& each : formulas_) formulas_by_name_.emplace(each.definition->name, &each);
  for (std::size_t at = 0; at < formulas_.size(); ++at) {
    formulas_by_name_.emplace(folded_names_[at], &formulas_[at]);
  }
}

void Evaluator::set_row(const notes::IndexedFile* file) {
  row_ = file;
  ++row_number_;
  draws_ = 0;
}

const DateLocale& Evaluator::locale() {
  if (!locale_) locale_ = notes::vault_locale(context_.reader);
  return *locale_;
}

double Evaluator::random() {
  const std::string seed = fmt::format("{} {} {}", context_.now_ms, ++draws_, here());
  return std::ldexp(static_cast<double>(std::hash<std::string>()(seed) & 0xFFFFFFFFU), -32);
}

std::string_view Evaluator::here() const {
  const notes::IndexedFile* file = row_ != nullptr ? row_ : context_.self;
  return file != nullptr ? file->path : std::string_view();
}

const notes::IndexedFile* Evaluator::self() {
  missed_self_ = missed_self_ || context_.self == nullptr;
  return context_.self;
}

Value Evaluator::evaluate(const Node& node, const Bindings& bindings) {
  if (!context_.budget.allows_depth(depth_ + 1)) return Value::error("Stopped.");
  ++depth_;
  Value value = compute(node, bindings);
  --depth_;
  return context_.budget.step(cost_of(value)) ? std::move(value) : Value::error("Stopped.");
}

Value Evaluator::compute(const Node& node, const Bindings& bindings) {
  switch (node.form) {
    case Form::literal:
      return node.literal;
    case Form::list: {
      List items;
      for (const Node& child : node.children) {
        if (items.emplace_back(evaluate(child, bindings)).is_error()) return items.back();
      }
      return Value::list(std::move(items));
    }
    case Form::variable:
      if (const Value* bound = bindings[static_cast<std::size_t>(node.variable)]) return *bound;
      [[fallthrough]];
    case Form::property:
      return member_of_root(Form::note, node.name, node.folded);
    case Form::note:
      return row_ != nullptr ? note_properties(*row_) : Value();
    case Form::file:
      return file_value(row_);
    case Form::formula:
      return Value::error("Name a formula, as in formula.total");
    case Form::self:
      return file_value(self());
    case Form::member: {
      const Node& owner = node.children[0];
      if (owner.form == Form::note || owner.form == Form::formula || owner.form == Form::self) {
        return member_of_root(owner.form, node.name, node.folded);
      }
      return member(evaluate(owner, bindings), node.name, node.folded);
    }
    case Form::index:
      return index(node, bindings);
    case Form::call:
    case Form::method:
      return call(node, bindings);
    case Form::chain:
      return chain(node, bindings);
    case Form::negate:
    case Form::invert:
      break;
  }
  Value operand = evaluate(node.children[0], bindings);
  if (operand.is_null() || operand.is_error()) return operand;
  if (node.form == Form::invert) return Value::boolean(!is_truthy(operand));
  if (operand.is(Kind::number)) return Value::number(-operand.as_number());
  if (operand.is(Kind::duration)) return Value::duration(combined({}, operand.as_duration(), -1));
  return Value::error(fmt::format("Invalid operator on {}", type_name(operand)));
}

Value Evaluator::chain(const Node& node, const Bindings& bindings) {
  const Operator first = node.children[1].joined_by;
  if (first == Operator::both || first == Operator::either) {
    const bool decisive = first == Operator::either;
    for (const Node& child : node.children) {
      Value value = evaluate(child, bindings);
      if (value.is_error()) return value;
      if (is_truthy(value) == decisive) return Value::boolean(decisive);
    }
    return Value::boolean(!decisive);
  }
  Value left = evaluate(node.children[0], bindings);
  for (const Node& child : std::span(node.children).subspan(1)) {
    if (left.is_error() || !context_.budget.step(cost_of(left))) break;
    Value right = evaluate(child, bindings);
    left = right.is_error() ? std::move(right) : apply(child.joined_by, left, right, links_);
  }
  return left;
}

Value Evaluator::index(const Node& node, const Bindings& bindings) {
  Value key = evaluate(node.children[1], bindings);
  if (key.is_null() || key.is_error()) return key;
  const Form form = node.children[0].form;
  const bool of_root = form == Form::note || form == Form::formula || form == Form::self;
  if (key.is(Kind::text) || of_root) {
    const std::string name = to_text(key);
    if (of_root) return member_of_root(form, name, fold_case(name));
    return member(evaluate(node.children[0], bindings), name, fold_case(name));
  }
  const Value owner = evaluate(node.children[0], bindings);
  if (key.is(Kind::number) && (owner.is(Kind::list) || is_string(owner))) {
    return item_at(owner, key.as_number());
  }
  return member(owner, to_text(key), to_text(key));
}

Value Evaluator::member_of_root(Form root, std::string_view name, std::string_view folded) {
  if (root == Form::formula) return formula(name, folded);
  const notes::IndexedFile* file = root == Form::self ? self() : row_;
  if (file == nullptr) return {};
  if (root == Form::self && name == "file") return Value::file(*file);
  if (root == Form::self && name == "note") return note_properties(*file);
  return note_property(*file, name, folded);
}

Value Evaluator::member(const Value& owner, std::string_view name, std::string_view folded) {
  if (owner.is_null() || owner.is_error()) return owner;
  if (owner.is(Kind::object)) {
    if (const Value* exact = owner.find(name)) return *exact;
    for (const auto& [key, value] : owner.as_object()) {
      if (folds_to(key, folded)) return value;
    }
    return {};
  }
  if (const Builtin* field = find_builtin(folded, owner.kind(), true)) {
    return field->run({*this, owner});
  }
  return Value::error(fmt::format("Cannot find {} on type {}", quote(name), type_name(owner)));
}

Value Evaluator::formula(std::string_view name, std::string_view folded) {
  auto found = formulas_by_name_.find(name);
  if (found == formulas_by_name_.end()) found = formulas_by_name_.find(folded);
  if (found == formulas_by_name_.end()) return Value::error("Cannot find formula " + quote(name));
  Formula& wanted = *found->second;
  if (wanted.running) return Value::error(fmt::format("The formula {} needs itself", quote(name)));
  if (wanted.row != row_number_) {
    wanted.running = true;
    wanted.value = evaluate(wanted.definition->expression.root);
    wanted.running = false;
    wanted.row = row_number_;
  }
  return wanted.value;
}

Value Evaluator::call(const Node& node, const Bindings& bindings) {
  if (node.form == Form::call) {
    const Builtin* global = find_builtin(node.folded, kGlobal);
    if (global == nullptr) return Value::error("Cannot find function " + quote(node.name));
    return invoke(*global, node, {}, bindings);
  }
  Value receiver = evaluate(node.children[0], bindings);
  if (receiver.is_error()) return receiver;
  if (receiver.is_null() && node.folded != "isempty" && node.folded != "istype") return receiver;
  const Builtin* method = find_builtin(node.folded, receiver.kind());
  if (method == nullptr) method = find_builtin(node.folded, kAnyKind);
  if (method == nullptr && receiver.is(Kind::link)) {
    method = find_builtin(node.folded, Kind::text);
    if (method != nullptr) receiver = as_string(receiver);
  }
  if (method != nullptr) return invoke(*method, node, receiver, bindings);
  return Value::error(
      fmt::format("Cannot find function {} on type {}", quote(node.name), type_name(receiver)));
}

Value Evaluator::invoke(const Builtin& builtin, const Node& node, const Value& receiver,
                        const Bindings& bindings) {
  const auto given = std::span(node.children).subspan(node.form == Form::method ? 1 : 0);
  const std::string_view signature = builtin.signature;
  const bool repeats = signature.ends_with('*');
  const std::string_view letters = signature.substr(0, signature.size() - (repeats ? 1 : 0));
  const auto least = static_cast<std::size_t>(
      std::ranges::count_if(letters, [](char letter) { return letter == ascii_lower(letter); }));
  if (given.size() < least || (!repeats && given.size() > letters.size())) {
    return Value::error(fmt::format("Too {} arguments for {}",
                                    given.size() < least ? "few" : "many", quote(node.name)));
  }
  // Nearly every call has few arguments, and so allocates nothing.
  std::array<Value, 3> few;
  List many(given.size() > few.size() ? given.size() : 0);
  const std::span<Value> arguments = many.empty() ? std::span(few).first(given.size()) : many;
  for (std::size_t at = 0; at < given.size(); ++at) {
    const char due = ascii_lower(letters[std::min(at, letters.size() - 1)]);
    if (due == 'e') continue;
    Value& argument = arguments[at] = evaluate(given[at], bindings);
    if (argument.is_error() || (argument.is_null() && due != 'a')) return argument;
    if (const std::string_view type = fit_argument(due, argument); !type.empty()) {
      return Value::error(fmt::format("Argument {} of {} must be of type {}, not {}", at + 1,
                                      quote(node.name), type, type_name(argument)));
    }
  }
  return builtin.run({*this, receiver, arguments, given, &bindings});
}

}  // namespace vc::query::bases
