// The LaTeX that Mermaid typesets between $$ and $$, as one line of plain text.
#pragma once

#include <string>
#include <string_view>

namespace vc::drawing::mermaid {

// "$$\frac{\alpha}{2} \le x^2$$" as "α/2 ≤ x²". An unknown command gives its name.
std::string with_formulas_spelt(std::string_view text);

}  // namespace vc::drawing::mermaid
