#include "base/json.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "base/limits.h"

namespace vc {
namespace {

// Builds a document from parser events. The library's own builder has no depth limit, searches an
// object for each key that it adds, and copies every member whenever the object grows.
class JsonBuilder final : public Json::json_sax_t {
 public:
  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(); }
  bool start_array(std::size_t /*size*/) override { return open(); }

  bool key(string_t& name) override {
    keys_.push_back(std::move(name));
    return true;
  }

  bool end_array() override {
    const auto first = values_.begin() + static_cast<std::ptrdiff_t>(open_.back());
    Json::array_t items(std::make_move_iterator(first), std::make_move_iterator(values_.end()));
    return close(std::move(items));
  }

  bool end_object() override {
    const std::size_t count = values_.size() - open_.back();
    const std::size_t first_key = keys_.size() - count;
    Json::object_t members;
    members.reserve(count);
    std::unordered_map<std::string_view, Json*> seen;  // only where a search would be slow
    for (std::size_t i = 0; i < count; ++i) {
      std::string& name = keys_[first_key + i];
      Json* slot = nullptr;
      if (count <= kSearchedMembers) {
        if (const auto found = members.find(name); found != members.end()) slot = &found->second;
      } else if (const auto found = seen.find(name); found != seen.end()) {
        slot = found->second;
      }
      if (slot == nullptr) {
        auto& added = members.emplace_back(std::move(name), nullptr);
        slot = &added.second;
        if (count > kSearchedMembers) seen.emplace(added.first, slot);
      }
      *slot = std::move(values_[open_.back() + i]);
    }
    keys_.resize(first_key);
    return close(std::move(members));
  }

  bool parse_error(std::size_t /*offset*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    // Drops the library's code in front, and the user's text that it quotes behind.
    std::string_view text = error.what();
    text.remove_prefix(text.find("] ") + 2);
    failure_ = text.substr(0, std::min(text.find("; last read"), kLongestFailure));
    return false;
  }

  bool too_deep() const { return open_.size() > limits::kJsonDepth; }
  const std::string& failure() const { return failure_; }
  Json take() { return std::move(values_.back()); }

 private:
  static constexpr std::size_t kSearchedMembers = 48;
  static constexpr std::size_t kLongestFailure = 200;

  bool add(Json value) {
    values_.push_back(std::move(value));
    return true;
  }

  bool open() {
    open_.push_back(values_.size());
    return !too_deep();
  }

  bool close(Json container) {
    values_.resize(open_.back());
    open_.pop_back();
    return add(std::move(container));
  }

  std::vector<Json> values_;
  std::vector<std::string> keys_;
  std::vector<std::size_t> open_;  // where each open container's values start
  std::string failure_;
};

}  // namespace

Result<Json> parse_json(std::string_view text, Errc on_failure) {
  JsonBuilder builder;
  if (Json::sax_parse(text, &builder)) return builder.take();
  if (builder.too_deep()) {
    return limit_error("The JSON's nesting", fmt::format("{} levels", limits::kJsonDepth),
                       "Flatten the value.");
  }
  return Error(on_failure, fmt::format("Not valid JSON: {}.", builder.failure()),
               "Correct the JSON at that place.");
}

std::string dump_json(const Json& value, int indent, char indent_with) {
  return value.dump(indent, indent_with, false, Json::error_handler_t::replace);
}

Json& append_member(Json& object, std::string key, Json value) {
  if (object.is_null()) object = Json::object();
  return object.get_ref<Json::object_t&>().emplace_back(std::move(key), std::move(value)).second;
}

const Json& member(const Json& object, std::string_view key) {
  static const Json kNull;
  if (!object.is_object()) return kNull;
  for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
    if (name == key) return value;
  }
  return kNull;
}

std::string_view string_member(const Json& object, std::string_view key,
                               std::string_view fallback) {
  const Json& value = member(object, key);
  return value.is_string() ? std::string_view(value.get_ref<const std::string&>()) : fallback;
}

double number_member(const Json& object, std::string_view key, double fallback) {
  const Json& value = member(object, key);
  return value.is_number() ? value.get<double>() : fallback;
}

bool bool_member(const Json& object, std::string_view key, bool fallback) {
  const Json& value = member(object, key);
  return value.is_boolean() ? value.get<bool>() : fallback;
}

const Json& array_member(const Json& object, std::string_view key) {
  static const Json kEmpty = Json::array();
  const Json& value = member(object, key);
  return value.is_array() ? value : kEmpty;
}

}  // namespace vc
