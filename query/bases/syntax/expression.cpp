#include "query/bases/syntax/expression.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "base/limits.h"
#include "base/text/escapes.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "query/bases/syntax/old_syntax.h"

namespace vc::query::bases {
namespace {

struct Infix {
  std::string_view spelling;
  Operator op;
  int level;
};

// A longer spelling stands before its prefix.
constexpr std::array<Infix, 13> kInfixes = {{{"||", Operator::either, 1},
                                             {"&&", Operator::both, 2},
                                             {"==", Operator::equal, 3},
                                             {"!=", Operator::unequal, 3},
                                             {"<=", Operator::at_most, 4},
                                             {">=", Operator::at_least, 4},
                                             {"<", Operator::less, 4},
                                             {">", Operator::greater, 4},
                                             {"+", Operator::add, 5},
                                             {"-", Operator::subtract, 5},
                                             {"*", Operator::multiply, 6},
                                             {"/", Operator::divide, 6},
                                             {"%", Operator::remainder, 6}}};

constexpr std::array<std::string_view, kVariableCount> kVariableNames = {"value", "index", "acc",
                                                                         "key", "values"};
constexpr std::array<std::string_view, 4> kRootNames = {"note", "file", "formula", "this"};

// What people write from habit in other languages, and what a base wants instead.
constexpr std::array<std::pair<std::string_view, std::string_view>, 17> kLikelyFixes = {{
    {"=>", "Write the bare expression over `value`, as in list.filter(value > 2)."},
    {"=", "Compare with == or !=."},
    {"?", "Write if(condition, a, b)."},
    {"&", "Write &&."},
    {"and ", "Write &&."},
    {"|", "Write ||."},
    {"or ", "Write ||."},
    {"`", R"(Write a name with spaces as note["a b"].)"},
    {"{", "There is no way to write an object; use a list or a property."},
    {"#", R"(Test a tag with file.hasTag("name").)"},
    {"+", "Leave out the plus sign, or write number(x)."},
    {"“", "Use straight quotes."},
    {"”", "Use straight quotes."},
    {"‘", "Use straight quotes."},
    {"„", "Use straight quotes."},
    {")", "Remove it, or add what is missing before it."},
    {"]", "Remove it, or add what is missing before it."},
}};

std::size_t name_end(std::string_view text, std::size_t at) {
  while (at < text.size()) {
    const auto [code_point, size] = decode_utf8(text, at);
    const bool is_curly_quote = code_point >= U'‘' && code_point <= U'„';
    const bool fits = code_point < 0x80 ? is_ascii_alnum(text[at]) || contains("_$", {&text[at], 1})
                                        : !is_unicode_space(code_point) && !is_curly_quote;
    if (!fits) break;
    at += size;
  }
  return at;
}

// After a fault it stands at the end of the text, so that every loop ends.
class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, bool is_summary) : text_(text) {
    bound_[static_cast<std::size_t>(Variable::values)] = is_summary;
  }

  std::variant<Node, Fault> parse() && {
    Node root = operation(1);
    if (!rest().empty()) unexpected("an operator or the end");
    if (!fault_) fault_ = find_old_call(root, text_);
    if (fault_) return std::move(*fault_);
    return root;
  }

 private:
  std::string_view rest() {
    while (at_ < text_.size() && is_unicode_space(decode_utf8(text_, at_).code_point)) {
      at_ += decode_utf8(text_, at_).size;
    }
    return text_.substr(at_);
  }

  bool take(char c) {
    const bool found = rest().starts_with(c);
    at_ += found ? 1 : 0;
    return found;
  }

  void fail(Fault fault) {
    if (!fault_) fault_ = std::move(fault);
    at_ = text_.size();
  }

  void unexpected(std::string_view wanted) {
    const std::string here = ascii_lower(rest().substr(0, 4));
    std::string_view fix = R"(Put text in quotes, and write a name with spaces as note["a b"].)";
    if (here.empty()) fix = "Finish the expression. If it holds \" #\", put it in YAML quotes.";
    const auto likely = std::ranges::find_if(
        kLikelyFixes, [&](const auto& entry) { return here.starts_with(entry.first); });
    if (likely != kLikelyFixes.end()) fix = likely->second;
    fail({at_, fmt::format("Expected {}.", wanted), std::string(fix)});
  }

  void close(char closer) {
    if (!take(closer)) unexpected(fmt::format("\"{}\"", closer));
  }

  void adopt(Node& parent, Node child) {
    parent.depth = std::max(parent.depth, child.depth + 1);
    parent.range.end = child.range.end;
    if (parent.depth > limits::kExpressionDepth) fail({.offset = at_, .too_deep = true});
    parent.children.push_back(std::move(child));
  }

