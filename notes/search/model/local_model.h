// An embedding model that runs in this process.
#pragma once

#include <memory>
#include <string>

#include "notes/search/meaning/embedder.h"

namespace vc::notes {

// `folder` holds a tokenizer.json with either a model.safetensors and its
// config.json, or a model.onnx. Sentence Transformers' settings are followed where it has them.
Result<std::shared_ptr<const Embedder>> load_local_model(const std::string& folder,
                                                         const Progress& progress);

}  // namespace vc::notes
