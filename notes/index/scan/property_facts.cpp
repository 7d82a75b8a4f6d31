#include "notes/index/scan/property_facts.h"

#include <array>

#include "notes/parse/yaml/node.h"

namespace vc::notes {
namespace {

ValuePart part_of(const YamlNode& node) {
  constexpr std::array kByYamlKind = {ValuePart::null, ValuePart::boolean, ValuePart::number,
                                      ValuePart::text, ValuePart::list,    ValuePart::map};
  return kByYamlKind[static_cast<std::size_t>(node.kind)];
}

void append_part(std::string& facts, ValuePart part, std::string_view text = {}) {
  append_fact(facts, Fact::property_value, text, static_cast<unsigned>(part));
}

void append_children(std::string& facts, const YamlNode& parent) {
  for (std::size_t at = 0; at < parent.children.size(); ++at) {
    const YamlNode& child = parent.children[at];
    const bool is_key = parent.kind == YamlKind::map && at % 2 == 0;
    append_part(facts, is_key ? ValuePart::key : part_of(child), child.text);
    if (is_key || child.is_scalar()) continue;
    append_children(facts, child);
    append_part(facts, ValuePart::end);
  }
}

}  // namespace

void append_property(std::string& facts, std::string_view key, const YamlNode& value) {
  const ValuePart part = part_of(value);
  const bool scalar_follows = part < ValuePart::null;
  append_fact(facts, Fact::property, key,
              static_cast<unsigned>(scalar_follows ? ValuePart::text : part));
  if (scalar_follows) append_part(facts, part, value.text);
  append_children(facts, value);
}

}  // namespace vc::notes
