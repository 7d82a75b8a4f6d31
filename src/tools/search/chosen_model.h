// Which model, if any, the settings choose for search by meaning.
#pragma once

#include <string>

#include "notes/search/meaning/embedder.h"
#include "src/config/config.h"

namespace vc::tools {

// Where `model install` puts a model. There is one at a time.
std::string installed_model_folder(const config::Config& config);

// Empty if the settings choose a server, or nothing.
std::string chosen_model_folder(const config::Config& config);

// Empty if there is no model. Loads nothing yet.
notes::EmbedderLoader chosen_model(const config::Config& config);

}  // namespace vc::tools
