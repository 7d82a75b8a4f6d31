// Vectors from an OpenAI-compatible server, such as llama.cpp's or Ollama.
#pragma once

#include <memory>

#include "notes/search/meaning/embedder.h"
#include "src/config/config.h"

namespace vc::tools {

// Asks for one vector, to learn their size.
Result<std::shared_ptr<const notes::Embedder>> connect_to_embeddings(
    const config::MeaningOptions& options, const Progress& progress);

}  // namespace vc::tools
