#include "notes/yaml/splicer.h"

#include <algorithm>
#include <unordered_map>

#include "base/diff.h"
#include "base/json.h"
#include "notes/parse/characters.h"
#include "notes/parse/yaml/syntax.h"

namespace vc::notes {

using namespace chars;
using namespace yaml_writer;
using yaml_syntax::skip_separation;

namespace {

using MemberIndex = std::unordered_map<std::string_view, const Json*>;

MemberIndex index_members(const Json& object) {
  MemberIndex members;
  for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) members[key] = &value;
  return members;
}

std::vector<LineChange> diff_items(const YamlNode& list, const Json& items) {
  std::vector<std::string> before;
  std::vector<std::string> after;
  before.reserve(list.children.size());
  for (const YamlNode& item : list.children) {
    before.push_back(inline_text(yaml_to_json(item), Context::json));
  }
  for (const Json& item : items) after.push_back(inline_text(item, Context::json));
  return diff_lines(std::vector<std::string_view>(before.begin(), before.end()),
                    std::vector<std::string_view>(after.begin(), after.end()));
}

}  // namespace

std::size_t yaml_entry_count(const YamlNode& collection) {
  return collection.children.size() / (collection.kind == YamlKind::map ? 2 : 1);
}

const YamlNode& yaml_entry_value(const YamlNode& collection, std::size_t entry) {
  return collection.children[collection.kind == YamlKind::map ? (2 * entry) + 1 : entry];
}

bool yaml_equals(const YamlNode& node, const Json& value) {
  if (node.is_scalar()) return yaml_to_json(node) == value;
  if (node.kind == YamlKind::list) {
    return value.is_array() && std::equal(node.children.begin(), node.children.end(), value.begin(),
                                          value.end(), yaml_equals);
  }
  if (!value.is_object() || value.size() != yaml_entry_count(node)) return false;
  const MemberIndex members = index_members(value);
  for (std::size_t key = 0; key < node.children.size(); key += 2) {
    const auto found = members.find(node.children[key].text);
    if (found == members.end() || !yaml_equals(node.children[key + 1], *found->second))
      return false;
  }
  return true;
}

YamlSplicer::YamlSplicer(std::string_view text, std::string_view line_break, const YamlNode& root)
    : text_(text),
      line_break_(line_break),
      is_json_(root.style == YamlStyle::flow &&
               (root.children.empty() || root.children[0].style == YamlStyle::double_quoted)) {}

Context YamlSplicer::context_in(const YamlNode& collection) const {
  if (is_json_) return Context::json;
  return collection.style == YamlStyle::flow ? Context::flow : Context::block;
}

std::size_t YamlSplicer::indent_of(const YamlNode& collection) const {
  return collection.range.begin - line_begin(text_, collection.range.begin);
}

bool YamlSplicer::starts_line(std::size_t at) const {
  return is_line_break(text_[skip_back(text_, 1, at, is_space_or_tab) - 1]);
}

Range YamlSplicer::whole_lines(Range range) const {
  return {line_begin(text_, range.begin), next_line(text_, range.end)};
}

// From the dash, key or anchor to the end of the value.
Range YamlSplicer::entry_range(const YamlNode& collection, std::size_t entry) const {
  const bool flow = collection.style == YamlStyle::flow;
  std::size_t begin = entry > 0 ? yaml_entry_value(collection, entry - 1).range.end
                                : collection.range.begin + (flow ? 1 : 0);
  begin = skip_separation(text_, begin);
  if (flow && peek(text_, begin) == ',') begin = skip_separation(text_, begin + 1);
  const std::size_t end = yaml_entry_value(collection, entry).range.end;
  return {std::min(begin, end), end};
}

// Just past the ':' or '-' that brings in the entry's value.
std::size_t YamlSplicer::indicator_end(const YamlNode& parent, std::size_t entry) const {
  const std::size_t value = yaml_entry_value(parent, entry).range.begin;
  if (parent.kind == YamlKind::map) {
    return std::min(value, skip_separation(text_, parent.children[2 * entry].range.end) + 1);
  }
  return entry_range(parent, entry).begin + (parent.style == YamlStyle::flow ? 0 : 1);
}

std::string YamlSplicer::requoted(const YamlNode& parent, const YamlNode& old,
                                  std::string_view text) const {
  if (old.style == YamlStyle::single_quoted && yaml_syntax::is_printable_line(text)) {
    return '\'' + yaml_syntax::escape_single_quoted(text) + '\'';
  }
  return string_text(text,
                     old.style == YamlStyle::double_quoted ? Context::json : context_in(parent));
}

