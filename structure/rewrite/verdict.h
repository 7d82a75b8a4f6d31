// What becomes of each reference in a change, and of the text that holds them.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "notes/references/reference.h"

namespace vc::structure {

// All empty for a reference that the change does not concern.
struct Verdict {
  std::optional<std::string> name{};
  std::optional<std::string> subpath{};
  std::string_view why_left{};        // it seems to name the old thing, and is only reported
  std::optional<Error> why_broken{};  // a link that needs a change, and for which there is none

  bool is_concerned() const { return name || subpath || !why_left.empty() || why_broken; }
};

inline constexpr std::string_view kUncertainName =
    "A script, a pattern or a loose test, which cannot be rewritten with certainty.";
inline constexpr std::string_view kOtherSelection =
    "It tests part of a name, and no new text would select the same things.";

struct LeftAlone {
  std::string path;
  std::size_t line = 0;  // from 1
  std::string text;
  std::string_view why;

  auto operator<=>(const LeftAlone&) const = default;
};

struct TextEdit {
  std::string text{};          // the whole new text; ignored if nothing changed
  std::size_t places = 0;      // links, or a rename's own places, that were changed
  std::size_t references = 0;  // other references that were
  std::size_t broken = 0;      // links that needed a change and for which there is none
  std::optional<Error> why_broken{};
  std::vector<LeftAlone> left_alone{};  // without their path

  std::size_t changes() const { return places + references; }
};

// The new text is read again, and offered only if every reference in it says what was intended.
TextEdit rewrite_references(std::string_view text,
                            const std::function<notes::References(std::string_view)>& read,
                            const std::function<Verdict(const notes::Reference&)>& judge);

}  // namespace vc::structure
