#include "query/bases/syntax/old_syntax.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::query::bases {
namespace {

// In the new form, '@' is the first argument and '*' the others.
constexpr std::array<std::pair<std::string_view, std::string_view>, 27> kOldCalls = {{
    {"contains", "@.contains(*)"},
    {"containsany", "@.containsAny(*)"},
    {"containsall", "@.containsAll(*)"},
    {"containsnone", "!@.containsAny(*)"},
    {"startswith", "@.startsWith(*)"},
    {"endswith", "@.endsWith(*)"},
    {"empty", "@.isEmpty()"},
    {"notempty", "!@.isEmpty()"},
    {"not", "!@"},
    {"taggedwith", "@.hasTag(*)"},
    {"linksto", "@.hasLink(*)"},
    {"infolder", "@.inFolder(*)"},
    {"datebefore", "(@ < *)"},
    {"dateafter", "(@ > *)"},
    {"dateonorbefore", "(@ <= *)"},
    {"dateonorafter", "(@ >= *)"},
    {"dateequals", "(@ == *)"},
    {"datenotequals", "(@ != *)"},
    {"datemodify", "(@ + *)"},
    {"datediff", "(@ - *)"},
    {"len", "@.length"},
    {"join", "@.join(*)"},
    {"trim", "@.trim()"},
    {"abs", "@.abs()"},
    {"ceil", "@.ceil()"},
    {"floor", "@.floor()"},
    {"round", "@.round(*)"},
}};

std::string_view new_form(const Node& node) {
  if (node.form != Form::call || node.children.empty()) return {};
  const std::string name = replace_all(node.folded, "_", "");
  const auto found = std::ranges::find(kOldCalls, name, [](const auto& row) { return row.first; });
  return found == kOldCalls.end() ? std::string_view() : found->second;
}

const Node* first_old_call(const Node& node) {
  if (!new_form(node).empty()) return &node;
  for (const Node& child : node.children) {
    if (const Node* found = first_old_call(child)) return found;
  }
  return nullptr;
}

std::string modernised(const Node& node, std::string_view text) {
  const std::string_view form = new_form(node);
  std::string out;
  if (form.empty()) {
    std::size_t at = node.range.begin;
    for (const Node& child : node.children) {
      out.append(Range{at, child.range.begin}.of(text)).append(modernised(child, text));
      at = child.range.end;
    }
    return out.append(Range{at, node.range.end}.of(text));
  }
  std::vector<std::string> arguments;
  arguments.reserve(node.children.size());
  for (const Node& child : node.children) arguments.push_back(modernised(child, text));
  std::string first = arguments[0] == "file.file" ? "file" : arguments[0];
  const Node& receiver = node.children[0];
  if (receiver.form == Form::chain || receiver.literal.is(Kind::number)) first = "(" + first + ")";
  arguments.erase(arguments.begin());
  for (const char c : form) {
    if (c == '@') {
      out += first;
    } else {
      out += c == '*' ? join(arguments, ", ") : std::string(1, c);
    }
  }
  return out;
}

}  // namespace

std::optional<Fault> find_old_call(const Node& root, std::string_view text) {
  constexpr std::size_t kShownCharacters = 1000;
  const Node* call = first_old_call(root);
  if (call == nullptr) return std::nullopt;
  const std::string written = modernised(root, text);
  const std::string_view shown = first_characters(written, kShownCharacters);
  return Fault{
      call->name_range.begin,
      fmt::format("{}() is old syntax, which Obsidian no longer runs. It is now `{}`.", call->name,
                  shown),
      fmt::format("Write `{}`{}.", shown, shown.starts_with('!') ? ", in YAML quotes" : "")};
}

}  // namespace vc::query::bases
