#include "structure/references/path_text.h"

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/strings.h"
#include "policy/names.h"

namespace vc::structure {

Range without_outer_slashes(std::string_view path) {
  const std::size_t end = path.find_last_not_of('/') + 1;
  return {std::min(path.find_first_not_of('/'), end), end};
}

bool is_same_name(const notes::Reference& reference, std::string_view a, std::string_view b) {
  if (reference.fold != nullptr) return reference.fold(a) == reference.fold(b);
  return policy::normal_name(a) == policy::normal_name(b);
}

PartTest::PartTest(const notes::Reference& reference, std::string_view text)
    : named_(reference.named),
      is_prefix_(reference.match == notes::Match::prefix),
      ignores_case_(reference.fold != nullptr || reference.match == notes::Match::uncertain),
      text_(ignores_case_ ? policy::name_key(text) : policy::normal_name(text)) {}

bool PartTest::holds_for(std::string_view path, std::string_view key) const {
  const std::string normal = ignores_case_ ? std::string() : policy::normal_name(path);
  std::string_view tested = ignores_case_ ? key : normal;
  if (named_ == notes::Named::file_name) tested = file_name(tested);
  if (named_ == notes::Named::folder) tested.remove_suffix(file_name(tested).size());
  if (named_ == notes::Named::top_folder) tested = tested.substr(0, tested.find('/') + 1);
  return is_prefix_ ? tested.starts_with(text_) : contains(tested, text_);
}

}  // namespace vc::structure
