// The files of a model, laid out as on the Hugging Face hub.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "base/json_fwd.h"
#include "base/result.h"
#include "platform/disk.h"

namespace vc::notes {

// `cause` ends the sentence "The model cannot be used: ...".
Error unusable_model(std::string_view cause);

// Safe to use from any thread.
class ModelFile {
 public:
  static Result<ModelFile> open(const std::string& folder, std::string_view name);

  std::uint64_t size() const { return size_; }
  Result<std::string> read(std::uint64_t offset, std::uint64_t size) const;
  Result<std::string> read_all() const { return read(0, size_); }

  // Tells one model from another, from samples throughout the file.
  Result<std::string> fingerprint() const;

 private:
  std::shared_ptr<platform::Disk> disk_;
  std::shared_ptr<const platform::Handle> handle_;
  std::string name_;
  std::uint64_t size_ = 0;
};

// Null if the model has no such file.
Result<Json> read_model_settings(const std::string& folder, std::string_view name);

}  // namespace vc::notes
