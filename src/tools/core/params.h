#pragma once

// Binds a tool's arguments to the members of a struct:
//
//   required("path", &Args::path, "A note.").min_size(1)
//   optional("depth", &Args::depth, "Levels.").range(1, 20)        the default is read from Args{}
//   optional("scope", &Args::scope, "", {{"body", Scope::body}})   an enum, with its names
//   required("nodes", &Args::nodes, "", node_params())             a struct, with its own Params
//
// A member is a string, bool, integer, double, enum, struct or Json (any value), or a std::optional
// or std::vector of one. An unsigned member refuses negative numbers.

#include <algorithm>
#include <concepts>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "src/tools/core/schema.h"

namespace vc::tools {

template <typename Args>
struct Param {
  Schema schema;
  std::function<void(Args&, const Json&)> assign;  // given a value that passed the schema

  Param at_least(double low) && {
    return with([&] { schema.minimum = low; });
  }
  Param at_most(double high) && {
    return with([&] { schema.maximum = high; });
  }
  Param range(double low, double high) && { return std::move(*this).at_least(low).at_most(high); }
  // Characters of a string, or items of an array.
  Param min_size(std::size_t size) && {
    return with([&] { schema.min_size = size; });
  }
  Param max_size(std::size_t size) && {
    return with([&] { schema.max_size = size; });
  }
  Param non_empty_items() && {
    return with([&] { schema.members.at(0).min_size = 1; });
  }
  // For a string, or an array of them.
  Param one_of(std::vector<std::string> choices) && {
    return with([&] {
      (schema.members.empty() ? schema : schema.members[0]).choices = std::move(choices);
    });
  }
  // For a Json member that must be an object.
  Param any_object() && {
    return with([&] { schema.type = JsonType::object; });
  }
  // For a struct, or an array of them: a field that it lacks is refused, not dropped.
  Param closed() && {
    return with(
        [&] { (schema.type == JsonType::array ? schema.members[0] : schema).closed = true; });
  }
  Param unlisted() && {
    return with([&] { schema.listed = false; });
  }
  // Lets a plain string stand for an object or array.
  Param or_text(Json (*expand)(std::string_view)) && {
    return with([&] { schema.from_text = expand; });
  }

