// ONNX Runtime, loaded at first use from beside the program.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/result.h"

struct OrtApi;
struct OrtSession;

namespace vc::notes {

// Safe to use from any thread. Each run takes only the thread that calls it.
class ModelSession {
 public:
  struct Input {
    std::variant<std::vector<float>, std::vector<std::int64_t>> numbers;
    std::vector<std::int64_t> shape;
  };

  struct Output {
    std::vector<float> numbers;
    std::vector<std::int64_t> shape;
  };

  static Result<ModelSession> open(std::string_view onnx);

  const std::vector<std::string>& input_names() const { return input_names_; }

  // One input for each name. Gives the model's `sentence_embedding`, or else its first output.
  Result<Output> run(std::span<Input> inputs) const;

 private:
  const OrtApi* api_ = nullptr;
  std::shared_ptr<OrtSession> session_;
  std::vector<std::string> input_names_;
  std::string output_name_;
};

}  // namespace vc::notes
