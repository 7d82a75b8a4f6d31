// What `model` and `doctor` say of search by meaning.
#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "src/config/config.h"

namespace vc::cli {

// In an installed model's folder: its name on the hub.
inline constexpr std::string_view kModelNameFile = "/installed-from";

Error no_model_error();

// Runs the model that the settings choose, and gives a sentence on it.
Result<std::string> try_chosen_model(const config::Config& config);

}  // namespace vc::cli