  void wrap(Node& node, Form form) {
    Node outer{.form = form, .range = node.range};
    adopt(outer, std::move(node));
    node = std::move(outer);
  }

  const Infix* next_infix() {
    const std::string_view here = rest();
    const auto found = std::ranges::find_if(
        kInfixes, [&](const Infix& infix) { return here.starts_with(infix.spelling); });
    return found == kInfixes.end() ? nullptr : &*found;
  }

  Node operation(int loosest) {
    Node left = operand();
    int level = 0;
    for (const Infix* infix = nullptr; (infix = next_infix()) && infix->level >= loosest;) {
      at_ += infix->spelling.size();
      if (std::exchange(level, infix->level) != infix->level) wrap(left, Form::chain);
      Node right = operation(level + 1);
      right.joined_by = infix->op;
      adopt(left, std::move(right));
    }
    return left;
  }

  Node operand() {
    if (++nesting_ > limits::kExpressionDepth) fail({.offset = at_, .too_deep = true});
    const std::string_view here = rest();
    Node node{.range = {at_, at_}};
    if (take('!') || take('-')) {
      node.form = here[0] == '!' ? Form::invert : Form::negate;
      adopt(node, operand());
    } else {
      atom(node);
      postfixes(node);
    }
    --nesting_;
    return node;
  }

  void atom(Node& node) {
    const std::size_t begin = at_;
    const char first = at_ < text_.size() ? text_[at_] : '\0';
    if (take('(')) {
      node = operation(1);
      close(')');
    } else if (take('[')) {
      node.form = Form::list;
      arguments(node, ']');
    } else if (first == '"' || first == '\'') {
      string(node);
    } else if (first == '/') {
      regex(node);
    } else if (is_digit(first)) {
      number(node);
    } else if (name_end(text_, at_) > at_) {
      word(node);
    } else {
      unexpected("a value");
    }
    node.range = {begin, at_};
    if (node.form == Form::literal && first != '(') node.name_range = node.range;
  }

  void postfixes(Node& node) {
    while (true) {
      if (take('.')) {
        const std::size_t dot = at_ - 1;
        wrap(node, Form::member);
        if (!is_identifier(rest().substr(0, name_end(rest(), 0)))) unexpected("a name");
        name(node);
        node.name_range.begin = dot;
        if (take('(')) method(node);
      } else if (take('[')) {
        wrap(node, Form::index);
        adopt(node, operation(1));
        close(']');
        node.range.end = at_;
      } else {
        return;
      }
    }
  }

  void method(Node& node) {
    node.form = Form::method;
    const auto outside = bound_;
    const auto bind = [&](Variable variable) { bound_[static_cast<std::size_t>(variable)] = true; };
    const bool reduces = node.folded == "reduce";
    if (reduces || node.folded == "filter" || node.folded == "map") {
      bind(Variable::value);
      bind(Variable::index);
      bind(reduces ? Variable::acc : Variable::key);
    }
    arguments(node, ')');
    bound_ = outside;
  }

  void arguments(Node& node, char closer) {
    if (!take(closer)) {
      do {
        adopt(node, operation(1));
      } while (take(','));
      close(closer);
    }
    node.range.end = at_;
  }

  void name(Node& node) {
    node.name_range = {at_, name_end(text_, at_)};
    node.name = node.name_range.of(text_);
    node.folded = fold_case(node.name);
    at_ = node.range.end = node.name_range.end;
  }

  void word(Node& node) {
    name(node);
    const auto root = std::ranges::find(kRootNames, node.name) - kRootNames.begin();
    const auto variable = static_cast<std::size_t>(std::ranges::find(kVariableNames, node.name) -
                                                   kVariableNames.begin());
    if (take('(')) {
      node.form = Form::call;
      arguments(node, ')');
    } else if (node.name == "true" || node.name == "false") {
      node.literal = Value::boolean(node.name == "true");
    } else if (root < std::ssize(kRootNames)) {
      node.form = static_cast<Form>(static_cast<int>(Form::note) + root);
    } else if (variable < kVariableCount && bound_[variable]) {
      node.form = Form::variable;
      node.variable = static_cast<Variable>(variable);
    } else if (node.name != "null") {
      node.form = Form::property;
    }
    at_ = fault_ ? at_ : node.range.end;
  }

  void string(Node& node) {
    const std::size_t begin = at_;
    if (auto content = read_string(text_, at_)) {
      node.folded = fold_case(*content);
      node.literal = Value::text(std::move(*content));
    } else {
      fail({begin, "A quote is never closed.",
            "Close it. If the text holds \" #\", put the whole expression in YAML quotes."});
    }
  }

