#include "query/bases/syntax/base.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <unordered_set>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/parse/yaml/readers.h"
#include "query/syntax_error.h"

namespace vc::query::bases {
namespace {

using notes::YamlKind;
using notes::YamlNode;

constexpr std::string_view kQuoteIt =
    "Put an expression in single quotes if it starts with a symbol such as ! \" or [, or holds "
    "\": \". Indent with spaces.";

// Text that is copied from a web page is indented with no-break spaces.
Fault no_break_fault(std::size_t offset) {
  return {offset, "This is a no-break space, which YAML takes for text.", "Use plain spaces."};
}

Fault yaml_fault(const Error& error, std::string_view text) {
  if (error.code == Errc::limit_exceeded) {
    return {0, "The YAML is nested too deeply, or its aliases repeat too much.", "Flatten it."};
  }
  // YAML fails only some lines after one.
  for (const std::string_view line : split_lines(text)) {
    const std::size_t at = line.find("\u00A0");
    if (at == std::string_view::npos) continue;
    const std::string_view before = trim_start(line.substr(0, at));
    if (before.empty() || before == "-" || before.ends_with(':'))
      return no_break_fault(static_cast<std::size_t>(line.data() - text.data()) + at);
  }
  const auto from_zero = [&](std::string_view key) {
    return static_cast<std::size_t>(std::get<std::int64_t>(*error.detail(key)) - 1);
  };
  const std::vector<std::string_view> lines = split_lines(text);
  const std::string_view line = lines[std::min(from_zero("line"), lines.size() - 1)];
  const std::size_t into_line = first_characters(line, from_zero("column")).size();
  return {static_cast<std::size_t>(line.data() - text.data()) + into_line,
          "This is not valid YAML: " + std::get<std::string>(*error.detail("cause")) + ".",
          std::string(kQuoteIt)};
}

class BaseReader {
 public:
  explicit BaseReader(std::string_view source) : source_(source) {}

  std::variant<Base, Fault> read(const YamlNode& root) && {
    Base base;
    for (const auto& [key, value] : members(root, "A base")) {
      if (key == "filters") base.filter = filter(*value);
      if (key == "formulas") base.formulas = named_expressions(*value, false);
      if (key == "summaries") base.summaries = named_expressions(*value, true);
      if (key == "properties" || key == "display") add_labels(*value, base);
      if (key != "views") continue;
      for (const YamlNode& item : items(*value, "`views`")) base.views.push_back(view(item));
    }
    if (fault_) return std::move(*fault_);
    if (base.views.empty()) base.views.push_back({.type = "table", .name = "Table"});
    for (View& each : base.views) {
      if (each.columns.empty()) each.columns.push_back(Id::of("file.name"));
    }
    return base;
  }

 private:
  void fail(const YamlNode& node, std::string cause, std::string_view fix) {
    if (!fault_) fault_ = {node.range.begin, std::move(cause), std::string(fix)};
  }

  std::vector<std::pair<std::string_view, const YamlNode*>> members(const YamlNode& map,
                                                                    std::string_view what) {
    std::vector<std::pair<std::string_view, const YamlNode*>> found;
    if (map.kind != YamlKind::map) {
      if (map.kind == YamlKind::null) return found;
      fail(map, fmt::format("{} must be a map.", what),
           "Write lines of `key: value`. A base's own keys are filters, formulas, properties, "
           "summaries and views.");
      return found;
    }
    std::unordered_set<std::string_view> seen;
    for (std::size_t at = 0; at + 1 < map.children.size(); at += 2) {
      const YamlNode& key = map.children[at];
      // As an unknown key it would be passed over, and with it a filter.
      if (!fault_ && key.text.starts_with("\u00A0")) fault_ = no_break_fault(key.range.begin);
      if (!seen.insert(key.text).second) {
        fail(key, fmt::format("The key {} is repeated.", quote(key.text)), "Merge the two.");
      }
      found.emplace_back(key.text, &map.children[at + 1]);
    }
    return found;
  }

  std::span<const YamlNode> items(const YamlNode& list, std::string_view what) {
    if (list.kind == YamlKind::list) return list.children;
    if (list.kind != YamlKind::null) {
      fail(list, fmt::format("{} must be a list.", what), "Start each item's line with \"- \".");
    }
    return {};
  }

