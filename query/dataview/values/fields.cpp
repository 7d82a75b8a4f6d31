#include "query/dataview/values/fields.h"

#include <algorithm>
#include <utility>

#include "base/text/strings.h"
#include "query/dataview/syntax/tokens.h"
#include "query/dataview/time/dates.h"
#include "query/dataview/time/durations.h"
#include "query/dataview/values/links.h"

namespace vc::query::dataview {
namespace {

std::optional<Value> whole_link(std::string_view text, const Origin& origin) {
  if (link_size(text) != text.size()) return std::nullopt;
  std::optional<Link> link = parse_wikilink(text, origin.path);
  if (!link) return std::nullopt;
  return resolved_link(origin.targets, *std::move(link));
}

std::optional<Value> inline_atom(std::string_view text, const Origin& origin) {
  if (text.empty()) return std::nullopt;
  if (const auto date = parse_field_date(text)) return Value::date(*date);
  if (const auto length = parse_duration(text)) return Value::duration(carried(*length));
  if (string_size(text) == text.size()) return Value::text(string_in(text));
  if (tag_size(text) == text.size()) return Value::borrowed(text);
  if (number_size(text) == text.size()) return Value::number(number_in(text));
  if (text == "true" || text == "True") return Value::boolean(true);
  if (text == "false" || text == "False") return Value::boolean(false);
  if (text == "null") return Value();
  return whole_link(text, origin);
}

std::optional<Value> inline_list(std::string_view text, const Origin& origin) {
  List items;
  for (std::size_t comma = 0; comma != std::string_view::npos;) {
    text = trim_start(text);
    comma = text.find(',', std::max(string_size(text), link_size(text)));
    std::optional<Value> item = inline_atom(trim_end(text.substr(0, comma)), origin);
    if (!item) return std::nullopt;
    items.push_back(*std::move(item));
    text = text.substr(comma + 1);
  }
  return Value::list(std::move(items));
}

}  // namespace

Value typed_property(const Value& raw, const Origin& origin) {
  if (raw.is(Kind::text)) {
    if (const auto date = parse_field_date(raw.as_text())) return Value::date(*date);
    if (const auto length = parse_duration(raw.as_text())) return Value::duration(*length);
    return whole_link(raw.as_text(), origin).value_or(raw);
  }
  if (raw.is(Kind::list)) {
    List items = raw.as_list();
    for (Value& item : items) item = typed_property(item, origin);
    return Value::list(std::move(items));
  }
  if (!raw.is(Kind::object)) return raw;
  Members members = raw.as_object();
  for (Member& member : members) member.second = typed_property(member.second, origin);
  return Value::object(std::move(members));
}

Value inline_value(std::string_view text, const Origin& origin) {
  text.remove_prefix(space_size(text));  // a no-break space, say
  if (text.empty()) return {};
  std::optional<Value> value = inline_atom(text, origin);
  if (!value && contains(text, ",")) value = inline_list(text, origin);
  return value ? *std::move(value) : Value::borrowed(text);
}

bool FieldSearch::accepts(std::string_view key) {
  if (key == wanted_) {
    if (!std::exchange(is_exact_, true)) {
      first_.reset();
      all_.clear();
    }
    return true;
  }
  if (is_exact_ || key.empty() || wanted_.empty()) return false;
  // Nearly all keys are told apart by their first letters, without building a twin.
  for (std::size_t at = 0; at < key.size() && is_ascii_alnum(key[at]); ++at) {
    if (at == wanted_.size() || ascii_lower(key[at]) != wanted_[at]) return false;
  }
  return twin_of(key) == wanted_;
}

void FieldSearch::add(Value value) {
  if (!first_) {
    first_ = std::move(value);
    return;
  }
  if (all_.empty()) all_.push_back(*first_);
  all_.push_back(std::move(value));
}

std::optional<Value> FieldSearch::result() && {
  if (all_.empty()) return std::move(first_);
  return Value::list(std::move(all_));
}

}  // namespace vc::query::dataview
