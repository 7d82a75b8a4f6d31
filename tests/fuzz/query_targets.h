#pragma once

#include <string_view>

namespace vc::testing {

// Each parses the bytes as a query, runs it on fixtures/vault, and respells what it names.
void fuzz_bases(std::string_view bytes);
void fuzz_dataview(std::string_view bytes);
void fuzz_tasks(std::string_view bytes);  // also reads them as the text of a task, and ticks it

}  // namespace vc::testing
