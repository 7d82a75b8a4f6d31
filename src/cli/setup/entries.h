#pragma once

// A server's entry in a client's configuration file. Pure functions, which change no other byte.

#include <string>
#include <string_view>

#include "base/json_fwd.h"
#include "base/result.h"

namespace vc::cli {

struct EditedConfiguration {
  std::string text;
  bool replaces_entry = false;  // one of that name was there, and said something else
};

// Sets `group.name`. The text may be empty, and may have comments and trailing commas.
Result<EditedConfiguration> with_json_entry(std::string_view text, std::string_view group,
                                            std::string_view name, const Json& entry);

// Sets the table `group.name`, however it was spelt. Both must be bare keys, as must the entry's.
Result<EditedConfiguration> with_toml_entry(std::string_view text, std::string_view group,
                                            std::string_view name, const Json& entry);

}  // namespace vc::cli
