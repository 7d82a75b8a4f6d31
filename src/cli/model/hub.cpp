#include "src/cli/model/hub.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/hash.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/text/paths.h"
#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "src/net/web_client.h"

namespace vc::cli {
namespace {

constexpr std::uint64_t kLargestModelFile = 2'000 * limits::kMiB;

bool is_hub_name(std::string_view name) {
  const std::vector<std::string_view> parts = split(name, "/");
  return parts.size() == 2 && std::ranges::all_of(parts, [](std::string_view part) {
           return !part.empty() && is_ascii_alnum(part[0]) && std::ranges::all_of(part, [](char c) {
             return is_ascii_alnum(c) || c == '-' || c == '_' || c == '.';
           });
         });
}

Error unknown_model_error(std::string cause) {
  std::vector<std::string_view> names;
  for (const HubModel& model : known_models()) names.push_back(file_name(model.name));
  return {Errc::invalid_arguments, std::move(cause),
          fmt::format("Name {}, or another embedding model on the hub as OWNER/NAME.",
                      join(names, " or "))};
}

}  // namespace

const std::vector<HubModel>& known_models() {
  static const std::vector<HubModel> kModels = {
      {"ibm-granite/granite-embedding-97m-multilingual-r2",
       "d0638e6c9b1f30388df3fd3187951b547c422883",
       {{"config.json", 1'216, "de948b0bdc6f356afad7a84b276d8dd7e7fe10fb9add1bb5e610621c28e41ebc"},
        {"1_Pooling/config.json", 313,
         "8bc5c9a40814fcf48d2fbe7cfeff4bee6736c3c2a823ba0ce098985c59d12ab7"},
        {"tokenizer.json", 25'301'672,
         "4f2842d568e2724370aec203652a42ac783c7937f8347a1a2cc7506d71f1582f"},
        {"model.safetensors", 194'889'568,
         "f3ea88b230492811046145513710e76b4cc8c2ad49e8708da0e7247e548903be"}}},
      {"sentence-transformers/all-MiniLM-L6-v2",
       "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
       {{"config.json", 612, "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41"},
        {"sentence_bert_config.json", 53,
         "fc1993fde0a95c24ec6c022539d41cf6e2f7c9721e5415d6fb6897472a9cd4b7"},
        {"tokenizer.json", 466'247,
         "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037"},
        {"model.safetensors", 90'868'376,
         "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"}}}};
  return kModels;
}

Hub::Hub(std::string_view endpoint, std::string_view token)
    : endpoint_(endpoint.empty() ? "https://huggingface.co" : endpoint), token_(token) {
  while (endpoint_.ends_with('/')) endpoint_.pop_back();
}

Result<std::string> Hub::get(const std::string& path, std::uint64_t size,
                             const Progress& progress) const {
  net::WebReply reply = net::send_web_request({.url = endpoint_ + path,
                                               .bearer_token = token_,
                                               .timeout = std::chrono::seconds(60),
                                               .allow_proxy = true,
                                               .download_size = size},
                                              progress);
  VC_CHECK(progress.check());
  if (reply.failure == net::WebFailure::none && reply.status == 200) return std::move(reply.body);
  const std::string cause = net::describe_failure(reply);
  if (reply.failure == net::WebFailure::none && reply.status / 100 == 4) {
    return unknown_model_error(fmt::format("{} does not give that model: {}.", endpoint_, cause));
  }
  return Error(Errc::io_error,
               fmt::format("The model could not be fetched from {}: {}.", endpoint_, cause),
               "Check that this machine is online, and try again. Offline, copy a model's folder "
               "here and name it with --model.");
}

Result<std::vector<HubFile>> Hub::list(std::string_view name, std::string_view folder,
                                       const Progress& progress) const {
  VC_TRY(const std::string body,
         get(fmt::format("/api/models/{}/tree/main{}", name, folder), 0, progress));
  std::vector<HubFile> files;
  for (const Json& entry : parse_json(body).value_or({})) {
    const double size = std::clamp<double>(number_member(entry, "size"), 0, 2 * kLargestModelFile);
    files.push_back({std::string(string_member(entry, "path")), static_cast<std::uint64_t>(size),
                     std::string(string_member(member(entry, "lfs"), "oid"))});
  }
  return files;
}

Result<HubModel> Hub::find(std::string_view name, const Progress& progress) const {
  for (const HubModel& model : known_models()) {
    if (name.empty() || equals_ignoring_ascii_case(name, model.name) ||
        equals_ignoring_ascii_case(name, file_name(model.name))) {
      return model;
    }
  }
  if (!is_hub_name(name)) return unknown_model_error("There is no model " + quote(name) + ".");
  VC_TRY(std::vector<HubFile> offered, list(name, "", progress));
  for (const std::string folder : {"1_Pooling", "onnx"}) {
    if (std::ranges::count(offered, folder, &HubFile::path) == 0) continue;
    VC_TRY(const std::vector<HubFile> within, list(name, "/" + folder, progress));
    offered.insert(offered.end(), within.begin(), within.end());
  }
  // Only names of our own choosing are written to disk.
  HubModel model{std::string(name), "main", {}};
  const auto take = [&](std::string_view path) {
    const auto file = std::ranges::find(offered, path, &HubFile::path);
    const bool fits = file != offered.end() && file->size <= kLargestModelFile;
    if (fits) model.files.push_back(*file);
    return fits;
  };
  for (const char* path : {"config.json", "1_Pooling/config.json", "sentence_bert_config.json",
                           "config_sentence_transformers.json"}) {
    take(path);
  }
  if (take("tokenizer.json") &&
      (take("onnx/model.onnx") || take("model.onnx") || take("model.safetensors"))) {
    return model;
  }
  return unknown_model_error(fmt::format(
      "{} lacks a tokenizer.json, or a model.onnx or model.safetensors of under 2 GB.", name));
}

Result<std::string> Hub::download(const HubModel& model, const HubFile& file,
                                  const Progress& progress) const {
  VC_TRY(std::string bytes,
         get(fmt::format("/{}/resolve/{}/{}", model.name, model.revision, file.path), file.size,
             progress));
  if (bytes.size() == file.size && (file.sha256.empty() || sha256_hex(bytes) == file.sha256)) {
    return bytes;
  }
  return Error(
      Errc::io_error,
      fmt::format("{} arrived with the wrong checksum, so nothing was installed.", file.path),
      "Try again. If it happens again, something between here and the hub changes files.");
}

}  // namespace vc::cli