  const std::string& scalar(const YamlNode& node, std::string_view what) {
    if (!node.is_scalar()) fail(node, fmt::format("{} must be one text.", what), kQuoteIt);
    return node.text;
  }

  // YAML takes the `!done` of an unquoted `!done == x` for a tag, and drops it.
  std::optional<std::size_t> swallowed_negation(const YamlNode& node) const {
    std::size_t end = std::min(node.range.begin, source_.size());
    while (end > 0 && is_space_or_tab(source_[end - 1])) --end;
    const std::size_t word = source_.substr(0, end).find_last_of(" \t\r\n[,") + 1;
    const std::string_view before = Range{word, end}.of(source_);
    if (!before.starts_with('!') || before == "!!str") return std::nullopt;
    return word;
  }

  Expression expression(const YamlNode& node, bool is_summary = false) {
    Expression read{scalar(node, "An expression"), node.range.begin};
    if (const auto negation = swallowed_negation(node)) {
      read.fault = {*negation, "YAML takes a leading ! for a tag.", std::string(kQuoteIt)};
      return read;
    }
    if (trim(read.text).empty() || node.kind == YamlKind::null) return read;
    auto parsed = parse_expression(read.text, is_summary);
    if (Fault* fault = std::get_if<Fault>(&parsed)) {
      const std::size_t size = trim_end(read.text).size();
      const bool at_end = fault->offset >= size;
      const std::size_t at = at_end ? size - 1 : fault->offset;
      const Range place = notes::yaml_source_range(source_, node, {at, at + 1});
      fault->offset = at_end ? place.end : place.begin;
      read.fault = std::move(*fault);
    } else {
      read.root = std::get<Node>(std::move(parsed));
    }
    return read;
  }

  Filter filter(const YamlNode& node) {
    if (node.is_scalar()) {
      Expression test = expression(node);
      if (!test.fault && test.root.range.empty()) return {};
      return {.mode = Filter::Mode::test, .test = std::move(test)};
    }
    const bool is_one_pair = node.kind == YamlKind::map && node.children.size() == 2;
    const std::string_view key = is_one_pair ? node.children[0].text : std::string_view();
    if (key != "and" && key != "or" && key != "not") {
      fail(node, "A filter is one expression, or exactly one of `and`, `or`, `not` with a list.",
           fmt::format("Nest the others in that list. {}", kQuoteIt));
      return {};
    }
    Filter group;
    if (key != "and") group.mode = key == "or" ? Filter::Mode::any : Filter::Mode::none;
    for (const YamlNode& item : items(node.children[1], fmt::format("`{}`", key))) {
      Filter part = filter(item);
      if (part.mode == Filter::Mode::test || !part.parts.empty()) {
        group.parts.push_back(std::move(part));
      }
    }
    return group;
  }

  std::vector<NamedExpression> named_expressions(const YamlNode& map, bool are_summaries) {
    std::vector<NamedExpression> found;
    for (const auto& [name, value] : members(map, are_summaries ? "`summaries`" : "`formulas`")) {
      found.push_back({std::string(name), expression(*value, are_summaries)});
    }
    return found;
  }

  void add_labels(const YamlNode& map, Base& base) {
    for (const auto& [id, value] : members(map, "`properties`")) {
      const YamlNode* label = value;
      if (!value->is_scalar()) {
        for (const auto& [key, setting] : members(*value, "A property's settings")) {
          if (key == "displayName") label = setting;
        }
      }
      if (!label->text.empty()) base.labels.emplace_back(Id::of(id), label->text);
    }
  }

  // With whether its direction is one that counts.
  std::pair<SortKey, bool> sort_key(const YamlNode& node) {
    SortKey found;
    std::string_view direction;
    if (node.kind == YamlKind::map) {
      for (const auto& [key, value] : members(node, "A sort key")) {
        if (key == "property" || key == "column") found.id = Id::of(scalar(*value, "`property`"));
        if (key == "direction") direction = value->text;
      }
    }
    if (found.id.name.empty()) {
      fail(node, "A sort or group key needs a `property` and a `direction`.",
           "Write {property: file.name, direction: ASC}.");
    }
    found.descending = direction == "DESC";
    return {std::move(found), direction == "ASC" || direction == "DESC"};
  }

