// Describes a model that comes as plain weights to the runtime. Most are published only so, and
// this way their weights take a byte each and their table of words stays on disk.
#pragma once

#include <cstddef>
#include <string>

#include "base/json_fwd.h"
#include "base/progress.h"
#include "notes/search/model/weights.h"

namespace vc::notes {

struct EncoderGraph {
  std::string onnx;        // from the tokens' rows of the table to their final states
  std::string word_table;  // its name among the weights
};

// BERT, RoBERTa, XLM-RoBERTa or ModernBERT, by the model's config.json.
bool is_known_encoder(const Json& config);

Result<EncoderGraph> encoder_graph(const Json& config, const Weights& weights,
                                   std::size_t most_tokens, const Progress& progress);

}  // namespace vc::notes
