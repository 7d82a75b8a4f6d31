// yaml-cpp supplies the structure and where each node starts. It gives no ends, accepts unclosed
// quotes and misreads some escapes, so ends and scalar text are taken from the source.
#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

#include "base/limits.h"
#include "base/remedy.h"
#include "base/text/unicode.h"
#include "notes/parse/characters.h"
#include "notes/parse/yaml/readers.h"
#include "notes/parse/yaml/syntax.h"

namespace vc::notes {

using namespace chars;
using yaml_syntax::skip_separation;

namespace {

// How much memory the copies made for anchors and aliases may take.
constexpr std::size_t kAliasBudgetBytes = 16 * limits::kMiB;

// The only way out of a yaml-cpp callback.
struct YamlRefusal {
  Error error;
};

Error yaml_too_deep() {
  return limit_error("The frontmatter's nesting",
                     fmt::format("{} levels", limits::kFrontmatterDepth), "Flatten the YAML.");
}

// Whether the '?' here may open a key, and is no part of a value such as `[Why?]`.
bool may_mark_key(std::string_view yaml, std::size_t at) {
  const std::size_t before = skip_back(yaml, 0, at, is_space_or_tab);
  return is_ascii_space(peek(yaml, at + 1)) &&
         (before == 0 || contains("\n[{,-:?", yaml.substr(before - 1, 1)));
}

// A copy of the same length without what yaml-cpp would trip over: control characters, a lone CR, a
// first byte that looks like a BOM, escaped surrogates, question marks in values, and tabs before a
// comment or a line's end.
std::string mask_for_yaml_cpp(std::string_view yaml) {
  std::string masked(yaml);
  for (std::size_t at = 0; at < masked.size(); ++at) {
    const bool control = static_cast<unsigned char>(yaml[at]) < ' ' && !is_ascii_space(yaml[at]);
    const bool surrogate =
        at >= 2 && ascii_lower(yaml[at]) == 'd' && yaml.substr(at - 2, 2) == "\\u";
    if (control || (at == 0 && is_beyond_ascii(yaml[at]))) masked[at] = 'x';
    if (yaml[at] == '\r' && peek(yaml, at + 1) != '\n') masked[at] = '\n';
    if (surrogate) masked[at] = '0';
    if (yaml[at] == '?' && !may_mark_key(yaml, at)) masked[at] = 'x';
    if (yaml[at] == '\t' && (at == 0 || is_line_break(yaml[at - 1]))) {
      const std::size_t end = skip(yaml, at, is_space_or_tab);
      if (is_line_break(peek(yaml, end)) || peek(yaml, end) == '#') {
        masked.replace(at, end - at, end - at, ' ');
      }
    }
  }
  return masked;
}

class YamlTreeBuilder final : public YAML::EventHandler {
 public:
  YamlTreeBuilder(std::string_view text, Range yaml)
      : text_(text.substr(0, yaml.end)), begin_(yaml.begin), cursor_(yaml.begin) {}

  YamlNode finish() && {
    std::size_t rest = skip_separation(text_, cursor_);
    if (text_.substr(rest).starts_with("...")) rest = skip_separation(text_, rest + 3);
    if (rest < text_.size()) refuse(rest, "unexpected text");
    if (root_.kind == YamlKind::null && root_.range.empty()) {
      return {YamlKind::map, YamlStyle::block, {begin_, begin_}, {}, {}};
    }
    return std::move(root_);
  }

