// Works out the smallest splices that give a YAML node a new value. It may be wrong about rare
// YAML, so its caller reads the result again before trusting it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/json_fwd.h"
#include "base/text/splice.h"
#include "notes/parse/yaml/node.h"
#include "notes/yaml/writer.h"

namespace vc::notes {

// An entry is a list's item, or a map's key with its value.
std::size_t yaml_entry_count(const YamlNode& collection);
const YamlNode& yaml_entry_value(const YamlNode& collection, std::size_t entry);

// Whether the node reads as this value. The order of a map's keys does not count.
bool yaml_equals(const YamlNode& node, const Json& value);

class YamlSplicer {
 public:
  struct NewEntry {
    std::size_t before = 0;  // the entry count, to come last
    std::string_view key;    // unused in a list
    const Json* value = nullptr;
  };

  // At least one entry of the collection must stay.
  struct Reshaping {
    std::vector<bool> removed;    // one for each entry
    std::vector<NewEntry> added;  // in order
  };

  YamlSplicer(std::string_view text, std::string_view line_break, const YamlNode& root);

  // Gives an entry of `parent` a new value, keeping whatever part of the old one still holds.
  void assign(const YamlNode& parent, std::size_t entry, const Json& value);
  // The last resort: writes the entry's value anew on one line, without its anchor and tag.
  void overwrite(const YamlNode& parent, std::size_t entry, const Json& value);
  void reshape(const YamlNode& collection, const Reshaping& change);
  // A string in the quoting of the scalar that it replaces, if that can hold it.
  std::string requoted(const YamlNode& parent, const YamlNode& old, std::string_view text) const;

  // The column of a block collection's keys or dashes.
  std::size_t indent_of(const YamlNode& collection) const;
  yaml_writer::Context context_in(const YamlNode& collection) const;

  void add(Range range, std::string text) { splices_.push_back({range, std::move(text)}); }
  std::vector<Splice> take() && { return std::move(splices_); }

 private:
  Range entry_range(const YamlNode& collection, std::size_t entry) const;
  std::size_t indicator_end(const YamlNode& parent, std::size_t entry) const;
  bool starts_line(std::size_t at) const;
  Range whole_lines(Range range) const;

  bool update_list(const YamlNode& list, const Json& items);
  bool update_map(const YamlNode& map, const Json& members);
  bool update_block_scalar(const YamlNode& parent, const YamlNode& old, std::string_view text);
  void write_inline(const YamlNode& parent, std::size_t entry, std::string text);
  void write_lines(const YamlNode& parent, std::size_t entry, const Json& value);
  void reshape_block(const YamlNode& collection, const Reshaping& change);
  void reshape_flow(const YamlNode& collection, const Reshaping& change);
  std::string flow_separator(const YamlNode& collection) const;
  void remove_flow_entry(const YamlNode& collection, std::size_t entry, bool is_last);

  std::string_view text_;
  std::string_view line_break_;
  bool is_json_;
  std::vector<Splice> splices_;
};

}  // namespace vc::notes
