#include <algorithm>
#include <utility>

#include "notes/parse/characters.h"
#include "notes/parse/yaml/readers.h"
#include "notes/parse/yaml/syntax.h"

namespace vc::notes {

using namespace chars;

namespace {

constexpr std::size_t kLongestSimpleKey = 256;
constexpr int kDeepestSimpleList = 2;  // an unquoted [[link]]
constexpr std::size_t kUsualChildren = 8;

constexpr bool starts_simple_word(char c) {
  return is_ascii_alnum(c) || is_beyond_ascii(c) || c == '_';
}

// Tabs and control characters have rules of their own, which are left to the full reader.
bool has_only_simple_bytes(std::string_view yaml) {
  unsigned odd = 0;
  for (std::size_t at = 0; at + 1 < yaml.size(); ++at) {
    odd |= static_cast<unsigned>(static_cast<unsigned char>(yaml[at]) < ' ') &
           static_cast<unsigned>(yaml[at] != '\n') & static_cast<unsigned>(yaml[at] != '\r');
  }
  return odd == 0;
}

// Every `read_` function returns false on meeting anything beyond the simple subset.
class SimpleYamlReader {
 public:
  SimpleYamlReader(std::string_view text, Range yaml)
      : text_(text.substr(0, yaml.end)), next_(yaml.begin) {}

  bool read_map(YamlNode& map) {
    map.kind = YamlKind::map;
    map.style = YamlStyle::block;
    map.range = {next_, next_};
    map.children.reserve(2 * kUsualChildren);
    next_content_line();
    while (!finished_) {
      if (indent_ > 0 || !read_key(map.children.emplace_back())) return false;
      YamlNode& value = map.children.emplace_back();
      if (!read_line_value(value)) return false;
      if (value.range.empty() && at_list_item() && !read_block_list(value)) return false;
    }
    if (!map.children.empty()) {
      map.range = {map.children.front().range.begin, map.children.back().range.end};
    }
    return true;
  }

 private:
  char here() const { return peek(line_, at_); }
  void skip_spaces() { at_ = skip_run(line_, at_, ' '); }
  bool ends_word(std::size_t at) const { return at == line_.size() || line_[at] == ' '; }
  bool at_list_item() const { return !finished_ && here() == '-' && ends_word(at_ + 1); }

  void next_content_line() {
    while (next_ < text_.size()) {
      const std::size_t begin = std::exchange(next_, next_line(text_, next_));
      line_ = text_.substr(0, before_line_break(text_, begin, next_));
      at_ = skip_run(line_, begin, ' ');
      indent_ = at_ - begin;
      if (at_ < line_.size() && here() != '#') return;
    }
    finished_ = true;
  }

  void take_plain(YamlNode& node, std::size_t end) {
    node.range = {at_, skip_back(line_, at_, end, is_space_or_tab)};
    node.text = node.range.of(line_);
    node.kind = yaml_syntax::plain_kind(node.text);
    at_ = node.range.end;
  }

  bool read_key(YamlNode& key) {
    const std::size_t colon = skip(line_, at_, [](char c) { return c != ':' && c != '#'; });
    if (!starts_simple_word(here()) || peek(line_, colon) != ':' || !ends_word(colon + 1) ||
        colon - at_ > kLongestSimpleKey) {
      return false;
    }
    take_plain(key, colon);
    at_ = colon + 1;
    return true;
  }

  // What follows a ':' or '-', through the end of its line.
  bool read_line_value(YamlNode& value) {
    value.range = {at_, at_};
    skip_spaces();
    if (at_ < line_.size() && here() != '#') {
      if (!read_value(value, 0)) return false;
      skip_spaces();
      if (at_ < line_.size() && (here() != '#' || line_[at_ - 1] != ' ')) return false;
    }
    next_content_line();
    return true;
  }

  bool read_block_list(YamlNode& list) {
    const std::size_t indent = indent_;
    list.kind = YamlKind::list;
    list.style = YamlStyle::block;
    list.range.begin = at_;
    list.children.reserve(kUsualChildren);
    while (at_list_item() && indent_ == indent) {
      ++at_;
      if (!read_line_value(list.children.emplace_back())) return false;
    }
    list.range.end = list.children.back().range.end;
    return true;
  }

  bool read_value(YamlNode& value, int depth) {
    if (here() == '"' || here() == '\'') return read_quoted(value);
    if (here() == '[') return depth < kDeepestSimpleList && read_flow_list(value, depth + 1);
    if (!starts_simple_word(here()) && !(here() == '-' && is_digit(peek(line_, at_ + 1)))) {
      return false;
    }
    std::size_t end = at_;
    for (; end < line_.size(); ++end) {
      const char c = line_[end];
      if (c == '#' && line_[end - 1] == ' ') break;
      if (c == ':' && (depth > 0 || ends_word(end + 1))) return false;
      if (depth > 0 && (c == ',' || c == '[' || c == ']' || c == '{' || c == '}' || c == '?'))
        break;
    }
    take_plain(value, end);
    return true;
  }

  bool read_quoted(YamlNode& value) {
    const auto end = yaml_syntax::quoted_end(line_, at_);
    auto text = end ? yaml_syntax::unquote(slice(line_, {at_, *end})) : std::nullopt;
    if (!text) return false;
    value.kind = YamlKind::string;
    value.style = here() == '"' ? YamlStyle::double_quoted : YamlStyle::single_quoted;
    value.range = {at_, *end};
    value.text = std::move(*text);
    at_ = *end;
    return true;
  }

  bool read_flow_list(YamlNode& list, int depth) {
    list.kind = YamlKind::list;
    list.style = YamlStyle::flow;
    list.range.begin = at_++;
    list.children.reserve(depth == 1 ? kUsualChildren : 1);
    for (skip_spaces(); here() != ']'; skip_spaces()) {
      if (!read_value(list.children.emplace_back(), depth)) return false;
      skip_spaces();
      if (here() == ',') {
        ++at_;
      } else if (here() != ']') {
        return false;
      }
    }
    list.range.end = ++at_;
    return true;
  }

  std::string_view text_;
  std::string_view line_;  // the text up to the end of the current line
  std::size_t next_;
  std::size_t at_ = 0;
  std::size_t indent_ = 0;
  bool finished_ = false;
};

}  // namespace

std::optional<YamlNode> read_simple_yaml(std::string_view text, Range yaml) {
  YamlNode map;
  if (!has_only_simple_bytes(yaml.of(text)) || !SimpleYamlReader(text, yaml).read_map(map)) {
    return std::nullopt;
  }
  return map;
}

}  // namespace vc::notes
