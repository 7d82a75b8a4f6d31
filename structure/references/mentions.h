// Whether text that cannot be parsed, such as a script, seems to name something.
#pragma once

#include <string>
#include <string_view>

namespace vc::structure {

class Mention {
 public:
  explicit Mention(std::string_view name);

  // As whole words: in its own case anywhere, and in any case at the start of a string or link.
  bool is_in(std::string_view text) const;

 private:
  std::string name_;
  std::string folded_;
};

}  // namespace vc::structure
