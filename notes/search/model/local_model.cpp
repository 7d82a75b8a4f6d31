#include "notes/search/model/local_model.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/json.h"
#include "notes/search/model/encoder_graph.h"
#include "notes/search/model/runtime.h"
#include "notes/search/model/tokenizer.h"

namespace vc::notes {
namespace {

struct ModelSettings {
  std::size_t most_tokens = 0;
  bool pools_first_token = false;  // else the mean of all
  std::string question_prompt;
  std::string passage_prompt;
};

Result<ModelSettings> read_habits(const std::string& folder) {
  constexpr double kFewestTokens = 16;
  constexpr double kMostTokens = 512;
  VC_TRY(const Json lengths, read_model_settings(folder, "sentence_bert_config.json"));
  VC_TRY(const Json pooling, read_model_settings(folder, "1_Pooling/config.json"));
  VC_TRY(const Json usage, read_model_settings(folder, "config_sentence_transformers.json"));
  const Json& prompts = member(usage, "prompts");
  const double most_tokens = number_member(lengths, "max_seq_length", kMostTokens);
  return ModelSettings{
      .most_tokens = static_cast<std::size_t>(std::clamp(most_tokens, kFewestTokens, kMostTokens)),
      .pools_first_token = bool_member(pooling, "pooling_mode_cls_token"),
      .question_prompt = std::string(string_member(prompts, "query")),
      .passage_prompt =
          std::string(string_member(prompts, "document", string_member(prompts, "passage")))};
}

struct ModelNetwork {
  ModelSession session;
  std::string fingerprint;
  std::optional<Weights> weights;  // set if the session takes rows of `word_table`, and not ids
  std::string word_table;
};

Result<ModelNetwork> load_network(const std::string& folder, std::size_t most_tokens,
                                  const Progress& progress) {
  VC_TRY(const Json config, read_model_settings(folder, "config.json"));
  ModelNetwork network;
  const Result<ModelFile> plain = ModelFile::open(folder, "model.safetensors");
  if (plain && is_known_encoder(config)) {
    VC_TRY(network.fingerprint, plain->fingerprint());
    VC_TRY(Weights weights, Weights::open(*plain));
    VC_TRY(EncoderGraph graph, encoder_graph(config, weights, most_tokens, progress));
    VC_TRY(network.session, ModelSession::open(graph.onnx));
    network.weights = std::move(weights);
    network.word_table = std::move(graph.word_table);
    return network;
  }
  for (const char* name :
       {"model.onnx", "onnx/model.onnx", "model_quantized.onnx", "onnx/model_quantized.onnx"}) {
    const Result<ModelFile> file = ModelFile::open(folder, name);
    if (!file) continue;
    VC_TRY(network.fingerprint, file->fingerprint());
    VC_TRY(const std::string onnx, file->read_all());
    VC_TRY(network.session, ModelSession::open(onnx));
    return network;
  }
  return unusable_model(
      "it has no model.onnx, and no model.safetensors of a BERT, RoBERTa or ModernBERT");
}

class LocalModel final : public Embedder {
 public:
  LocalModel(ModelSettings habits, Tokenizer tokenizer, ModelNetwork network)
      : habits_(std::move(habits)),
        tokenizer_(std::move(tokenizer)),
        network_(std::move(network)) {}

  // Also shows that the model runs.
  Result<void> find_traits() {
    VC_TRY(const Embedding sample, embed_one("A note."));
    traits_ = {.identity = fmt::format("{} {} {} {}", network_.fingerprint, habits_.most_tokens,
                                       habits_.pools_first_token, habits_.passage_prompt),
               .dimensions = sample.size()};
    return {};
  }

  const Traits& traits() const override { return traits_; }

  Result<std::vector<Embedding>> embed(std::span<const std::string> texts, TextRole role,
                                       const Progress& progress) const override {
    const std::string& prompt =
        role == TextRole::question ? habits_.question_prompt : habits_.passage_prompt;
    std::vector<Embedding> vectors;
    for (const std::string& text : texts) {
      VC_CHECK(progress.check());
      VC_TRY(Embedding vector, embed_one(prompt + text));
      if (vector.size() != traits_.dimensions) return unusable_model("its vectors differ in size");
      vectors.push_back(std::move(vector));
    }
    return vectors;
  }

 private:
  Result<std::vector<ModelSession::Input>> inputs_for(const Tokens& tokens) const {
    const std::int64_t length = std::ssize(tokens);
    std::vector<ModelSession::Input> inputs;
    if (network_.weights) {
      std::vector<float> rows;
      for (const TokenId token : tokens) {
        VC_CHECK(network_.weights->append_row(network_.word_table, token, rows));
      }
      const std::int64_t columns = std::ssize(rows) / length;
      inputs.push_back({std::move(rows), {1, length, columns}});
      return inputs;
    }
    for (const std::string& name : network_.session.input_names()) {
      const TokenId filler = name == "attention_mask" ? 1 : 0;
      inputs.push_back({name == "input_ids" ? tokens : Tokens(tokens.size(), filler), {1, length}});
    }
    return inputs;
  }

  Result<Embedding> embed_one(std::string_view text) const {
    const Tokens tokens = tokenizer_.encode(text, habits_.most_tokens);
    if (tokens.empty()) return Embedding(traits_.dimensions);
    VC_TRY(std::vector<ModelSession::Input> inputs, inputs_for(tokens));
    VC_TRY(const ModelSession::Output states, network_.session.run(inputs));
    if (states.shape.empty() || states.numbers.empty()) return unusable_model("it gives no vector");
    // Only a vector's direction counts, so the sum does for the mean.
    Embedding pooled(static_cast<std::size_t>(states.shape.back()));
    const std::size_t count = habits_.pools_first_token ? pooled.size() : states.numbers.size();
    for (std::size_t at = 0; at < count; ++at) pooled[at % pooled.size()] += states.numbers[at];
    return pooled;
  }

  ModelSettings habits_;
  Tokenizer tokenizer_;
  ModelNetwork network_;
  Traits traits_;
};

Result<Tokenizer> load_tokenizer(const std::string& folder) {
  VC_TRY(const ModelFile file, ModelFile::open(folder, "tokenizer.json"));
  VC_TRY(const std::string json, file.read_all());
  return Tokenizer::parse(json);
}

}  // namespace

Result<std::shared_ptr<const Embedder>> load_local_model(const std::string& folder,
                                                         const Progress& progress) {
  VC_TRY(ModelSettings habits, read_habits(folder));
  VC_TRY(Tokenizer tokenizer, load_tokenizer(folder));
  VC_TRY(ModelNetwork network, load_network(folder, habits.most_tokens, progress));
  auto model =
      std::make_unique<LocalModel>(std::move(habits), std::move(tokenizer), std::move(network));
  VC_CHECK(model->find_traits());
  return std::shared_ptr<const Embedder>(std::move(model));
}

}  // namespace vc::notes
