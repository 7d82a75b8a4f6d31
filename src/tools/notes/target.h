// The `target` and `section` arguments that many tools share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "notes/edit/section.h"
#include "notes/periodic/periodic_note.h"
#include "src/tools/core/tool.h"

namespace vc::tools {

enum class TargetType : std::uint8_t { path, active, periodic };

struct Target {
  TargetType type = TargetType::path;
  std::optional<std::string> path;
  std::optional<vault::Period> period;
  std::optional<std::string> date;
};

const Params<Target>& target_fields();
Json path_target(std::string_view path);

template <typename Args>
Param<Args> target_param(Target Args::* member) {
  return required("target", member, "", target_fields()).or_text(path_target);
}

// For required("section", &Args::section, "", section_fields()), or optional(...).
const Params<notes::Section>& section_fields();
Json section_to_json(const notes::Section& section);

// The existing file that the target means. Fails with note_missing (suggesting names),
// periodic_not_found or path_is_directory. A forbidden active or periodic note is not named.
Result<policy::ReadPath> target_for_read(const Call& call, const Target& target);
Result<policy::WritePath> target_for_write(const Call& call, const Target& target);

// As target_for_read, but a path may be wrong in the case of its last name.
Result<policy::ReadPath> target_for_forgiving_read(const Call& call, const Target& target);

// For the tools that make a missing note.
struct CreatableTarget {
  policy::WritePath path;
  bool exists = false;
  std::optional<notes::PeriodicNote> periodic;
};
Result<CreatableTarget> target_for_create(const Call& call, const Target& target);

}  // namespace vc::tools
