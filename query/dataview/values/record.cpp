#include "query/dataview/values/record.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "query/dataview/values/links.h"
#include "query/dataview/values/text.h"

namespace vc::query::dataview {
namespace {

constexpr std::int64_t kRecordBytes = 192;  // about what any kind takes

std::vector<std::string> keys_of(const Value& object) {
  if (const auto* record = object.as<Record>()) return record->keys();
  std::vector<std::string> keys;
  if (!object.is(Kind::object)) return keys;
  for (const Member& member : object.as_object()) keys.push_back(member.first);
  return keys;
}

class Extended final : public Record {
 public:
  Extended(Budget& budget, Value object, std::string_view key, Value field)
      : Record(budget), object_(std::move(object)), key_(key), field_(std::move(field)) {}

  std::optional<Value> find(std::string_view key) const override {
    return key == key_ ? field_ : field_of(object_, key);
  }

  std::vector<std::string> keys() const override {
    std::vector<std::string> all = keys_of(object_);
    all.emplace_back(key_);
    return all;
  }

 private:
  Value object_;
  std::string_view key_;
  Value field_;
};

class Overlay final : public Record {
 public:
  Overlay(Budget& budget, Value object, Value fallback)
      : Record(budget), object_(std::move(object)), fallback_(std::move(fallback)) {}

  std::optional<Value> find(std::string_view key) const override {
    std::optional<Value> own = field_of(object_, key);
    return own ? own : field_of(fallback_, key);
  }

  std::vector<std::string> keys() const override {
    std::vector<std::string> all = keys_of(object_);
    for (std::string& key : keys_of(fallback_)) all.push_back(std::move(key));
    return all;
  }

 private:
  Value object_;
  Value fallback_;
};

}  // namespace

Record::Record(Budget& budget) : budget_(budget) {
  memory_meter().live += kRecordBytes;
}

Record::~Record() {
  memory_meter().live -= kRecordBytes;
}

Members Record::members() const {
  Members all;
  if (!budget_.step()) return all;
  std::unordered_set<std::string> seen;
  for (std::string& key : keys()) {
    if (!budget_.step()) break;
    if (!seen.insert(key).second) continue;
    if (std::optional<Value> field = find(key)) all.emplace_back(std::move(key), *std::move(field));
  }
  return all;
}

std::string Record::text() const {
  return to_text(Value::object(members()));
}

bool is_object(const Value& value) {
  return value.is(Kind::object) || value.as<Record>() != nullptr;
}

std::optional<Value> field_of(const Value& object, std::string_view key) {
  if (const auto* record = object.as<Record>()) return record->find(key);
  const Value* field = object.find(key);
  return field == nullptr ? std::nullopt : std::optional(*field);
}

Members members_of(const Value& object) {
  const auto* record = object.as<Record>();
  return record == nullptr ? object.as_object() : record->members();
}

Value with_field(Budget& budget, Value object, std::string_view key, Value field) {
  const unsigned depth = std::max(object.depth(), field.depth());
  return Value::custom(std::make_shared<Extended>(budget, std::move(object), key, std::move(field)),
                       depth);
}

Value with_fallback(Budget& budget, Value object, Value fallback) {
  const unsigned depth = std::max(object.depth(), fallback.depth());
  return Value::custom(std::make_shared<Overlay>(budget, std::move(object), std::move(fallback)),
                       depth);
}

Value object_of(Members members) {
  Members unique;
  std::unordered_map<std::string, std::size_t> places;
  for (Member& member : members) {
    const auto [place, is_new] = places.try_emplace(member.first, unique.size());
    if (is_new) {
      unique.push_back(std::move(member));
    } else {
      unique[place->second].second = std::move(member.second);
    }
  }
  return Value::object(std::move(unique));
}

Value plain(const Value& value) {
  if (value.is(Kind::link) && !value.as_link().from.empty()) {
    Link whole = value.as_link();
    whole.path = std::exchange(whole.from, {});
    return Value::link(std::move(whole));
  }
  if (value.is(Kind::list)) {
    List items;
    items.reserve(value.as_list().size());
    for (const Value& item : value.as_list()) items.push_back(plain(item));
    return Value::list(std::move(items));
  }
  if (is_object(value)) {
    Members members = members_of(value);
    for (Member& member : members) member.second = plain(member.second);
    return Value::object(std::move(members));
  }
  return value.is(Kind::custom) ? Value::text(value.as<Custom>()->text()) : value;
}

}  // namespace vc::query::dataview
