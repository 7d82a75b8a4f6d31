#include "src/tools/batch/placeholders.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/regex.h"
#include "base/text/paths.h"
#include "base/text/unicode.h"
#include "notes/links/resolver.h"
#include "notes/yaml/properties.h"
#include "policy/names.h"

namespace vc::tools {
namespace {

std::string_view name_of_note(std::string_view path) {
  return notes::without_implied_extension(file_name(path));
}

// Obsidian ignores the case of a key.
const notes::YamlNode* find_property(const notes::Properties& properties, const std::string& key) {
  if (const notes::YamlNode* exact = properties.find(key)) return exact;
  const std::string folded = fold_case(key);
  for (const std::string_view other : properties.keys()) {
    if (fold_case(other) == folded) return properties.find(other);
  }
  return nullptr;
}

std::string_view text_of_property(const notes::YamlNode* value, std::string_view own_path,
                                  std::span<const notes::PropertyLink> links) {
  int depth = 0;
  for (; value != nullptr && value->kind == notes::YamlKind::list; ++depth) {
    value = value->children.empty() ? nullptr : &value->children.front();
  }
  if (value == nullptr || !value->is_scalar() || value->kind == notes::YamlKind::null) return {};
  const auto link = std::ranges::find(links, value, &notes::PropertyLink::scalar);
  if (link != links.end()) return name_of_note(link->path.empty() ? own_path : link->path);
  const std::string_view text = trim(value->text);
  // To YAML, a link without its quotes is a list in a list.
  return depth < 2 ? text : name_of_note(trim(text.substr(0, text.find_first_of("#|"))));
}

// So that no reference at the end of `text` takes in what follows.
void close_replacement(std::string& text) {
  const bool ends_in_digit = !text.empty() && is_digit(text.back());
  const std::size_t end = text.size() - (ends_in_digit ? 1 : 0);
  std::size_t dollars = 0;
  while (dollars < end && text[end - dollars - 1] == '$') ++dollars;
  if (dollars % 2 == 1) text.insert(end, ends_in_digit ? "0" : "$");
}

const Schema* schema_of_member(const Schema* object, std::string_view key) {
  if (object == nullptr || object->type != JsonType::object) return nullptr;
  const auto found = std::ranges::find(object->members, key, &Schema::name);
  return found == object->members.end() ? nullptr : &*found;
}

}  // namespace

std::optional<std::map<std::string, std::string>> property_values(
    std::string_view path, std::string_view text, const std::set<std::string>& keys) {
  const auto properties = notes::Properties::read(text);
  if (!properties) return std::nullopt;
  const std::vector<notes::PropertyLink> links = properties->links(text);
  std::map<std::string, std::string> values;
  for (const std::string& key : keys) {
    const std::string_view value = text_of_property(find_property(*properties, key), path, links);
    if (value.empty()) return std::nullopt;
    values.emplace(key, value);
  }
  return values;
}

std::string PathSpeller::safe_name(const std::string& value) {
  std::string name = replace_all(value, "%%", "-");
  const auto is_unfit = [](char c) {
    return static_cast<unsigned char>(c) < ' ' || c == '\x7F' ||
           contains("/\\*\"<>:|?#^[]", {&c, 1});
  };
  std::ranges::replace_if(name, is_unfit, '-');
  name.erase(0, name.find_first_not_of(". "));
  name.erase(name.find_last_not_of(". ") + 1);
  if (name.empty()) name = "-";
  if (name != value) respelt_.emplace(value, name);
  return name;
}

std::string PathSpeller::with_known_folders(std::string_view path) {
  std::string folder;
  for (const std::string_view name : split(parent_folder(path), "/")) {
    if (name.empty()) continue;
    if (const auto listable = files_.gate().known_for_list(folder);
        listable && listed_.insert(folder).second) {
      for (const vault::FolderEntry& entry : files_.list(*listable).value_or({})) {
        if (entry.kind != vault::FileKind::folder) continue;
        const std::string& below = *existing_.insert(join_path(folder, entry.name)).first;
        folders_by_key_.emplace(policy::name_key(below), below);
      }
    }
    folder = join_path(folder, name);
    if (existing_.contains(folder)) continue;
    folder = folders_by_key_.try_emplace(policy::name_key(folder), folder).first->second;
  }
  return join_path(folder, file_name(path));
}

Result<ArgumentsTemplate> ArgumentsTemplate::read(const Schema& schema, Json arguments) {
  ArgumentsTemplate parsed;
  VC_CHECK(parsed.find_slots(&schema, arguments, Json::json_pointer(), Syntax::plain));
  parsed.arguments_ = std::move(arguments);
  return parsed;
}

ArgumentsTemplate::Syntax ArgumentsTemplate::syntax_of(const Json& object,
                                                       std::string_view object_name,
                                                       std::string_view key) {
  const Json& use_regex = member(object, "useRegex");
  if (use_regex == true || use_regex == "true") {
    return key == "search" ? Syntax::pattern : Syntax::replacement;
  }
  if (key == "content" && string_member(object, "contentType") == "json") return Syntax::json;
  constexpr std::string_view kPathKeys[] = {"path",   "source", "destination",
                                            "folder", "file",   "template"};
  // A section's `target` is a heading.
  const bool is_path =
      std::ranges::count(kPathKeys, key) > 0 || (key == "target" && object_name.empty());
  return is_path ? Syntax::path : Syntax::plain;
}

// `schema` is null inside a value of any type.
Result<void> ArgumentsTemplate::find_slots(const Schema* schema, Json& value,
                                           const Json::json_pointer& place, Syntax syntax) {
  // Clients send structure as JSON text. It is read now, so that no value is ever read as JSON.
  if (schema != nullptr && value.is_string() &&
      (schema->type == JsonType::object || schema->type == JsonType::array)) {
    const std::string text = value.get<std::string>();
    Result<Json> parsed = parse_json(text);
    if (parsed && parsed->is_structured()) {
      value = *std::move(parsed);
    } else if (schema->from_text != nullptr) {
      value = schema->from_text(text);
    } else {
      return {};  // the step's own check refuses it
    }
  }
  if (value.is_string()) return add_slot(value.get_ref<const std::string&>(), {place, syntax});
  if (value.is_array()) {
    const bool is_known =
        schema != nullptr && schema->type == JsonType::array && !schema->members.empty();
    for (std::size_t index = 0; index < value.size(); ++index) {
      VC_CHECK(find_slots(is_known ? schema->members.data() : nullptr, value[index], place / index,
                          syntax));
    }
  }
  if (!value.is_object()) return {};
  for (auto item = value.begin(); item != value.end(); ++item) {
    const Schema* field = schema_of_member(schema, item.key());
    VC_CHECK(
        find_slots(field, item.value(), place / item.key(),
                   field == nullptr ? Syntax::plain : syntax_of(value, schema->name, item.key())));
  }
  return {};
}

Result<void> ArgumentsTemplate::add_slot(std::string_view text, Slot slot) {
  constexpr std::string_view kPropertyPrefix = "property.";
  std::size_t copied = 0;
  for (std::size_t from = 0, close = text.find("}}"); close != std::string_view::npos;
       from = close + 2, close = text.find("}}", from)) {
    const std::size_t open = text.substr(from, close - from).rfind("{{");
    if (open == std::string_view::npos) continue;
    const std::size_t begin = from + open;
    const std::string_view word = trim(text.substr(begin + 2, close - begin - 2));
    Placeholder found{.source = Source::property};
    if (word == "path" || word == "folder" || word == "name") {
      found.source = word == "path"     ? Source::path
                     : word == "folder" ? Source::folder
                                        : Source::name;
    } else if (word.starts_with(kPropertyPrefix) && word != kPropertyPrefix) {
      found.key = *property_keys_.emplace(trim(word.substr(kPropertyPrefix.size()))).first;
    } else if (slot.syntax == Syntax::path) {
      return Error(Errc::invalid_arguments,
                   fmt::format("The path {} has a placeholder that means nothing.", quote(text)),
                   "Use {{path}}, {{folder}}, {{name}} or {{property.KEY}}.");
    } else {
      continue;  // such as a template's own {{date}}
    }
    found.text_before = text.substr(copied, begin - copied);
    if (slot.syntax == Syntax::replacement) close_replacement(found.text_before);
    slot.placeholders.push_back(std::move(found));
    copied = close + 2;
  }
  if (slot.placeholders.empty()) return {};
  slot.text_after = text.substr(copied);
  slots_.push_back(std::move(slot));
  return {};
}

std::string ArgumentsTemplate::fill(const Slot& slot, const NoteValues& note, PathSpeller& paths) {
  std::string text;
  bool may_name_new_folder = false;
  for (const auto& [text_before, source, key] : slot.placeholders) {
    const std::string value(source == Source::path     ? std::string_view(note.path)
                            : source == Source::folder ? parent_folder(note.path)
                            : source == Source::name   ? base_name(note.path)
                                                       : std::string_view(note.properties.at(key)));
    text += text_before;
    if (slot.syntax == Syntax::path && source == Source::property) {
      text += paths.safe_name(value);
      may_name_new_folder = true;
    } else if (slot.syntax == Syntax::pattern) {
      text += "(?:" + Regex::escape(value) + ")";
    } else if (slot.syntax == Syntax::replacement) {
      text += replace_all(value, "$", "$$");
    } else if (slot.syntax == Syntax::json) {
      const std::string quoted = dump_json(value);
      text.append(quoted, 1, quoted.size() - 2);
    } else {
      text += value;
    }
  }
  text += slot.text_after;
  return may_name_new_folder ? paths.with_known_folders(text) : text;
}

Json ArgumentsTemplate::filled(const NoteValues& note, PathSpeller& paths) const {
  Json arguments = arguments_;
  for (const Slot& slot : slots_) arguments[slot.place] = fill(slot, note, paths);
  return arguments;
}

}  // namespace vc::tools
