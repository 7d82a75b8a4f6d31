// How the text of a reference compares with the vault's paths.
#pragma once

#include <string>
#include <string_view>

#include "notes/references/reference.h"

namespace vc::structure {

Range without_outer_slashes(std::string_view path);

// As the reference's language compares names, and in any Unicode form.
bool is_same_name(const notes::Reference& reference, std::string_view a, std::string_view b);

// A reference that tests the start, or any part, of a file's path, folder or name.
class PartTest {
 public:
  // `text` stands in for the reference's own.
  PartTest(const notes::Reference& reference, std::string_view text);

  // `key` is name_key(path).
  bool holds_for(std::string_view path, std::string_view key) const;

 private:
  notes::Named named_;
  bool is_prefix_;
  bool ignores_case_;
  std::string text_;
};

}  // namespace vc::structure