void YamlSplicer::assign(const YamlNode& parent, std::size_t entry, const Json& value) {
  const YamlNode& old = yaml_entry_value(parent, entry);
  if (yaml_equals(old, value)) return;
  if (value.is_string()) {
    const auto& text = value.get_ref<const std::string&>();
    if (!update_block_scalar(parent, old, text))
      write_inline(parent, entry, requoted(parent, old, text));
    return;
  }
  if (takes_lines(value) && !old.children.empty() && old.style != YamlStyle::alias) {
    if (old.kind == YamlKind::list && value.is_array() && update_list(old, value)) return;
    if (old.kind == YamlKind::map && value.is_object() && update_map(old, value)) return;
  }
  if (takes_lines(value) && parent.style != YamlStyle::flow && old.style != YamlStyle::flow) {
    write_lines(parent, entry, value);
  } else {
    write_inline(parent, entry, inline_text(value, context_in(parent)));
  }
}

void YamlSplicer::overwrite(const YamlNode& parent, std::size_t entry, const Json& value) {
  add({indicator_end(parent, entry), yaml_entry_value(parent, entry).range.end},
      ' ' + inline_text(value, context_in(parent)));
}

// The first entry of `- a: 1` or `- - a` shares its line, so it cannot go or be displaced.
bool YamlSplicer::update_list(const YamlNode& list, const Json& items) {
  if (list.style == YamlStyle::block && !starts_line(list.range.begin)) return false;
  Reshaping change{std::vector<bool>(list.children.size()), {}};
  for (const auto& [before, after] : diff_items(list, items)) {
    const std::size_t paired = std::min(before.size(), after.size());
    for (std::size_t i = 0; i < paired; ++i) assign(list, before.begin + i, items[after.begin + i]);
    for (std::size_t i = before.begin + paired; i < before.end; ++i) change.removed[i] = true;
    for (std::size_t i = after.begin + paired; i < after.end; ++i) {
      change.added.push_back({before.end, {}, &items[i]});
    }
  }
  reshape(list, change);
  return true;
}

bool YamlSplicer::update_map(const YamlNode& map, const Json& members) {
  const std::size_t count = yaml_entry_count(map);
  MemberIndex unplaced = index_members(members);
  Reshaping change;
  for (std::size_t entry = 0; entry < count; ++entry) {
    change.removed.push_back(!unplaced.contains(map.children[2 * entry].text));
  }
  const bool none_stays = std::ranges::find(change.removed, false) == change.removed.end();
  const bool shares_line = map.style == YamlStyle::block && !starts_line(map.range.begin);
  if (none_stays || (shares_line && change.removed[0])) return false;

  for (std::size_t entry = 0; entry < count; ++entry) {
    const auto kept = unplaced.extract(map.children[2 * entry].text);
    if (kept) assign(map, entry, *kept.mapped());
  }
  for (const auto& [key, value] : members.get_ref<const Json::object_t&>()) {
    if (unplaced.contains(key)) change.added.push_back({count, key, &value});
  }
  reshape(map, change);
  return true;
}

// A `|` or `>` scalar stays one if the new text can be written so.
bool YamlSplicer::update_block_scalar(const YamlNode& parent, const YamlNode& old,
                                      std::string_view text) {
  if (old.style != YamlStyle::block || !old.is_scalar()) return false;
  const bool ends_line = text.ends_with('\n');
  text.remove_suffix(ends_line ? 1 : 0);
  const std::vector<std::string_view> lines = split(text, "\n");
  if (text.empty() || is_ascii_space(text.front()) || is_ascii_space(text.back()) ||
      !std::ranges::all_of(lines, yaml_syntax::is_printable_line)) {
    return false;
  }
  const Range content{next_line(text_, old.range.begin), next_line(text_, old.range.end)};
  const std::size_t first = skip(text_, content.begin, is_ascii_space);
  const std::size_t indent =
      content.empty() ? indent_of(parent) + 2 : first - line_begin(text_, first);
  std::string written;
  for (const std::string_view line : lines) {
    written.append(line.empty() ? 0 : indent, ' ').append(line).append(line_break_);
  }
  const bool folded = text_[old.range.begin] == '>' && lines.size() == 1;
  add({old.range.begin, skip(text_, old.range.begin, [](char c) { return !is_ascii_space(c); })},
      std::string(folded ? ">" : "|") + (ends_line ? "" : "-"));
  add(content, std::move(written));
  return true;
}

