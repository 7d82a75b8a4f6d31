// Writes an ONNX model: a list of operators over named values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace vc::notes {

using GraphValue = std::string;  // its name; empty for an input that is left out
using TensorShape = std::vector<std::int64_t>;

struct GraphOperator {
  std::string_view type;
  std::vector<GraphValue> inputs;
  std::vector<std::pair<std::string_view, std::variant<std::int64_t, float>>> attributes{};
  bool is_contributed = false;  // one of ONNX Runtime's own
};

class OnnxGraph {
 public:
  // Floats, of any shape.
  static constexpr const char* kInput = "embedded";

  GraphValue floats(std::span<const float> numbers, const TensorShape& shape);
  GraphValue bytes(std::span<const std::uint8_t> numbers, const TensorShape& shape);
  GraphValue integers(const std::vector<std::int64_t>& numbers);

  GraphValue add(const GraphOperator& step) { return add(step, 1).front(); }
  std::vector<GraphValue> add(const GraphOperator& step, std::size_t outputs);

  std::string finish(const GraphValue& output) &&;

 private:
  GraphValue constant(int type, std::span<const std::byte> raw, const TensorShape& shape);

  std::string graph_;
  std::size_t values_ = 0;
};

}  // namespace vc::notes
