#include "notes/search/model/encoder_graph.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/json.h"
#include "notes/search/model/onnx_graph.h"

namespace vc::notes {
namespace {

// Weights, and the states that meet them, are rounded to bytes with a scale for each so many.
constexpr std::size_t kQuantisedTogether = 64;

// Once anything has failed, the rest is skipped and `finish` says why.
class EncoderBuilder {
 public:
  EncoderBuilder(const Json& config, const Weights& weights, std::size_t most_tokens,
                 const Progress& progress)
      : config_(config),
        weights_(weights),
        progress_(progress),
        most_tokens_(static_cast<std::int64_t>(most_tokens)),
        length_(graph_.add({"Shape", {OnnxGraph::kInput}, {{"start", kOne}, {"end", 2 * kOne}}})) {}

  GraphValue bert() {
    GraphValue state = sum(OnnxGraph::kInput, learnt_positions());
    state = norm(state, "embeddings.LayerNorm");
    for (std::int64_t layer = 0; layer < setting("num_hidden_layers"); ++layer) {
      const std::string at = fmt::format("encoder.layer.{}.", layer);
      const GraphValue attended = attend(linear(state, at + "attention.self.query"),
                                         linear(state, at + "attention.self.key"),
                                         linear(state, at + "attention.self.value"), {});
      state = norm(sum(state, linear(attended, at + "attention.output.dense")),
                   at + "attention.output.LayerNorm");
      const GraphValue wide = activate(linear(state, at + "intermediate.dense"), "hidden_act");
      state = norm(sum(state, linear(wide, at + "output.dense")), at + "output.LayerNorm");
    }
    return state;
  }

