#pragma once

#include <map>
#include <string>
#include <string_view>

#include "notes/references/reference.h"
#include "query/bases/syntax/expression.h"

namespace vc::query::bases {

// What a base's formulas have to do with paths and tags, by their folded names. Going through all
// expressions fills it in, so a second pass knows more than the first.
struct FormulaRoles {
  std::map<std::string, notes::Named> derived_from;  // its value comes from a path or the tags
  std::map<std::string, notes::Named> used_as;       // its value is taken for a path or a tag
};

// Ranges are bytes of `text`, which `root` was parsed from. `formula` is its name, if it is one.
notes::References expression_references(const Node& root, std::string_view text,
                                        std::string_view formula, FormulaRoles& roles);

}  // namespace vc::query::bases
