#include "notes/search/model/onnx_graph.h"

#include <fmt/format.h>

#include <array>
#include <bit>

namespace vc::notes {
namespace {

constexpr std::string_view kContributedDomain = "com.microsoft";
constexpr int kOnnxVersion = 8;
constexpr int kOperatorSet = 17;
enum OnnxType : std::uint8_t { onnx_float = 1, onnx_uint8 = 2, onnx_int64 = 7 };

// A protocol buffer. The fields' numbers are those of onnx.proto, and comments give their names.
class ProtoMessage {
 public:
  ProtoMessage& number(unsigned field, std::uint64_t value) {
    return varint(field << 3).varint(value);
  }
  ProtoMessage& real(unsigned field, float value) {
    varint(field << 3 | 5).bytes.append(std::bit_cast<std::array<char, 4>>(value).data(), 4);
    return *this;
  }
  ProtoMessage& text(unsigned field, std::string_view value) {
    varint(field << 3 | 2).varint(value.size()).bytes += value;
    return *this;
  }
  ProtoMessage& inner(unsigned field, const ProtoMessage& value) {
    return text(field, value.bytes);
  }

  std::string bytes;

 private:
  ProtoMessage& varint(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes += static_cast<char>(value | 0x80);
    bytes += static_cast<char>(value);
    return *this;
  }
};

// name, type.tensor_type.elem_type
ProtoMessage float_value_info(std::string_view name) {
  return ProtoMessage().text(1, name).inner(
      2, ProtoMessage().inner(1, ProtoMessage().number(1, onnx_float)));
}

}  // namespace

GraphValue OnnxGraph::constant(int type, std::span<const std::byte> raw, const TensorShape& shape) {
  GraphValue name = fmt::format("v{}", values_++);
  ProtoMessage tensor;
  for (const std::int64_t side : shape) tensor.number(1, static_cast<std::uint64_t>(side));  // dims
  // data_type, name, raw_data
  tensor.number(2, static_cast<std::uint64_t>(type)).text(8, name);
  tensor.text(9, {reinterpret_cast<const char*>(raw.data()), raw.size()});
  graph_ += ProtoMessage().inner(5, tensor).bytes;  // initializer
  return name;
}

GraphValue OnnxGraph::floats(std::span<const float> numbers, const TensorShape& shape) {
  return constant(onnx_float, std::as_bytes(numbers), shape);
}

GraphValue OnnxGraph::bytes(std::span<const std::uint8_t> numbers, const TensorShape& shape) {
  return constant(onnx_uint8, std::as_bytes(numbers), shape);
}

GraphValue OnnxGraph::integers(const std::vector<std::int64_t>& numbers) {
  return constant(onnx_int64, std::as_bytes(std::span(numbers)), {std::ssize(numbers)});
}

std::vector<GraphValue> OnnxGraph::add(const GraphOperator& step, std::size_t outputs) {
  ProtoMessage node;
  for (const GraphValue& input : step.inputs) node.text(1, input);
  std::vector<GraphValue> names(outputs);
  for (GraphValue& name : names) node.text(2, name = fmt::format("v{}", values_++));
  node.text(4, step.type).text(7, step.is_contributed ? kContributedDomain : "");
  for (const auto& [name, value] : step.attributes) {
    ProtoMessage attribute;  // name, then f or i with its type
    attribute.text(1, name);
    if (const auto* real = std::get_if<float>(&value)) {
      attribute.real(2, *real).number(20, 1);
    } else {
      attribute.number(3, static_cast<std::uint64_t>(std::get<std::int64_t>(value))).number(20, 2);
    }
    node.inner(5, attribute);
  }
  graph_ += ProtoMessage().inner(1, node).bytes;
  return names;
}

std::string OnnxGraph::finish(const GraphValue& output) && {
  ProtoMessage graph;  // name, input, output
  graph.bytes = std::move(graph_);
  graph.text(2, "encoder").inner(11, float_value_info(kInput)).inner(12, float_value_info(output));
  ProtoMessage model;  // ir_version, opset_import, graph
  model.number(1, kOnnxVersion).inner(8, ProtoMessage().number(2, kOperatorSet));
  model.inner(8, ProtoMessage().text(1, kContributedDomain).number(2, 1)).inner(7, graph);
  return std::move(model.bytes);
}

}  // namespace vc::notes
