#include "notes/search/model/runtime.h"

#include <fmt/format.h>
#include <onnxruntime/core/session/onnxruntime_c_api.h>

#include <algorithm>

#include "base/text/strings.h"
#include "notes/search/model/model_folder.h"
#include "platform/shared_library.h"

namespace vc::notes {
namespace {

struct LoadedRuntime {
  const OrtApi* api = nullptr;
  OrtEnv* environment = nullptr;  // never released: a thread may still use it as the program exits
};

Result<void> ort_outcome(const OrtApi& api, OrtStatus* status) {
  if (status == nullptr) return {};
  const std::string message(trim(api.GetErrorMessage(status)));
  api.ReleaseStatus(status);
  return unusable_model(fmt::format("the runtime says \"{}\"", message));
}

Result<LoadedRuntime> load_runtime() {
  const auto library = platform::SharedLibrary::shipped("libonnxruntime", 1);
  const auto get_base = library.function<decltype(OrtGetApiBase)>("OrtGetApiBase");
  LoadedRuntime runtime{.api = get_base == nullptr ? nullptr : get_base()->GetApi(ORT_API_VERSION)};
  if (runtime.api == nullptr) {
    return Error(Errc::io_error, "ONNX Runtime, which runs the model, is not beside the program.",
                 "Install vaultcarver again, or use --embeddings-url.");
  }
  const OrtApi& api = *runtime.api;
  VC_CHECK(ort_outcome(api, api.CreateEnv(ORT_LOGGING_LEVEL_FATAL, "", &runtime.environment)));
  VC_CHECK(ort_outcome(api, api.DisableTelemetryEvents(runtime.environment)));
  return runtime;
}

template <typename Object, typename Release>
std::unique_ptr<Object, Release> ort_owned(Object* object, Release release) {
  return {object, release};
}

template <typename Count, typename Name>
Result<std::vector<std::string>> ort_names(const OrtApi& api, const OrtSession* session,
                                           Count count_of, Name name_of) {
  OrtAllocator* allocator = nullptr;
  std::size_t count = 0;
  VC_CHECK(ort_outcome(api, api.GetAllocatorWithDefaultOptions(&allocator)));
  VC_CHECK(ort_outcome(api, count_of(session, &count)));
  std::vector<std::string> names;
  for (std::size_t index = 0; index < count; ++index) {
    char* name = nullptr;
    VC_CHECK(ort_outcome(api, name_of(session, index, allocator, &name)));
    names.emplace_back(name);
    allocator->Free(allocator, name);
  }
  return names;
}

Result<ModelSession::Output> copy_output(const OrtApi& api, OrtValue* value) {
  OrtTensorTypeAndShapeInfo* info = nullptr;
  VC_CHECK(ort_outcome(api, api.GetTensorTypeAndShape(value, &info)));
  const auto owned_info = ort_owned(info, api.ReleaseTensorTypeAndShapeInfo);
  auto type = ONNX_TENSOR_ELEMENT_DATA_TYPE_UNDEFINED;
  VC_CHECK(ort_outcome(api, api.GetTensorElementType(info, &type)));
  if (type != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT) return unusable_model("it gives no floats");
  std::size_t sides = 0;
  std::size_t count = 0;
  void* numbers = nullptr;
  VC_CHECK(ort_outcome(api, api.GetDimensionsCount(info, &sides)));
  ModelSession::Output output{.shape = std::vector<std::int64_t>(sides)};
  VC_CHECK(ort_outcome(api, api.GetDimensions(info, output.shape.data(), sides)));
  VC_CHECK(ort_outcome(api, api.GetTensorShapeElementCount(info, &count)));
  VC_CHECK(ort_outcome(api, api.GetTensorMutableData(value, &numbers)));
  output.numbers.assign(static_cast<float*>(numbers), static_cast<float*>(numbers) + count);
  return output;
}

}  // namespace

Result<ModelSession> ModelSession::open(std::string_view onnx) {
  static const Result<LoadedRuntime> kRuntime = load_runtime();
  if (!kRuntime) return kRuntime.error();
  const OrtApi& api = *kRuntime->api;
  OrtSessionOptions* options = nullptr;
  VC_CHECK(ort_outcome(api, api.CreateSessionOptions(&options)));
  const auto owned_options = ort_owned(options, api.ReleaseSessionOptions);
  VC_CHECK(ort_outcome(api, api.SetIntraOpNumThreads(options, 1)));
  // Each text has a length of its own, and a plan would be kept for each.
  VC_CHECK(ort_outcome(api, api.DisableMemPattern(options)));
  // Its lock would let a thread of low priority hold up a question.
  VC_CHECK(ort_outcome(api, api.DisableCpuMemArena(options)));
  OrtSession* opened = nullptr;
  VC_CHECK(ort_outcome(api, api.CreateSessionFromArray(kRuntime->environment, onnx.data(),
                                                       onnx.size(), options, &opened)));
  ModelSession session;
  session.api_ = &api;
  session.session_ = ort_owned(opened, api.ReleaseSession);
  VC_TRY(session.input_names_,
         ort_names(api, opened, api.SessionGetInputCount, api.SessionGetInputName));
  VC_TRY(const std::vector<std::string> outputs,
         ort_names(api, opened, api.SessionGetOutputCount, api.SessionGetOutputName));
  if (outputs.empty()) return unusable_model("it has no output");
  const auto pooled = std::ranges::find(outputs, "sentence_embedding");
  session.output_name_ = pooled != outputs.end() ? *pooled : outputs.front();
  return session;
}

Result<ModelSession::Output> ModelSession::run(std::span<Input> inputs) const {
  const OrtApi& api = *api_;
  OrtMemoryInfo* memory = nullptr;
  VC_CHECK(
      ort_outcome(api, api.CreateCpuMemoryInfo(OrtDeviceAllocator, OrtMemTypeDefault, &memory)));
  const auto owned_memory = ort_owned(memory, api.ReleaseMemoryInfo);
  std::vector<std::shared_ptr<OrtValue>> owned_values;
  std::vector<const OrtValue*> values;
  std::vector<const char*> names;
  for (Input& input : inputs) {
    const std::span<std::byte> bytes = std::visit(
        [](auto& numbers) { return std::as_writable_bytes(std::span(numbers)); }, input.numbers);
    const auto type = std::holds_alternative<std::vector<float>>(input.numbers)
                          ? ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT
                          : ONNX_TENSOR_ELEMENT_DATA_TYPE_INT64;
    OrtValue* value = nullptr;
    VC_CHECK(ort_outcome(api, api.CreateTensorWithDataAsOrtValue(
                                  memory, bytes.data(), bytes.size(), input.shape.data(),
                                  input.shape.size(), type, &value)));
    owned_values.emplace_back(value, api.ReleaseValue);
    names.push_back(input_names_[values.size()].c_str());
    values.push_back(value);
  }
  const char* const output_name = output_name_.c_str();
  OrtValue* output = nullptr;
  VC_CHECK(ort_outcome(api, api.Run(session_.get(), nullptr, names.data(), values.data(),
                                    values.size(), &output_name, 1, &output)));
  return copy_output(api, ort_owned(output, api.ReleaseValue).get());
}

}  // namespace vc::notes