 private:
  template <typename Change>
  Param with(Change change) {
    change();
    return std::move(*this);
  }
};

template <typename Args>
using Params = std::vector<Param<Args>>;

template <typename Enum>
using Choices = std::vector<std::pair<std::string, Enum>>;

template <typename Enum>
const std::string& choice_name(const Choices<Enum>& choices, Enum value) {
  const auto found = std::ranges::find(choices, value, &Choices<Enum>::value_type::second);
  return choices.at(static_cast<std::size_t>(found - choices.begin())).first;
}

template <typename Args>
Schema object_schema(const Params<Args>& params) {
  Schema schema;
  for (const Param<Args>& param : params) schema.members.push_back(param.schema);
  return schema;
}

template <typename Args>
void assign_params(const Params<Args>& params, const Json& checked, Args& args) {
  for (const Param<Args>& param : params) {
    if (const auto given = checked.find(param.schema.name); given != checked.end())
      param.assign(args, *given);
  }
}

namespace binding {

// How one value of type T is published and read.
template <typename T>
struct Value {
  Schema schema;
  std::function<void(T&, const Json&)> read;
  std::function<Json(const T&)> show;  // null for a value that is no default worth stating
};

template <typename T>
struct Wrapping {
  using Leaf = T;
  static constexpr bool kOptional = false;
};
template <typename T>
struct Wrapping<std::optional<T>> {
  using Leaf = typename Wrapping<T>::Leaf;
  static constexpr bool kOptional = true;
};
template <typename T>
struct Wrapping<std::vector<T>> {
  using Leaf = typename Wrapping<T>::Leaf;
  static constexpr bool kOptional = false;
};

// What a member holds, inside any optionals and vectors.
template <typename T>
using Leaf = typename Wrapping<T>::Leaf;

struct NoDetail {};

// What a declaration must add for a leaf: an enum's names or a struct's fields.
template <typename T>
using Detail =
    std::conditional_t<std::is_enum_v<T>, Choices<T>,
                       std::conditional_t<std::is_arithmetic_v<T> || std::same_as<T, std::string> ||
                                              std::same_as<T, Json>,
                                          NoDetail, Params<T>>>;

template <typename T>
Value<T> leaf(NoDetail /*none*/) {
  Value<T> value{.read = [](T& out, const Json& given) { out = given.get<T>(); },
                 .show = [](const T& initial) { return Json(initial); }};
  if constexpr (std::same_as<T, std::string>) {
    value.schema.type = JsonType::string;
    value.show = [](const T& initial) { return initial.empty() ? Json() : Json(initial); };
  } else if constexpr (std::same_as<T, bool>) {
    value.schema.type = JsonType::boolean;
  } else if constexpr (std::integral<T>) {
    value.schema.type = JsonType::integer;
    if (std::is_unsigned_v<T>) value.schema.minimum = 0;
    value.read = [](T& out, const Json& given) {
      out = static_cast<T>(std::clamp<double>(given.get<double>(), std::numeric_limits<T>::min(),
                                              static_cast<double>(std::numeric_limits<T>::max())));
    };
  } else {
    value.schema.type = std::floating_point<T> ? JsonType::number : JsonType::any;
  }
  return value;
}

template <typename T>
Value<T> leaf(const Choices<T>& choices) {
  Value<T> value{.schema = {.type = JsonType::string}};
  for (const auto& choice : choices) value.schema.choices.push_back(choice.first);
  value.read = [choices](T& out, const Json& given) {
    for (const auto& [name, meaning] : choices) {
      if (given.get_ref<const std::string&>() == name) out = meaning;
    }
  };
  value.show = [choices](const T& initial) { return Json(choice_name(choices, initial)); };
  return value;
}

template <typename T>
Value<T> leaf(const Params<T>& fields) {
  return {.schema = object_schema(fields),
          .read = [fields](T& out, const Json& given) { assign_params(fields, given, out); }};
}

template <typename T>
Value<T> wrapped(Value<Leaf<T>> inner) {
  if constexpr (std::same_as<T, Leaf<T>>) {
    return inner;
  } else {
    auto item = wrapped<typename T::value_type>(std::move(inner));
    if constexpr (Wrapping<T>::kOptional) {
      return {.schema = std::move(item.schema),
              .read = [read = std::move(item.read)](T& out, const Json& given) {
                read(out.emplace(), given);
              }};
    } else {
      return {.schema = {.type = JsonType::array, .members = {std::move(item.schema)}},
              .read = [read = std::move(item.read)](T& out, const Json& given) {
                out.assign(given.size(), {});
                for (std::size_t i = 0; i < out.size(); ++i) read(out[i], given[i]);
              }};
    }
  }
}

template <typename Args, typename T>
Param<Args> bind(bool is_required, std::string name, T Args::* member, std::string description,
                 const Detail<Leaf<T>>& detail) {
  Value<T> value = wrapped<T>(leaf<Leaf<T>>(detail));
  value.schema.name = std::move(name);
  value.schema.description = std::move(description);
  value.schema.required = is_required;
  if (!is_required && value.show) value.schema.default_value = value.show(Args{}.*member);
  return {std::move(value.schema),
          [member, read = std::move(value.read)](Args& args, const Json& given) {
            read(args.*member, given);
          }};
}

}  // namespace binding

template <typename Args, typename T>
Param<Args> required(std::string name, T Args::* member, std::string description,
                     const binding::Detail<binding::Leaf<T>>& detail = binding::NoDetail{}) {
  return binding::bind(true, std::move(name), member, std::move(description), detail);
}

template <typename Args, typename T>
Param<Args> optional(std::string name, T Args::* member, std::string description,
                     const binding::Detail<binding::Leaf<T>>& detail = binding::NoDetail{}) {
  return binding::bind(false, std::move(name), member, std::move(description), detail);
}

}  // namespace vc::tools
