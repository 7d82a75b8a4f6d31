#include "src/tools/core/schema.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text/nearest.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"

namespace vc::tools {
namespace {

// Whole numbers up to here are exact as doubles, and fit every integer member.
constexpr double kLargestInteger = 9'007'199'254'740'991;

Json whole_if_possible(double number) {
  return number == std::floor(number) ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

bool has_type(const Json& value, JsonType type) {
  switch (type) {
    case JsonType::string:
      return value.is_string();
    case JsonType::integer:
      return value.is_number() && value.get<double>() == std::floor(value.get<double>());
    case JsonType::number:
      return value.is_number();
    case JsonType::boolean:
      return value.is_boolean();
    case JsonType::array:
      return value.is_array();
    case JsonType::object:
      return value.is_object();
    case JsonType::any:
      break;
  }
  return true;
}

std::vector<std::string> member_names(const Schema& schema) {
  std::vector<std::string> names;
  for (const Schema& field : schema.members) {
    if (field.listed) names.push_back(field.name);
  }
  return names;
}

Error argument_error(const std::string& place, std::string_view fault, const Schema& schema) {
  std::string hint = fmt::format("Correct `{}` and call again.", place);
  if (schema.type == JsonType::object && !schema.members.empty()) {
    hint += fmt::format(" Its fields are {}.", join(member_names(schema), ", "));
  }
  if (!schema.choices.empty()) hint += fmt::format(" Use one of {}.", join(schema.choices, ", "));
  if (!schema.description.empty()) hint += " " + schema.description;
  return Error(Errc::invalid_arguments, fmt::format("Argument `{}` {}.", place, fault), hint)
      .with("argument", place);
}

Result<void> coerce_type(const Schema& schema, Json& value, const std::string& place) {
  if (has_type(value, schema.type)) return {};
  if (value.is_string()) {
    const auto& text = value.get_ref<const std::string&>();
    Result<Json> parsed = parse_json(text);
    if (parsed && has_type(*parsed, schema.type)) {
      value = *std::move(parsed);
      return {};
    }
    if (schema.from_text != nullptr) {
      value = schema.from_text(text);
      return {};
    }
    if (!parsed && parsed.error().code == Errc::limit_exceeded) return std::move(parsed).error();
  }
  return argument_error(
      place, fmt::format("must be of type {}, not {}", type_name(schema.type), value.type_name()),
      schema);
}

Result<void> check_number(const Schema& schema, Json& value, const std::string& place) {
  const double number = value.get<double>();
  const double low = schema.minimum.value_or(-kLargestInteger);
  const double high = schema.maximum.value_or(kLargestInteger);
  if (number < low) return argument_error(place, fmt::format("must be at least {}", low), schema);
  if (number > high) return argument_error(place, fmt::format("must be at most {}", high), schema);
  if (schema.type == JsonType::integer) value = whole_if_possible(number);
  return {};
}

Result<void> check_size(const Schema& schema, std::size_t size, std::string_view unit,
                        const std::string& place) {
  if (size < schema.min_size) {
    return argument_error(place, "must have at least " + counted(schema.min_size, unit), schema);
  }
  if (schema.max_size && size > *schema.max_size) {
    return argument_error(place, "must have at most " + counted(*schema.max_size, unit), schema);
  }
  return {};
}

Result<void> check_string(const Schema& schema, const std::string& text, const std::string& place) {
  if (!schema.choices.empty() && std::ranges::find(schema.choices, text) == schema.choices.end()) {
    return argument_error(
        place, fmt::format("must be one of {}, not {}", join(schema.choices, ", "), quote(text)),
        schema);
  }
  const std::size_t enough = std::max(schema.min_size, schema.max_size.value_or(0)) + 1;
  return check_size(schema, count_characters(first_characters(text, enough)), "character", place);
}

Result<void> check_value(const Schema& schema, Json& value, const std::string& place);

Result<void> check_names(const Schema& schema, const Json& object, const std::string& place) {
  for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
    if (std::ranges::find(schema.members, name, &Schema::name) != schema.members.end()) continue;
    const std::vector<std::string> known = member_names(schema);
    const std::string whole = place.empty() ? name : fmt::format("{}.{}", place, name);
    const std::string listing = place.empty() ? "arguments" : fmt::format("fields of `{}`", place);
    return Error(Errc::invalid_arguments,
                 fmt::format("There is no argument {}.{}", quote(whole),
                             did_you_mean(nearest_names(name, known, 1))),
                 known.empty() ? "This tool takes no arguments."
                               : fmt::format("The {} are {}.", listing, join(known, ", ")))
        .with("argument", std::string(first_characters(whole, 200)));
  }
  return {};
}

Result<void> check_fields(const Schema& schema, Json& object, const std::string& place) {
  if (schema.closed || place.empty()) VC_CHECK(check_names(schema, object, place));
  Json checked = Json::object();
  for (const Schema& field : schema.members) {
    const std::string field_place = place.empty() ? field.name : place + "." + field.name;
    const auto given = object.find(field.name);
    if (given == object.end() || (given->is_null() && field.type != JsonType::any)) {
      if (field.required) return argument_error(field_place, "is missing", field);
      continue;
    }
    VC_CHECK(check_value(field, *given, field_place));
    // Growing an object copies its members, so make room before the large ones arrive.
    checked.get_ref<Json::object_t&>().reserve(schema.members.size());
    append_member(checked, field.name, std::move(*given));
  }
  object = std::move(checked);
  return {};
}

Result<void> check_value(const Schema& schema, Json& value, const std::string& place) {
  VC_CHECK(coerce_type(schema, value, place));
  switch (schema.type) {
    case JsonType::string:
      return check_string(schema, value.get_ref<const std::string&>(), place);
    case JsonType::integer:
    case JsonType::number:
      return check_number(schema, value, place);
    case JsonType::array:
      VC_CHECK(check_size(schema, value.size(), "item", place));
      for (std::size_t i = 0; i < value.size(); ++i) {
        VC_CHECK(check_value(schema.members.front(), value[i], fmt::format("{}[{}]", place, i)));
      }
      return {};
    case JsonType::object:
      return schema.members.empty() ? Result<void>() : check_fields(schema, value, place);
    case JsonType::boolean:
    case JsonType::any:
      break;
  }
  return {};
}

void publish_members(const Schema& schema, Json& published) {
  if (schema.type == JsonType::array) {
    published["items"] = to_json_schema(schema.members.front());
    return;
  }
  Json required = Json::array();
  for (const Schema& field : schema.members) {
    if (field.listed) published["properties"][field.name] = to_json_schema(field);
    if (field.required) required.push_back(field.name);
  }
  if (!required.empty()) published["required"] = std::move(required);
}

}  // namespace

std::string_view type_name(JsonType type) {
  constexpr std::array kNames = {"string", "integer", "number", "boolean",
                                 "array",  "object",  "any"};
  return kNames.at(static_cast<std::size_t>(type));
}

Json to_json_schema(const Schema& schema) {
  Json published = Json::object();
  if (schema.type == JsonType::any) {
    published["type"] = Json::array({"string", "number", "boolean", "array", "object", "null"});
    published["items"] = Json::object();
  } else {
    published["type"] = type_name(schema.type);
  }
  if (!schema.description.empty()) published["description"] = schema.description;
  if (!schema.choices.empty()) published["enum"] = schema.choices;
  if (!schema.default_value.is_null()) published["default"] = schema.default_value;
  if (schema.minimum) published["minimum"] = whole_if_possible(*schema.minimum);
  if (schema.maximum) published["maximum"] = whole_if_possible(*schema.maximum);
  const bool is_array = schema.type == JsonType::array;
  if (schema.min_size > 0) published[is_array ? "minItems" : "minLength"] = schema.min_size;
  if (schema.max_size) published[is_array ? "maxItems" : "maxLength"] = *schema.max_size;
  publish_members(schema, published);
  return published;
}

Result<Json> check_arguments(const Schema& schema, Json arguments) {
  if (arguments.is_null()) arguments = Json::object();
  VC_CHECK(coerce_type(schema, arguments, "arguments"));
  VC_CHECK(check_fields(schema, arguments, ""));
  return arguments;
}

}  // namespace vc::tools
