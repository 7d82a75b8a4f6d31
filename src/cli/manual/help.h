#pragma once

#include <string>

#include "src/cli/commands.h"

namespace vc::cli {

// For one command, or for the program if null.
std::string help_text(const Command* command);

// Text fit for a cell of a Markdown table.
std::string table_cell(std::string_view text);

// docs/configuration.md.
std::string configuration_reference();

// vaultcarver(1), in roff.
std::string manual_page();

}  // namespace vc::cli