// A comment on the key's line stays there.
void YamlSplicer::write_inline(const YamlNode& parent, std::size_t entry, std::string text) {
  const YamlNode& old = yaml_entry_value(parent, entry);
  if (old.range.empty()) {
    const std::size_t after = skip(text_, old.range.end, is_space_or_tab);
    add({old.range.end, is_line_break(peek(text_, after)) ? after : old.range.end}, ' ' + text);
  } else if (old.style == YamlStyle::block && old.is_scalar()) {
    add({old.range.begin, skip(text_, old.range.begin, [](char c) { return !is_ascii_space(c); })},
        std::move(text));
    add({next_line(text_, old.range.begin), next_line(text_, old.range.end)}, "");
  } else if (old.style == YamlStyle::block && starts_line(old.range.begin)) {
    const std::size_t indicator = indicator_end(parent, entry);
    add({indicator, indicator}, ' ' + text);
    add(whole_lines(old.range), "");
  } else {
    add(old.range, std::move(text));
  }
}

void YamlSplicer::write_lines(const YamlNode& parent, std::size_t entry, const Json& value) {
  const YamlNode& old = yaml_entry_value(parent, entry);
  const Layout layout{indent_of(parent) + 2, line_break_};
  const std::size_t indicator = indicator_end(parent, entry);
  std::string lines = collection_lines(value, layout);
  if (!old.range.empty() && starts_line(old.range.begin)) {
    add(whole_lines(old.range), std::move(lines));
  } else if (parent.kind == YamlKind::list) {
    lines.resize(lines.size() - line_break_.size());
    add({indicator, old.range.end}, lines.substr(layout.indent - 1));
  } else {
    const std::size_t below = next_line(text_, old.range.end);
    add({indicator, old.range.end}, "");
    add({below, below}, std::move(lines));
  }
}

void YamlSplicer::reshape(const YamlNode& collection, const Reshaping& change) {
  if (collection.style == YamlStyle::flow) {
    reshape_flow(collection, change);
  } else {
    reshape_block(collection, change);
  }
}

void YamlSplicer::reshape_block(const YamlNode& collection, const Reshaping& change) {
  const Layout layout{indent_of(collection), line_break_};
  for (const NewEntry& entry : change.added) {
    // Below the entry before it, so that a comment above the next one stays with that.
    const std::size_t at =
        entry.before == 0
            ? line_begin(text_, collection.range.begin)
            : next_line(text_, yaml_entry_value(collection, entry.before - 1).range.end);
    add({at, at}, collection.kind == YamlKind::map ? entry_lines(entry.key, *entry.value, layout)
                                                   : item_lines(*entry.value, layout));
  }
  for (std::size_t entry = 0; entry < change.removed.size(); ++entry) {
    if (change.removed[entry]) add(whole_lines(entry_range(collection, entry)), "");
  }
}

std::string YamlSplicer::flow_separator(const YamlNode& collection) const {
  const std::size_t last = yaml_entry_count(collection) - 1;
  const std::size_t begin = entry_range(collection, last).begin;
  if (starts_line(begin)) {
    return ',' + std::string(line_break_) +
           std::string(slice(text_, {line_begin(text_, begin), begin}));
  }
  return last > 0 && text_[begin - 1] == ',' ? "," : ", ";
}

// An entry takes the comma after it; one at the end takes the comma before it.
void YamlSplicer::remove_flow_entry(const YamlNode& collection, std::size_t entry, bool is_last) {
  const Range own = entry_range(collection, entry);
  const Range cut = is_last ? Range{entry_range(collection, entry - 1).end, own.end}
                            : Range{own.begin, entry_range(collection, entry + 1).begin};
  const Range gap = is_last ? Range{cut.begin, own.begin} : Range{own.end, cut.end};
  const std::size_t after =
      skip(text_, own.end, [](char c) { return c == ',' || is_space_or_tab(c); });
  if (!contains(gap.of(text_), "#")) {
    add(cut, "");
  } else if (starts_line(own.begin) && (is_line_break(text_[after]) || text_[after] == '#')) {
    add(whole_lines(own), "");
  } else {
    add({own.begin, after}, "");
  }
}

void YamlSplicer::reshape_flow(const YamlNode& collection, const Reshaping& change) {
  std::size_t kept_end = change.removed.size();
  while (change.removed[kept_end - 1]) --kept_end;
  const std::string separator = flow_separator(collection);
  const Context context = context_in(collection);
  for (const NewEntry& entry : change.added) {
    const std::string text =
        (collection.kind == YamlKind::map ? string_text(entry.key, context) + ": " : "") +
        inline_text(*entry.value, context);
    const bool at_end = entry.before >= kept_end;
    const std::size_t at = at_end ? entry_range(collection, kept_end - 1).end
                                  : entry_range(collection, entry.before).begin;
    add({at, at}, at_end ? separator + text : text + separator);
  }
  for (std::size_t entry = 0; entry < change.removed.size(); ++entry) {
    if (change.removed[entry]) remove_flow_entry(collection, entry, entry >= kept_end);
  }
}

}  // namespace vc::notes
