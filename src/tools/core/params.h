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

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "src/tools/core/binding.h"

namespace vc::tools {

// One member of `Args`.
template <typename Args>
struct Param : Binding {
  explicit Param(Binding&& of_member) : Binding(std::move(of_member)) {}

  Param&& at_least(double low) && { return with(schema.minimum, low); }
  Param&& at_most(double high) && { return with(schema.maximum, high); }
  Param&& range(double low, double high) && { return std::move(*this).at_least(low).at_most(high); }
  // Characters of a string, or items of an array.
  Param&& min_size(std::size_t size) && { return with(schema.min_size, size); }
  Param&& max_size(std::size_t size) && { return with(schema.max_size, size); }
  Param&& non_empty_items() && { return with(schema.members.at(0).min_size, std::size_t{1}); }
  // For a string, or an array of them.
  Param&& one_of(std::vector<std::string> names) && {
    return with(item().choices, std::move(names));
  }
  // For a Json member that must be an object.
  Param&& any_object() && { return with(schema.type, JsonType::object); }
  // For a struct, or an array of them: a field that it lacks is refused, not dropped.
  Param&& closed() && { return with(item().closed, true); }
  Param&& unlisted() && { return with(schema.listed, false); }
  // Lets a plain string stand for an object or array.
  Param&& or_text(Json (*expand)(std::string_view)) && { return with(schema.from_text, expand); }

 private:
  Schema& item() { return schema.type == JsonType::array ? schema.members[0] : schema; }

  template <typename Setting, typename Value>
  Param&& with(Setting& setting, Value value) {
    setting = std::move(value);
    return std::move(*this);
  }
};

template <typename Args>
class Params {
 public:
  Params() = default;
  Params(std::initializer_list<Param<Args>> params) {
    for (const Binding& param : params) members_.push_back(param);
  }

  void add(const Param<Args>& param) { members_.push_back(param); }
  void add(const Params& more) {
    members_.insert(members_.end(), more.members_.begin(), more.members_.end());
  }
  std::vector<Binding>& members() { return members_; }

  // It reads into an `Args`.
  Binding bound() const { return bind_struct(members_); }

 private:
  std::vector<Binding> members_;
};

// An enum's names, which must outlive the tool.
template <typename Enum>
class Choices {
 public:
  struct Choice {
    std::string_view name;
    Enum value;
  };

  Choices() = default;
  Choices(std::initializer_list<Choice> choices) {
    for (const Choice& choice : choices) add(choice.name, choice.value);
  }

  void add(std::string_view name, Enum value) { names_.push_back({name, static_cast<int>(value)}); }
  const std::vector<NamedNumber>& names() const { return names_; }

 private:
  std::vector<NamedNumber> names_;
};

template <typename Enum>
std::string choice_name(const Choices<Enum>& choices, Enum value) {
  return std::string(find_number(choices.names(), static_cast<int>(value)).name);
}

namespace binding {

struct NoDetail {};

// How a T is bound. `Detail` is what its declaration must add: an enum's names or a struct's
// fields.
template <typename T>
struct Binder {
  using Detail = Params<T>;
  static Binding bind(const Detail& fields) { return fields.bound(); }
};

template <typename T>
  requires std::is_arithmetic_v<T> || std::same_as<T, std::string> || std::same_as<T, Json>
struct Binder<T> {
  using Detail = NoDetail;
  static Binding bind(Detail /*none*/) { return bind_plain<T>(); }
};

template <typename T>
  requires std::is_enum_v<T>
struct Binder<T> {
  using Detail = Choices<T>;
  static Binding bind(const Detail& choices) {
    return bind_enum(choices.names(), [](void* place, int number) {
      *static_cast<T*>(place) = static_cast<T>(number);
    });
  }
};

template <typename T>
struct Binder<std::optional<T>> {
  using Detail = typename Binder<T>::Detail;
  static Binding bind(const Detail& detail) {
    return bind_optional(Binder<T>::bind(detail), [](void* place) -> void* {
      return &static_cast<std::optional<T>*>(place)->emplace();
    });
  }
};

template <typename T>
struct Binder<std::vector<T>> {
  using Detail = typename Binder<T>::Detail;
  static Binding bind(const Detail& detail) {
    return bind_vector(
        Binder<T>::bind(detail), [](void* place) { static_cast<std::vector<T>*>(place)->clear(); },
        [](void* place) -> void* { return &static_cast<std::vector<T>*>(place)->emplace_back(); });
  }
};

template <typename T>
using Detail = typename Binder<T>::Detail;

template <typename Args>
const Args& defaults() {
  static const Args initial{};
  return initial;
}

// `initial` is the member within `owner`.
template <typename T>
Binding bind(MemberDeclaration member, const void* owner, const T& initial,
             const Detail<T>& detail) {
  Binding value = Binder<T>::bind(detail);
  if constexpr (std::is_enum_v<T>) {
    if (!member.is_required) value.schema.default_value = choice_name(detail, initial);
  } else if constexpr (std::same_as<T, std::string>) {
    if (!initial.empty()) value.schema.default_value = initial;
  } else if constexpr (std::is_arithmetic_v<T> || std::same_as<T, Json>) {
    value.schema.default_value = initial;
  }
  member.offset =
      reinterpret_cast<const std::byte*>(&initial) - static_cast<const std::byte*>(owner);
  return bind_member(std::move(value), member);
}

}  // namespace binding

template <typename Args, typename T>
Param<Args> required(std::string_view name, T Args::* member, std::string_view description,
                     const binding::Detail<T>& detail = binding::NoDetail{}) {
  const auto& args = binding::defaults<Args>();
  return Param<Args>(binding::bind({name, description, true}, &args, args.*member, detail));
}

template <typename Args, typename T>
Param<Args> optional(std::string_view name, T Args::* member, std::string_view description,
                     const binding::Detail<T>& detail = binding::NoDetail{}) {
  const auto& args = binding::defaults<Args>();
  return Param<Args>(binding::bind({name, description, false}, &args, args.*member, detail));
}

}  // namespace vc::tools
