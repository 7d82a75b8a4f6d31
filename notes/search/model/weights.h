// The tensors of a model.safetensors, read from the file as they are needed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "notes/search/model/model_folder.h"

namespace vc::notes {

// Safe to use from any thread.
class Weights {
 public:
  // A vector is one row.
  struct Matrix {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::vector<float> numbers;
  };

  static Result<Weights> open(ModelFile file);

  // Names lack the prefix of a task's wrapper, such as "bert.".
  bool has(const std::string& name) const { return tensors_.contains(name); }
  Result<Matrix> read(const std::string& name) const;
  Result<void> append_row(const std::string& name, std::size_t row, std::vector<float>& to) const;

 private:
  enum class Number : std::uint8_t { float32, float16, bfloat16 };

  struct Tensor {
    Number number = Number::float32;
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::uint64_t offset = 0;
  };

  explicit Weights(ModelFile file) : file_(std::move(file)) {}

  Result<const Tensor*> find(const std::string& name) const;
  Result<void> append_rows(const Tensor& tensor, std::size_t first, std::size_t count,
                           std::vector<float>& to) const;

  ModelFile file_;
  std::map<std::string, Tensor> tensors_;
};

}  // namespace vc::notes
