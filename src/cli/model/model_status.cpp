#include "src/cli/model/model_status.h"

#include <fmt/format.h>

#include "src/cli/terminal.h"
#include "src/tools/search/chosen_model.h"

namespace vc::cli {

Error no_model_error() {
  return {Errc::invalid_arguments, "No model is set up, so questions are ranked by words alone.",
          "Run `vaultcarver model install`, or give --model or --embeddings-url."};
}

Result<std::string> try_chosen_model(const config::Config& config) {
  const notes::EmbedderLoader load = tools::chosen_model(config);
  if (!load) return no_model_error();
  VC_TRY(const auto embedder, load(Progress()));
  const std::string folder = tools::chosen_model_folder(config);
  const std::string which =
      folder.empty() ? config.meaning.server_model + " on the embeddings server"
                     : read_named_file(folder + std::string(kModelNameFile)).value_or("The model") +
                           " in " + folder;
  return fmt::format("{} works, with {} dimensions.", which, embedder->traits().dimensions);
}

}  // namespace vc::cli
