#include "src/tools/search/chosen_model.h"

#include <map>
#include <mutex>

#include "notes/search/model/local_model.h"
#include "notes/search/model/model_folder.h"
#include "src/tools/search/embeddings_server.h"

namespace vc::tools {
namespace {

// The vaults of one server share a copy.
Result<std::shared_ptr<const notes::Embedder>> load_model_once(const std::string& folder,
                                                               const Progress& progress) {
  static std::mutex mutex;
  static std::map<std::string, std::weak_ptr<const notes::Embedder>> loaded;
  const std::scoped_lock lock(mutex);
  if (auto model = loaded[folder].lock()) return model;
  VC_TRY(auto model, notes::load_local_model(folder, progress));
  loaded[folder] = model;
  return model;
}

}  // namespace

std::string installed_model_folder(const config::Config& config) {
  return config.vault.cache_dir + "/model";
}

std::string chosen_model_folder(const config::Config& config) {
  const config::MeaningOptions& options = config.meaning;
  if (!options.server_url.empty() || options.model == "none") return {};
  if (!options.model.empty()) return options.model;
  const std::string installed = installed_model_folder(config);
  return notes::ModelFile::open(installed, "tokenizer.json") ? installed : "";
}

notes::EmbedderLoader chosen_model(const config::Config& config) {
  if (!config.meaning.server_url.empty()) {
    return std::bind_front(connect_to_embeddings, config.meaning);
  }
  const std::string folder = chosen_model_folder(config);
  if (folder.empty()) return {};
  return std::bind_front(load_model_once, folder);
}

}  // namespace vc::tools
