#pragma once

#include <cstdint>

#include "base/error.h"

namespace vc {

// What mends an error, where that takes a tool. Each profile has other tools, so the words are
// chosen in src/.
enum class Remedy : std::uint8_t {
  none,
  find_file,
  list_folder,
  delete_file,
  convert_encoding,
  edit_text,
  edit_yaml,
  set_property,
  list_sections,
  list_or_create_section,
  add_again,
  find_or_create_drawing,
  replace_drawing,
  edit_drawing,
  list_drawing_ids,
  repair_drawing,
  draw_mermaid_text,
};

}  // namespace vc
