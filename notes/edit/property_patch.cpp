// Reading and patching one property as a section.
#include <fmt/core.h>

#include <unordered_map>

#include "base/json.h"
#include "notes/edit/section_parts.h"
#include "notes/yaml/edit.h"
#include "notes/yaml/properties.h"

namespace vc::notes {

namespace {

Error property_not_found(Errc reason, const Properties& properties, std::string_view key) {
  const std::vector<std::string_view> keys = properties.keys();
  return section_not_found(reason, {SectionType::frontmatter, std::string(key)},
                           {keys.begin(), keys.end()});
}

Json merged_maps(Json earlier, const Json& later) {
  std::unordered_map<std::string, std::ptrdiff_t> places;
  for (const auto& [key, value] : earlier.items()) places.emplace(key, std::ssize(places));
  for (const auto& [key, value] : later.items()) {
    if (const auto place = places.find(key); place != places.end()) {
      (earlier.get_ref<Json::object_t&>().begin() + place->second)->second = value;
    } else {
      append_member(earlier, key, value);
    }
  }
  return earlier;
}

Result<Json> joined_property_value(Json present, Json given, PatchOperation operation) {
  const bool is_empty =
      present.is_null() || (present.is_string() && present.get_ref<const std::string&>().empty());
  if (operation == PatchOperation::replace || is_empty) return given;
  if (present.is_array() && !given.is_array()) given = Json::array({std::move(given)});
  if (present.type() != given.type() || !(present.is_string() || present.is_structured())) {
    return Error(
        Errc::patch_rejected,
        fmt::format("The property is of type {}, to which content of type {} cannot be joined.",
                    present.type_name(), given.type_name()),
        "Use operation \"replace\" with the whole new value.");
  }
  Json& earlier = operation == PatchOperation::append ? present : given;
  const Json& later = operation == PatchOperation::append ? given : present;
  if (earlier.is_object()) return merged_maps(std::move(earlier), later);
  if (earlier.is_string()) return Json(earlier.get<std::string>() + later.get<std::string>());
  earlier.insert(earlier.end(), later.begin(), later.end());
  return std::move(earlier);
}

}  // namespace

Result<Json> read_property(const Note& note, std::string_view key) {
  const auto properties = Properties::read(note);
  if (!properties) {
    Error unreadable = properties.error();
    if (unreadable.code == Errc::frontmatter_invalid) unreadable.code = Errc::section_missing;
    return std::move(unreadable).with("section", std::string(key));
  }
  const YamlNode* value = properties->find(key_meant_by(*properties, key));
  if (value == nullptr) return property_not_found(Errc::section_missing, *properties, key);
  return yaml_to_json(*value);
}

Result<SectionEdit> patch_property(const Note& note, const SectionPatch& patch) {
  VC_TRY(const Properties properties, Properties::read(note));
  const std::string key = key_meant_by(properties, patch.section.target);
  const YamlNode* present = properties.find(key);
  const bool removes = patch.operation == PatchOperation::remove;
  if (present == nullptr && (removes || !patch.options.create_target_if_missing)) {
    return property_not_found(Errc::section_target_missing, properties, key);
  }
  if (removes) {
    VC_TRY(std::vector<Splice> splices, delete_property(note, key));
    return SectionEdit{std::move(splices), key};
  }
  Json value = patch.content;
  if (patch.content_type == ContentType::json) {
    VC_TRY(value, parse_json(patch.content, Errc::patch_rejected));
  }
  if (present != nullptr) {
    VC_TRY(value, joined_property_value(yaml_to_json(*present), std::move(value), patch.operation));
  }
  VC_TRY(std::vector<Splice> splices, set_property(note, key, value));
  return SectionEdit{std::move(splices), key};
}

}  // namespace vc::notes