  std::size_t offset_of(const YAML::Mark& mark) const {
    return mark.pos < 0 ? cursor_
                        : std::min(begin_ + static_cast<std::size_t>(mark.pos), text_.size());
  }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const std::size_t at = content_begin(mark, anchor != YAML::NullAnchor);
    const Range word{at, peek(text_, at) == '~' ? at + 1 : skip(text_, at, is_ascii_letter)};
    // The mark of a value that is left out is that of the next token, which may be a key "null".
    const char after = peek(text_, skip(text_, word.end, is_space_or_tab));
    const bool ends = is_line_break(after) || after == '#' || (after == ':' && expects_key()) ||
                      (in_flow() && (after == ',' || after == ']' || after == '}'));
    const bool written = at >= cursor_ && !word.empty() && ends &&
                         yaml_syntax::plain_kind(word.of(text_)) == YamlKind::null;
    const Range range = written ? word : omitted_value();
    add({YamlKind::null, YamlStyle::plain, range, std::string(range.of(text_)), {}}, anchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    const std::size_t at = content_begin(mark, true);
    const char first = peek(text_, at);
    YamlNode node;
    if (first == '"' || first == '\'') {
      node = quoted_scalar(at);
    } else if (first == '|' || first == '>') {
      node = unquoted_scalar(YamlStyle::block, next_line(text_, at), value);
      const std::size_t header_end = skip(text_, at, [](char c) { return !is_ascii_space(c); });
      node.range = {at, node.range.empty() ? header_end : line_end(text_, node.range.end)};
    } else {
      node = unquoted_scalar(YamlStyle::plain, at, value);
      if (value.empty()) node.range = omitted_value();
      if (tag != "!" && tag != "tag:yaml.org,2002:str")
        node.kind = yaml_syntax::plain_kind(node.text);
    }
    add(std::move(node), anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const std::size_t at = offset_of(mark);
    const auto original = anchored_.find(anchor);
    if (original == anchored_.end()) refuse(at, "an alias refers to a value that contains it");
    charge_copy(original->second, open_.size());
    YamlNode node = original->second;
    node.style = YamlStyle::alias;
    node.range = {at, name_end(at)};
    add(std::move(node), YAML::NullAnchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(YamlKind::list, content_begin(mark, true, tag, anchor), anchor, style);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(YamlKind::map, content_begin(mark, false, tag, anchor), anchor, style);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct OpenCollection {
    YamlNode node;
    YAML::anchor_t anchor = YAML::NullAnchor;
    char closer = '\0';  // none for block collections, and for the pair in `[key: value]`
  };

  [[noreturn]] void refuse(std::size_t at, std::string_view cause) const {
    throw YamlRefusal{invalid_yaml(text_, at, cause)};
  }

  bool in_flow() const { return !open_.empty() && open_.back().node.style == YamlStyle::flow; }
  bool in_map() const { return !open_.empty() && open_.back().node.kind == YamlKind::map; }
  bool expects_key() const { return in_map() && open_.back().node.children.size() % 2 == 0; }

  // The end of the anchor, alias or tag at `at`.
  std::size_t name_end(std::size_t at) const {
    if (text_.substr(at).starts_with("!<"))
      return std::min(text_.find('>', at), text_.size() - 1) + 1;
    return skip(text_, at, [](char c) {
      return !is_ascii_space(c) && !contains(",[]{}", std::string_view(&c, 1));
    });
  }
  bool is_node_property(std::size_t at) const {
    return peek(text_, at) == '&' || peek(text_, at) == '!';
  }

  std::size_t content_begin(const YAML::Mark& mark, bool skip_properties) const {
    std::size_t at = offset_of(mark);
    while (skip_properties && is_node_property(at)) at = skip_separation(text_, name_end(at));
    return at;
  }

  // A block map starts with its first key, whose anchor is not the map's.
  std::size_t content_begin(const YAML::Mark& mark, bool is_list, const std::string& tag,
                            YAML::anchor_t anchor) const {
    return content_begin(mark, is_list || anchor != YAML::NullAnchor || tag != "?");
  }

  // yaml-cpp takes a last line such as `status:open` for a key. Only `? key` may lack its ':'.
  void check_key_is_explicit(const YamlNode& key) const {
    const std::size_t before = skip_back(text_, 1, key.range.begin, is_ascii_space) - 1;
    if (text_[before] != '?') refuse(key.range.begin, "a key needs a colon and then a space");
  }

  Range omitted_value() const {
    if (open_.empty()) return {cursor_, cursor_};
    const char indicator = !in_map() ? '-' : (expects_key() ? '?' : ':');
    std::size_t at = skip_separation(text_, cursor_);
    if (peek(text_, at) != indicator) {
      if (indicator == ':' && !in_flow()) check_key_is_explicit(open_.back().node.children.back());
      return {cursor_, cursor_};
    }
    ++at;
    while (is_node_property(skip(text_, at, is_space_or_tab))) {
      at = name_end(skip(text_, at, is_space_or_tab));
    }
    return {at, at};
  }

  YamlNode quoted_scalar(std::size_t at) const {
    const auto end = yaml_syntax::quoted_end(text_, at);
    if (!end) refuse(at, "a quote is never closed");
    auto text = yaml_syntax::unquote(slice(text_, {at, *end}));
    if (!text) refuse(at, "invalid backslash escape");
    const auto style = text_[at] == '"' ? YamlStyle::double_quoted : YamlStyle::single_quoted;
    return {YamlKind::string, style, {at, *end}, std::move(*text), {}};
  }

  // Folding changes only whitespace, so the other bytes of `value` are those of the source.
  YamlNode unquoted_scalar(YamlStyle style, std::size_t begin, std::string value) const {
    std::size_t end = begin;
    for (char& c : value) {
      if (is_ascii_space(c)) continue;
      end = skip(text_, end, is_ascii_space);
      if (end == text_.size()) refuse(begin, "unexpected text");
      c = text_[end++];
    }
    return {YamlKind::string, style, {begin, end}, std::move(value), {}};
  }

  void open(YamlKind kind, std::size_t at, YAML::anchor_t anchor, YAML::EmitterStyle::value style) {
    if (open_.size() == limits::kFrontmatterDepth) throw YamlRefusal{yaml_too_deep()};
    const bool flow = style == YAML::EmitterStyle::Flow;
    const std::string_view brackets = kind == YamlKind::list ? "[]" : "{}";
    const bool bracketed = flow && peek(text_, at) == brackets[0];
    open_.push_back({{kind, flow ? YamlStyle::flow : YamlStyle::block, {at, at}, {}, {}},
                     anchor,
                     bracketed ? brackets[1] : '\0'});
    cursor_ = bracketed ? at + 1 : at;
  }

  void close() {
    OpenCollection closed = std::move(open_.back());
    open_.pop_back();
    if (closed.closer != '\0') {
      cursor_ = skip_separation(text_, cursor_);
      if (peek(text_, cursor_) == ',') cursor_ = skip_separation(text_, cursor_ + 1);
      if (peek(text_, cursor_) != closed.closer) refuse(cursor_, "a bracket is never closed");
      ++cursor_;
    }
    closed.node.range.end = cursor_;
    add(std::move(closed.node), closed.anchor);
  }

  void add(YamlNode node, YAML::anchor_t anchor) {
    if (node.range.begin > node.range.end || node.range.end < cursor_) {
      refuse(cursor_, "unexpected text");
    }
    cursor_ = node.range.end;
    if (anchor != YAML::NullAnchor) {
      charge_copy(node, 0);
      anchored_[anchor] = node;
    }
    if (open_.empty()) {
      root_ = std::move(node);
      return;
    }
    // A template's {{date}} is a map whose key is a map.
    if (expects_key() && !node.is_scalar()) {
      node = {
          YamlKind::string, YamlStyle::plain, node.range, std::string(node.range.of(text_)), {}};
    }
    open_.back().node.children.push_back(std::move(node));
  }

  void charge_copy(const YamlNode& node, std::size_t depth) {
    if (!node.is_scalar() && depth == limits::kFrontmatterDepth) throw YamlRefusal{yaml_too_deep()};
    copied_bytes_ += sizeof(YamlNode) + node.text.size();
    if (copied_bytes_ > kAliasBudgetBytes) {
      throw YamlRefusal{limit_error("The frontmatter with its YAML aliases expanded", "16 MiB",
                                    "Remove the aliases (*name) that repeat other aliases.")};
    }
    for (const YamlNode& child : node.children) charge_copy(child, depth + 1);
  }

  std::string_view text_;
  std::size_t begin_;
  std::size_t cursor_;  // just past the last token seen
  std::vector<OpenCollection> open_;
  std::map<YAML::anchor_t, YamlNode> anchored_;
  std::size_t copied_bytes_ = 0;
  YamlNode root_;
};

}  // namespace

Error invalid_yaml(std::string_view text, std::size_t at, std::string_view cause) {
  const auto line = count_line_breaks(text.substr(0, at)) + 1;
  const std::size_t column = count_characters(slice(text, {line_begin(text, at), at})) + 1;
  return Error(Errc::frontmatter_invalid,
               fmt::format("The frontmatter is not valid at line {}: {}.", line, cause),
               Remedy::edit_yaml,
               "A value that holds \": \" or starts with a symbol needs quotes. Edits of the body "
               "still work.")
      .with("cause", std::string(cause))
      .with("line", static_cast<std::int64_t>(line))
      .with("column", static_cast<std::int64_t>(column));
}

Result<YamlNode> read_any_yaml(std::string_view text, Range yaml) {
  YamlTreeBuilder builder(text, yaml);
  try {
    std::istringstream stream(mask_for_yaml_cpp(yaml.of(text)));
    YAML::Parser(stream).HandleNextDocument(builder);
    return std::move(builder).finish();
  } catch (YamlRefusal& refusal) {
    return std::move(refusal.error);
  } catch (const YAML::Exception& failure) {
    return invalid_yaml(text, std::min(builder.offset_of(failure.mark), yaml.end - 1), failure.msg);
  }
}

}  // namespace vc::notes