  void number(Node& node) {
    const std::size_t begin = at_;
    double amount = 0;
    const auto read = std::from_chars(text_.data() + at_, text_.data() + text_.size(), amount);
    at_ = static_cast<std::size_t>(read.ptr - text_.data());
    node.literal = Value::number(amount);
    if (read.ec != std::errc()) {
      fail({begin, "The number is out of range.", "Use one between 1e-308 and 1e308."});
    } else if (text_[at_ - 1] == '.' || text_.substr(at_).starts_with('.')) {
      fail({begin, "A number cannot end in a dot.", "Put it in parentheses, as in (1).abs()."});
    } else if (name_end(text_, at_) > at_) {
      fail({begin, "A name cannot start with a digit.",
            R"(Quote a duration, as in "7d", or write a property as note["1st"].)"});
    }
  }

  void regex(Node& node) {
    const std::size_t begin = at_++;
    for (bool in_class = false; at_ < text_.size() && (in_class || text_[at_] != '/'); ++at_) {
      if (text_[at_] == '[' || text_[at_] == ']') in_class = text_[at_] == '[';
      if (text_[at_] == '\\') ++at_;
    }
    if (at_ >= text_.size()) return fail({begin, "A regex is never closed.", "End it with /."});
    const std::string body(Range{begin + 1, at_++}.of(text_));
    const std::string_view flags = Range{at_, name_end(text_, at_)}.of(text_);
    if (flags.find_first_not_of("gimsu") != std::string_view::npos) {
      return fail({at_, "The regex has an unknown flag.", "Use g, i, m, s or u."});
    }
    at_ += flags.size();
    Result<Regex> compiled =
        Regex::compile(contains(flags, "s") ? "(?s)" + body : body,
                       {.ignore_case = contains(flags, "i"), .multiline = contains(flags, "m")});
    if (!compiled) return fail({begin, compiled.error().message, compiled.error().hint});
    node.literal = Value::custom(std::make_shared<Pattern>(
        *std::move(compiled), Range{begin, at_}.of(text_), contains(flags, "g")));
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::size_t nesting_ = 0;
  std::array<bool, kVariableCount> bound_{};
  std::optional<Fault> fault_;
};

// Takes the "\uXXXX" escapes at `at`, which may pair up.
std::u16string take_units(std::string_view source, std::size_t& at) {
  std::u16string units;
  while (const std::optional<char16_t> unit = leading_escaped_unit(source.substr(at))) {
    units += *unit;
    at += kUnitEscapeSize;
    if (*unit >> 10U != 0x36) break;
  }
  return units;
}

}  // namespace

std::variant<Node, Fault> parse_expression(std::string_view text, bool is_summary) {
  return ExpressionParser(text, is_summary).parse();
}

std::optional<std::string> read_string(std::string_view source, std::size_t& at,
                                       std::vector<std::size_t>* origins) {
  constexpr std::string_view kEscaped = "\"'\\/bfnrt";
  constexpr std::string_view kMeant = "\"'\\/\b\f\n\r\t";
  const char quote_mark = source[at++];
  std::string content;
  while (at < source.size() && source[at] != quote_mark) {
    const std::size_t begin = at;
    const bool escapes = source[at] == '\\' && at + 1 < source.size();
    const std::size_t known = escapes ? kEscaped.find(source[at + 1]) : std::string_view::npos;
    if (known != std::string_view::npos) {
      content += kMeant[known];
      at += 2;
    } else if (const std::u16string units = take_units(source, at); !units.empty()) {
      content += from_utf16(units);
    } else {
      content += source[at++];
    }
    if (origins != nullptr) origins->resize(content.size(), begin);
  }
  if (at == source.size()) return std::nullopt;
  if (origins != nullptr) origins->push_back(at);
  ++at;
  return content;
}

std::string escape_string(std::string_view text, char quote_mark) {
  std::string escaped;
  for (const char c : text) {
    if (static_cast<unsigned char>(c) < ' ') {
      escaped += fmt::format("\\u{:04x}", static_cast<unsigned>(c));
      continue;
    }
    if (c == quote_mark || c == '\\') escaped += '\\';
    escaped += c;
  }
  return escaped;
}

bool is_identifier(std::string_view name) {
  return !name.empty() && !is_digit(name[0]) && name_end(name, 0) == name.size();
}

bool is_bare_property(std::string_view name) {
  return is_identifier(name) && std::ranges::count(kRootNames, name) == 0 &&
         std::ranges::count(kVariableNames, name) == 0 && name != "true" && name != "false" &&
         name != "null";
}

}  // namespace vc::query::bases