  GraphValue modern_bert() {
    const auto global_turns = rotations(number_member(config_, "global_rope_theta", 160'000));
    const auto local_turns = rotations(number_member(config_, "local_rope_theta", 10'000));
    const GraphValue window = attention_window(setting("local_attention") / 2);
    const GraphValue first_position = graph_.integers({0});
    GraphValue state = norm(OnnxGraph::kInput, "embeddings.norm");
    for (std::int64_t layer = 0; layer < setting("num_hidden_layers"); ++layer) {
      const std::string at = fmt::format("layers.{}.", layer);
      const bool is_global = layer % setting("global_attn_every_n_layers") == 0;
      const auto rotate = [&](const GraphValue& value) {
        const auto& turns = is_global ? global_turns : local_turns;
        return graph_.add(
            {"RotaryEmbedding", {value, first_position, turns.first, turns.second}, {}, true});
      };
      const auto parts = equal_parts(
          linear(layer == 0 ? state : norm(state, at + "attn_norm"), at + "attn.Wqkv"), 3);
      const GraphValue attended =
          attend(rotate(parts[0]), rotate(parts[1]), parts[2], is_global ? "" : window);
      state = sum(state, linear(attended, at + "attn.Wo"));
      const auto wide = equal_parts(linear(norm(state, at + "mlp_norm"), at + "mlp.Wi"), 2);
      const GraphValue gated =
          graph_.add({"Mul", {activate(wide[0], "hidden_activation"), wide[1]}});
      state = sum(state, linear(gated, at + "mlp.Wo"));
    }
    return norm(state, "final_norm");
  }

  Result<std::string> finish(const GraphValue& output) && {
    if (failure_) return *std::move(failure_);
    return std::move(graph_).finish(output);
  }

 private:
  static constexpr std::int64_t kOne = 1;

  void fail(Error error) {
    if (!failure_) failure_ = std::move(error);
  }

  std::int64_t setting(std::string_view name) {
    constexpr double kLargestSetting = 8'192;
    const double value = number_member(config_, name);
    if (value >= 1 && value <= kLargestSetting) return static_cast<std::int64_t>(value);
    fail(unusable_model(fmt::format("its config.json has no usable {}", name)));
    return 1;
  }

  Weights::Matrix read(const std::string& name) {
    if (const Result<void> wanted = progress_.check(); !wanted) fail(wanted.error());
    if (failure_) return {};
    Result<Weights::Matrix> matrix = weights_.read(name);
    if (!matrix) fail(matrix.error());
    return std::move(matrix).value_or({});
  }

  GraphValue vector_named(const std::string& name) {
    const std::vector<float> numbers = read(name).numbers;
    return graph_.floats(numbers, {std::ssize(numbers)});
  }

  GraphValue sum(const GraphValue& a, const GraphValue& b) { return graph_.add({"Add", {a, b}}); }

  std::vector<GraphValue> equal_parts(const GraphValue& value, std::size_t parts) {
    return graph_.add({"Split", {value}, {{"axis", -kOne}}}, parts);
  }

  GraphValue norm(const GraphValue& state, const std::string& name) {
    const double epsilon =
        number_member(config_, "norm_eps", number_member(config_, "layer_norm_eps", 1e-12));
    GraphOperator step{"LayerNormalization",
                       {state, vector_named(name + ".weight")},
                       {{"epsilon", static_cast<float>(epsilon)}}};
    if (weights_.has(name + ".bias")) step.inputs.push_back(vector_named(name + ".bias"));
    return graph_.add(step);
  }

  GraphValue linear(const GraphValue& state, const std::string& name) {
    constexpr float kByteOfZero = 128;
    const Weights::Matrix matrix = read(name + ".weight");
    const std::size_t blocks = (matrix.columns + kQuantisedTogether - 1) / kQuantisedTogether;
    std::vector<std::uint8_t> bytes(matrix.rows * blocks * kQuantisedTogether, 128);
    std::vector<float> scales(matrix.rows * blocks);
    for (std::size_t block = 0; block < scales.size(); ++block) {
      const std::size_t column = block % blocks * kQuantisedTogether;
      const std::size_t count = std::min(kQuantisedTogether, matrix.columns - column);
      const float* const in = &matrix.numbers[block / blocks * matrix.columns + column];
      std::uint8_t* const out = &bytes[block * kQuantisedTogether];
      float largest = 1e-20F;
      for (std::size_t at = 0; at < count; ++at) largest = std::max(largest, std::abs(in[at]));
      scales[block] = largest / INT8_MAX;
      for (std::size_t at = 0; at < count; ++at) {
        const float byte = in[at] / scales[block] + kByteOfZero + 0.5F;
        out[at] = byte >= 0 ? static_cast<std::uint8_t>(byte) : 0;
      }
    }
    const auto rows = static_cast<std::int64_t>(matrix.rows);
    const auto together = static_cast<std::int64_t>(kQuantisedTogether);
    const GraphValue product = graph_.add(
        {"MatMulNBits",
         {state, graph_.bytes(bytes, {rows, static_cast<std::int64_t>(blocks), together}),
          graph_.floats(scales, {std::ssize(scales)})},
         {{"K", static_cast<std::int64_t>(matrix.columns)},
          {"N", rows},
          {"bits", 8 * kOne},
          {"block_size", together},
          {"accuracy_level", 4 * kOne}},  // in bytes
         true});
    return weights_.has(name + ".bias") ? sum(product, vector_named(name + ".bias")) : product;
  }

  GraphValue activate(const GraphValue& state, std::string_view setting_name) {
    const std::string_view kind = string_member(config_, setting_name, "gelu");
    if (kind == "silu") return graph_.add({"QuickGelu", {state}, {{"alpha", 1.0F}}, true});
    if (!kind.starts_with("gelu")) fail(unusable_model("its activation is not GELU or SiLU"));
    return graph_.add({kind == "gelu" ? "Gelu" : "FastGelu", {state}, {}, true});
  }

  GraphValue attend(const GraphValue& query, const GraphValue& key, const GraphValue& value,
                    const GraphValue& bias) {
    return graph_.add({"MultiHeadAttention",
                       {query, key, value, "", "", bias},
                       {{"num_heads", setting("num_attention_heads")}},
                       true});
  }

  // `table` cut to the length of the text, along each of these axes in turn.
  GraphValue as_long_as_text(GraphValue table, const std::vector<std::int64_t>& axes) {
    for (const std::int64_t axis : axes) {
      table =
          graph_.add({"Slice", {table, graph_.integers({0}), length_, graph_.integers({axis})}});
    }
    return table;
  }

  // With the vector of the first token type, which is that of every token.
  GraphValue learnt_positions() {
    if (string_member(config_, "position_embedding_type", "absolute") != "absolute") {
      fail(unusable_model("its positions are not absolute"));
    }
    Weights::Matrix positions = read("embeddings.position_embeddings.weight");
    const Weights::Matrix types = read("embeddings.token_type_embeddings.weight");
    // RoBERTa counts from after its padding token.
    const std::size_t skipped = string_member(config_, "model_type") == "bert" ? 0 : 2;
    if (positions.rows <= skipped || types.columns != positions.columns) {
      fail(unusable_model("its table of positions is damaged"));
      return {};
    }
    const auto used = std::span(positions.numbers).subspan(skipped * positions.columns);
    for (std::size_t at = 0; at < used.size(); ++at) used[at] += types.numbers[at % types.columns];
    const auto columns = static_cast<std::int64_t>(positions.columns);
    return as_long_as_text(graph_.floats(used, {std::ssize(used) / columns, columns}), {0});
  }

  // The cosines and sines by which a position turns each pair of a head's numbers.
  std::pair<GraphValue, GraphValue> rotations(double base) {
    const std::int64_t pairs = setting("hidden_size") / setting("num_attention_heads") / 2;
    std::vector<float> cosines;
    std::vector<float> sines;
    for (std::int64_t position = 0; position < most_tokens_; ++position) {
      for (std::int64_t pair = 0; pair < pairs; ++pair) {
        const double angle = static_cast<double>(position) /
                             std::pow(base, static_cast<double>(pair) / static_cast<double>(pairs));
        cosines.push_back(static_cast<float>(std::cos(angle)));
        sines.push_back(static_cast<float>(std::sin(angle)));
      }
    }
    return {graph_.floats(cosines, {most_tokens_, pairs}),
            graph_.floats(sines, {most_tokens_, pairs})};
  }

  // Keeps a token from attending to those that are further away.
  GraphValue attention_window(std::int64_t reach) {
    constexpr float kOutOfReach = -1e4F;
    std::vector<float> bias;
    for (std::int64_t from = 0; from < most_tokens_; ++from) {
      for (std::int64_t to = 0; to < most_tokens_; ++to) {
        bias.push_back(std::abs(from - to) <= reach ? 0 : kOutOfReach);
      }
    }
    return as_long_as_text(graph_.floats(bias, {1, 1, most_tokens_, most_tokens_}), {2, 3});
  }

  const Json& config_;
  const Weights& weights_;
  const Progress& progress_;
  std::int64_t most_tokens_;
  OnnxGraph graph_;
  GraphValue length_;
  std::optional<Error> failure_;
};

}  // namespace

bool is_known_encoder(const Json& config) {
  const std::string_view type = string_member(config, "model_type");
  return type == "bert" || type == "roberta" || type == "xlm-roberta" || type == "modernbert";
}

Result<EncoderGraph> encoder_graph(const Json& config, const Weights& weights,
                                   std::size_t most_tokens, const Progress& progress) {
  const bool is_modern = string_member(config, "model_type") == "modernbert";
  EncoderBuilder builder(config, weights, most_tokens, progress);
  const GraphValue output = is_modern ? builder.modern_bert() : builder.bert();
  VC_TRY(std::string onnx, std::move(builder).finish(output));
  return EncoderGraph{std::move(onnx), is_modern ? "embeddings.tok_embeddings.weight"
                                                 : "embeddings.word_embeddings.weight"};
}

}  // namespace vc::notes
