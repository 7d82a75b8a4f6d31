#include "src/tools/search/chosen_model.h"

#include "notes/search/model/local_model.h"
#include "notes/search/model/model_folder.h"
#include "src/tools/search/embeddings_server.h"

namespace vc::tools {

std::string installed_model_folder(const config::Config& config) {
  return config.vault.cache_dir + "/model";
}

std::string chosen_model_folder(const config::Config& config) {
  const config::MeaningOptions& options = config.meaning;
  if (!options.server_url.empty() || options.model == "none") return {};
  if (!options.model.empty() || config.vault.cache_dir.empty()) return options.model;
  const std::string installed = installed_model_folder(config);
  return notes::ModelFile::open(installed, "tokenizer.json") ? installed : "";
}

notes::EmbedderLoader chosen_model(const config::Config& config) {
  if (!config.meaning.server_url.empty()) {
    return std::bind_front(connect_to_embeddings, config.meaning);
  }
  const std::string folder = chosen_model_folder(config);
  if (folder.empty()) return {};
  return std::bind_front(notes::load_local_model, folder);
}

}  // namespace vc::tools
