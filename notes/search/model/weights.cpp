#include "notes/search/model/weights.h"

#include <fmt/format.h>

#include <bit>
#include <cstring>

#include "base/json.h"
#include "base/text/unicode.h"

namespace vc::notes {
namespace {

static_assert(std::endian::native == std::endian::little);

float from_float16(std::uint32_t bits) {
  // The product moves the exponent, and gets the subnormal numbers right too.
  const float magnitude = std::bit_cast<float>((bits & 0x7FFF) << 13) * 0x1p112F;
  return (bits & 0x8000) != 0 ? -magnitude : magnitude;
}

// 0 unless it is a whole number of sane size.
std::size_t tensor_count(const Json& list, std::size_t place, std::uint64_t most) {
  const bool is_sane =
      place < list.size() && list[place].is_number_unsigned() && list[place] <= most;
  return is_sane ? list[place].get<std::size_t>() : 0;
}

}  // namespace

Result<Weights> Weights::open(ModelFile file) {
  std::uint64_t head_size = 0;
  VC_TRY(const std::string size_bytes, file.read(0, sizeof head_size));
  std::memcpy(&head_size, size_bytes.data(), sizeof head_size);
  VC_TRY(const std::string head_text, file.read(sizeof head_size, head_size));
  const Result<Json> head = parse_json(head_text);
  if (!head || !head->is_object()) return unusable_model("its model.safetensors is damaged");

  const std::map<std::string_view, Number> numbers{
      {"F32", Number::float32}, {"F16", Number::float16}, {"BF16", Number::bfloat16}};
  constexpr std::uint64_t kLongestSide = 1 << 24;
  Weights weights(std::move(file));
  for (const auto& entry : head->items()) {
    const auto number = numbers.find(string_member(entry.value(), "dtype"));
    const Json& shape = array_member(entry.value(), "shape");
    if (number == numbers.end() || shape.empty() || shape.size() > 2) continue;
    std::string_view name = entry.key();
    for (const std::string_view wrapper : {"bert.", "roberta.", "model."}) {
      if (name.starts_with(wrapper)) name.remove_prefix(wrapper.size());
    }
    weights.tensors_[std::string(name)] = {
        .number = number->second,
        .rows = shape.size() == 2 ? tensor_count(shape, 0, kLongestSide) : 1,
        .columns = tensor_count(shape, shape.size() - 1, kLongestSide),
        .offset = sizeof head_size + head_size +
                  tensor_count(array_member(entry.value(), "data_offsets"), 0, INT64_MAX)};
  }
  return weights;
}

Result<const Weights::Tensor*> Weights::find(const std::string& name) const {
  const auto found = tensors_.find(name);
  if (found == tensors_.end()) return unusable_model(fmt::format("it lacks the weights {}", name));
  return &found->second;
}

Result<void> Weights::append_rows(const Tensor& tensor, std::size_t first, std::size_t count,
                                  std::vector<float>& to) const {
  const std::size_t row_bytes = tensor.columns * (tensor.number == Number::float32 ? 4 : 2);
  VC_TRY(const std::string bytes, file_.read(tensor.offset + first * row_bytes, count * row_bytes));
  if (bytes.empty()) return unusable_model("its model.safetensors is damaged");
  const std::size_t numbers = count * tensor.columns;
  to.resize(to.size() + numbers);
  float* const out = &to[to.size() - numbers];
  if (tensor.number == Number::float32) {
    std::memcpy(out, bytes.data(), bytes.size());
    return {};
  }
  const auto* const in = reinterpret_cast<const std::uint8_t*>(bytes.data());
  for (std::size_t at = 0; at < numbers; ++at) {
    const std::uint32_t bits = in[2 * at] | std::uint32_t{in[2 * at + 1]} << 8;
    out[at] =
        tensor.number == Number::bfloat16 ? std::bit_cast<float>(bits << 16) : from_float16(bits);
  }
  return {};
}

Result<Weights::Matrix> Weights::read(const std::string& name) const {
  VC_TRY(const Tensor* tensor, find(name));
  Matrix matrix{.rows = tensor->rows, .columns = tensor->columns};
  VC_CHECK(append_rows(*tensor, 0, tensor->rows, matrix.numbers));
  return matrix;
}

Result<void> Weights::append_row(const std::string& name, std::size_t row,
                                 std::vector<float>& to) const {
  VC_TRY(const Tensor* tensor, find(name));
  if (row >= tensor->rows) return unusable_model("its tokenizer does not fit its weights");
  return append_rows(*tensor, row, 1, to);
}

}  // namespace vc::notes
