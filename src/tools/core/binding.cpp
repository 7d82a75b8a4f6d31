#include "src/tools/core/binding.h"

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

namespace vc::tools {
namespace {

template <typename T>
void read_plain(void* place, const Json& checked) {
  T& value = *static_cast<T*>(place);
  if constexpr (std::integral<T> && !std::same_as<T, bool>) {
    // The largest value of a wide type is no double, so it is never converted from one.
    using Limits = std::numeric_limits<T>;
    const double given = std::max<double>(checked.get<double>(), Limits::min());
    value = given < static_cast<double>(Limits::max()) ? static_cast<T>(given) : Limits::max();
  } else {
    value = checked.get<T>();
  }
}

}  // namespace

Binding::Binding(Schema published, Reader reader)
    : schema(std::move(published)), read(std::move(reader)) {}
Binding::Binding(const Binding&) = default;
Binding::Binding(Binding&&) noexcept = default;
Binding& Binding::operator=(const Binding&) = default;
Binding& Binding::operator=(Binding&&) noexcept = default;
Binding::~Binding() = default;

const NamedNumber& find_number(const std::vector<NamedNumber>& names, int number) {
  const auto found = std::ranges::find(names, number, &NamedNumber::number);
  return names.at(static_cast<std::size_t>(found - names.begin()));
}

template <typename T>
Binding bind_plain() {
  Schema schema{.type = JsonType::any};
  if constexpr (std::same_as<T, std::string>) {
    schema.type = JsonType::string;
  } else if constexpr (std::same_as<T, bool>) {
    schema.type = JsonType::boolean;
  } else if constexpr (std::integral<T>) {
    schema.type = JsonType::integer;
    if (std::is_unsigned_v<T>) schema.minimum = 0;
  } else if constexpr (std::floating_point<T>) {
    schema.type = JsonType::number;
  }
  return {std::move(schema), read_plain<T>};
}

template Binding bind_plain<std::string>();
template Binding bind_plain<bool>();
template Binding bind_plain<int>();
template Binding bind_plain<std::int64_t>();
template Binding bind_plain<std::size_t>();
template Binding bind_plain<double>();
template Binding bind_plain<Json>();

Binding bind_enum(const std::vector<NamedNumber>& names, void (*set)(void*, int)) {
  Schema schema{.type = JsonType::string};
  for (const NamedNumber& choice : names) schema.choices.emplace_back(choice.name);
  return {std::move(schema), [names, set](void* place, const Json& checked) {
            for (const auto& [name, number] : names) {
              if (checked.get_ref<const std::string&>() == name) set(place, number);
            }
          }};
}

Binding bind_struct(const std::vector<Binding>& members) {
  Schema schema;
  std::vector<std::pair<std::string, Binding::Reader>> readers;
  for (const Binding& member : members) {
    schema.members.push_back(member.schema);
    readers.emplace_back(member.schema.name, member.read);
  }
  return {std::move(schema), [readers = std::move(readers)](void* place, const Json& checked) {
            for (const auto& [name, read] : readers) {
              if (const auto given = checked.find(name); given != checked.end())
                read(place, *given);
            }
          }};
}

Binding bind_optional(Binding item, void* (*emplace)(void*)) {
  return {std::move(item.schema),
          [read = std::move(item.read), emplace](void* place, const Json& checked) {
            read(emplace(place), checked);
          }};
}

Binding bind_vector(Binding item, void (*clear)(void*), void* (*append)(void*)) {
  return {{.type = JsonType::array, .members = {std::move(item.schema)}},
          [read = std::move(item.read), clear, append](void* place, const Json& checked) {
            clear(place);
            for (const Json& given : checked) read(append(place), given);
          }};
}

Binding bind_member(Binding value, const MemberDeclaration& member) {
  value.schema.name = member.name;
  value.schema.description = member.description;
  value.schema.required = member.is_required;
  if (member.is_required) value.schema.default_value = nullptr;
  return {std::move(value.schema),
          [read = std::move(value.read), offset = member.offset](void* place, const Json& checked) {
            read(static_cast<std::byte*>(place) + offset, checked);
          }};
}

}  // namespace vc::tools
