#pragma once

#include <string_view>

namespace vc::testing {

// Each parses the bytes as a query, runs it on fixtures/vault, and respells what it names.
void fuzz_dataview(std::string_view bytes);

}  // namespace vc::testing
