#include "query/bases/evaluate/builtins.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <unordered_map>

#include "base/text/strings.h"
#include "query/bases/evaluate/values.h"

namespace vc::query::bases {
namespace {

struct BuiltinsByName {
  BuiltinsByName() {
    for (const auto table :
         {scalar_builtins(), text_builtins(), list_builtins(), file_builtins()}) {
      for (const Builtin& builtin : table) {
        rows[names.emplace_back(ascii_lower(builtin.name))].push_back(&builtin);
      }
    }
  }

  std::deque<std::string> names;
  std::unordered_map<std::string_view, std::vector<const Builtin*>> rows;
};

const BuiltinsByName& builtins_by_name() {
  static const BuiltinsByName all;
  return all;
}

}  // namespace

const Builtin* find_builtin(std::string_view folded_name, Kind receiver, bool is_field) {
  const auto& rows = builtins_by_name().rows;
  const auto named = rows.find(folded_name);
  if (named == rows.end()) return nullptr;
  for (const Builtin* builtin : named->second) {
    if (builtin->receiver == receiver && (builtin->signature == kField) == is_field) return builtin;
  }
  return nullptr;
}

std::vector<std::string> function_names(bool global) {
  std::vector<std::string> names;
  for (const auto& entry : builtins_by_name().rows) {
    const auto found = std::ranges::find_if(entry.second, [&](const Builtin* builtin) {
      return builtin->signature != kField && (builtin->receiver == kGlobal) == global;
    });
    if (found != entry.second.end()) names.emplace_back((*found)->name);
  }
  std::ranges::sort(names);
  return names;
}

Value as_string(const Value& value) {
  return value.is(Kind::link) ? Value::text(link_target(value.as_link())) : value;
}

Value tag_value(std::string_view name) {
  return (name.starts_with('#') ? Value::borrowed(name) : Value::text("#" + std::string(name)))
      .as_tag();
}

Value file_value(const notes::IndexedFile* file) {
  return file != nullptr ? Value::file(*file) : Value();
}

double rounded(double number, double digits) {
  const double scale = std::pow(10.0, digits);
  const double scaled = number * scale;
  if (!std::isfinite(scaled)) return number;
  const double below = std::floor(scaled);
  return (scaled - below >= 0.5 ? below + 1 : below) / scale;
}

Range slice_range(const Invocation& call, std::size_t size) {
  const auto most = static_cast<double>(size);
  const auto position = [&](double given) {
    const double whole = std::isnan(given) ? 0 : std::trunc(given);
    return static_cast<std::size_t>(std::clamp(whole < 0 ? whole + most : whole, 0.0, most));
  };
  const std::size_t begin = position(call.number(0));
  return {begin, std::max(begin, position(call.number(1, most)))};
}

}  // namespace vc::query::bases
