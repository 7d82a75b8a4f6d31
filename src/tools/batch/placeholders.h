#pragma once

// {{path}}, {{folder}}, {{name}} and {{property.KEY}} in the arguments of a batch's steps.

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "src/tools/core/schema.h"
#include "vault/reader.h"

namespace vc::tools {

// What the placeholders stand for in one note.
struct NoteValues {
  std::string path;
  std::map<std::string, std::string> properties;  // by the key as the placeholder spells it
};

// Each key's value as one text. Nothing if the note lacks one of them.
std::optional<std::map<std::string, std::string>> property_values(
    std::string_view path, std::string_view text, const std::set<std::string>& keys);

// Makes parts of paths from property values, the same way throughout a batch.
class PathSpeller {
 public:
  explicit PathSpeller(const vault::VaultReader& files) : files_(files) {}

  // The value without what a name may not hold, and never empty.
  std::string safe_name(const std::string& value);
  // With each folder spelt as the one that exists, or came first, in any case or Unicode form.
  std::string with_known_folders(std::string_view path);
  // Values that were no valid name, and what stood for them.
  const std::map<std::string, std::string>& respelt() const { return respelt_; }

 private:
  const vault::VaultReader& files_;
  std::map<std::string, std::string> respelt_;
  std::set<std::string> listed_;
  std::set<std::string> existing_;
  std::unordered_map<std::string, std::string> folders_by_key_;
};

// One step's arguments, read once and filled in for each note. A value stays text wherever it goes.
class ArgumentsTemplate {
 public:
  // Gives `invalid_arguments` for a path with a placeholder that means nothing.
  static Result<ArgumentsTemplate> read(const Schema& schema, Json arguments);

  const std::set<std::string>& property_keys() const { return property_keys_; }
  // `note` has every one of those properties.
  Json filled(const NoteValues& note, PathSpeller& paths) const;

 private:
  enum class Syntax : std::uint8_t { plain, path, pattern, replacement, json };
  enum class Source : std::uint8_t { path, folder, name, property };

  struct Placeholder {
    std::string text_before;
    Source source;
    std::string key;
  };
  // A string with placeholders.
  struct Slot {
    Json::json_pointer place;
    Syntax syntax;
    std::vector<Placeholder> placeholders{};
    std::string text_after{};
  };

  static Syntax syntax_of(const Json& object, std::string_view object_name, std::string_view key);
  Result<void> find_slots(const Schema* schema, Json& value, const Json::json_pointer& place,
                          Syntax syntax);
  Result<void> add_slot(std::string_view text, Slot slot);
  static std::string fill(const Slot& slot, const NoteValues& note, PathSpeller& paths);

  Json arguments_;
  std::vector<Slot> slots_;
  std::set<std::string> property_keys_;
};

}  // namespace vc::tools
