#pragma once

// What params.h builds on. Its templates check the types, and hand untyped pointers to these
// functions, which are thus compiled once and not for every struct of arguments.

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "src/tools/core/schema.h"

namespace vc::tools {

// How a value is published, and read into its place.
struct Binding {
  using Reader = std::function<void(void* place, const Json& checked)>;

  Binding(Schema published, Reader reader);
  Binding(const Binding&);
  Binding(Binding&&) noexcept;
  Binding& operator=(const Binding&);
  Binding& operator=(Binding&&) noexcept;
  ~Binding();

  Schema schema;
  Reader read;
};

struct NamedNumber {
  std::string_view name;
  int number = 0;
};

const NamedNumber& find_number(const std::vector<NamedNumber>& names, int number);

// A string, bool, integer, double, or Json of any kind.
template <typename T>
Binding bind_plain();

Binding bind_enum(const std::vector<NamedNumber>& names, void (*set)(void* place, int number));
Binding bind_struct(const std::vector<Binding>& members);
// `emplace` and `append` return the place of the new value.
Binding bind_optional(Binding item, void* (*emplace)(void* place));
Binding bind_vector(Binding item, void (*clear)(void* place), void* (*append)(void* place));

struct MemberDeclaration {
  std::string_view name;
  std::string_view description;
  bool is_required = false;
  std::ptrdiff_t offset = 0;  // within its struct
};

// The result reads into the struct.
Binding bind_member(Binding value, const MemberDeclaration& member);

}  // namespace vc::tools