  void read_view_key(std::string_view key, const YamlNode& value, View& into) {
    if (key == "type") {
      into.type = scalar(value, "`type`");
    } else if (key == "name") {
      into.name = scalar(value, "`name`");
    } else if (key == "filters") {
      into.filter = filter(value);
    } else if (key == "order") {
      for (const YamlNode& id : items(value, "`order`")) {
        into.columns.push_back(Id::of(scalar(id, "A column of `order`")));
      }
    } else if (key == "sort") {
      for (const YamlNode& item : items(value, "`sort`")) {
        if (auto [found, counts] = sort_key(item); counts) {
          into.sort.push_back(std::move(found));
        } else {
          into.ignored.push_back({item.range.begin, "This sort key is ignored.",
                                  "Its direction must be ASC or DESC."});
        }
      }
    } else if (key == "groupBy") {
      into.group_by = sort_key(value).first;
    } else if (key == "group_by") {
      into.ignored.push_back({value.range.begin, "`group_by` is old syntax, and is ignored.",
                              "Write groupBy: {property: NAME, direction: ASC}."});
    } else if (key == "groupOrder" && value.kind == YamlKind::list) {
      into.group_order = value.children;
    } else if (key == "limit") {
      const std::int64_t most = parse_integer(value.text).value_or(-1);
      if (most > 0) into.limit = static_cast<std::size_t>(most);
      if (most >= 0) return;
      into.ignored.push_back({value.range.begin, "`limit` is ignored.", "Give a whole number."});
    } else if (key == "summaries") {
      for (const auto& [id, name] : members(value, "`summaries`")) {
        into.summaries.emplace_back(Id::of(id), scalar(*name, "A summary's name"));
      }
    }
  }

  View view(const YamlNode& node) {
    View read;
    for (const auto& [key, value] : members(node, "A view")) {
      if (value->kind != YamlKind::null) read_view_key(key, *value, read);
    }
    if (read.type.empty() || read.name.empty()) {
      fail(node, fmt::format("A view needs a `{}`.", read.type.empty() ? "type" : "name"),
           "Give each view both, as in `type: table` and `name: All`.");
    }
    return read;
  }

  std::string_view source_;
  std::optional<Fault> fault_;
};

// The same length, so that offsets hold.
std::string without_lone_returns(std::string_view source) {
  std::string text(source);
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\r' && text[at + 1] != '\n') text[at] = '\n';
  }
  return text;
}

}  // namespace

Id Id::of(std::string_view text) {
  constexpr std::pair<std::string_view, Form> kPrefixes[] = {
      {"note.", Form::note}, {"file.", Form::file}, {"formula.", Form::formula}, {"", Form::note}};
  const auto& [prefix, form] = *std::ranges::find_if(
      kPrefixes, [&](const auto& row) { return text.starts_with(row.first); });
  const std::string_view rest = text.substr(prefix.size());
  return {std::string(text), form, std::string(rest), fold_case(rest)};
}

Node Id::expression() const {
  return {.form = Form::member, .name = name, .folded = folded, .children = {Node{.form = root}}};
}

std::variant<YamlNode, Fault> read_base_yaml(std::string_view source) {
  std::string text = without_lone_returns(source);
  if (!text.ends_with('\n')) text += '\n';
  Result<YamlNode> root =
      notes::read_any_yaml(text, {source.size() - without_bom(source).size(), text.size()});
  if (!root) return yaml_fault(root.error(), text);
  return *std::move(root);
}

std::variant<Base, Fault> parse_base(std::string_view source) {
  auto yaml = read_base_yaml(source);
  if (Fault* fault = std::get_if<Fault>(&yaml)) return std::move(*fault);
  return BaseReader(source).read(std::get<YamlNode>(yaml));
}

void collect_tests(const Filter& filter, std::vector<const Expression*>& tests) {
  if (filter.mode == Filter::Mode::test) tests.push_back(&filter.test);
  for (const Filter& part : filter.parts) collect_tests(part, tests);
}

Error to_error(const Fault& fault, std::string_view source) {
  if (fault.too_deep) return too_deep();
  return syntax_error(without_lone_returns(source), fault.offset, fault.cause, fault.fix);
}

}  // namespace vc::query::bases
