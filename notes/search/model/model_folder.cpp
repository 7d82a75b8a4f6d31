#include "notes/search/model/model_folder.h"

#include <fmt/format.h>

#include "base/hash.h"
#include "base/json.h"
#include "base/text/unicode.h"

namespace vc::notes {

Error unusable_model(std::string_view cause) {
  return {Errc::io_error, fmt::format("The model cannot be used: {}.", cause),
          "Run `vaultcarver model install`, or name another folder with --model."};
}

Result<ModelFile> ModelFile::open(const std::string& folder, std::string_view name) {
  ModelFile file;
  file.disk_ = platform::make_native_disk();
  file.name_ = name;
  auto opened =
      file.disk_->open_absolute(fmt::format("{}/{}", folder, name), platform::OpenMode::read);
  if (opened.error) {
    return unusable_model(fmt::format("its {} cannot be read ({})", name, opened.error.message()));
  }
  file.size_ = file.disk_->info(opened.value).value.size;
  file.handle_ = std::make_shared<platform::Handle>(std::move(opened.value));
  return file;
}

Result<std::string> ModelFile::read(std::uint64_t offset, std::uint64_t size) const {
  const auto cut_short = [&] { return unusable_model(fmt::format("its {} is cut short", name_)); };
  if (offset > size_ || size > size_ - offset) return cut_short();
  std::string bytes(size, '\0');
  for (std::size_t done = 0; done < size;) {
    const auto got = disk_->read(*handle_, offset + done, std::span(bytes).subspan(done));
    if (got.error || got.value == 0) return cut_short();
    done += got.value;
  }
  return bytes;
}

Result<std::string> ModelFile::fingerprint() const {
  constexpr std::uint64_t kSamples = 256;
  const std::uint64_t step = size_ / kSamples;
  std::string samples = std::to_string(size_);
  for (std::uint64_t sample = 0; sample < kSamples; ++sample) {
    VC_TRY(const std::string bytes, read(sample * step, std::min(step, kSamples)));
    samples += bytes;
  }
  return sha256_hex(samples);
}

Result<Json> read_model_settings(const std::string& folder, std::string_view name) {
  const Result<ModelFile> file = ModelFile::open(folder, name);
  if (!file) return Json();
  VC_TRY(const std::string text, file->read_all());
  Result<Json> settings = parse_json(text);
  if (!settings) return unusable_model(fmt::format("its {} is not JSON", name));
  return settings;
}

}  // namespace vc::notes
