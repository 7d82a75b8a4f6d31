// Installs, shows and removes the model for search by meaning, and reads a vault with it.

#include <fmt/format.h>

#include <filesystem>

#include "base/text/strings.h"
#include "base/text/unicode.h"
#include "notes/search/meaning/meaning.h"
#include "notes/search/model/local_model.h"
#include "platform/process.h"
#include "platform/stop_signal.h"
#include "src/cli/model/hub.h"
#include "src/cli/model/model_status.h"
#include "src/cli/shell_session.h"
#include "src/cli/terminal.h"
#include "src/tools/search/chosen_model.h"

namespace vc::cli {
namespace {

namespace fs = std::filesystem;

fs::path native_path(std::string_view utf8) {
  return std::u8string(utf8.begin(), utf8.end());
}

// With a bar, and until Ctrl-C.
template <typename Work>
auto with_progress_bar(Work work) {
  ProgressBar bar;
  std::optional<decltype(work(bar.progress()))> outcome;
  platform::StopSignal().run_cancellable([&] { outcome.emplace(work(bar.progress())); },
                                         [&] { bar.progress().cancel(); });
  return std::move(outcome).value();
}

std::string_view variable_of(const Invocation& invocation, std::string_view name) {
  const auto found = invocation.variables.find(name);
  return found == invocation.variables.end() ? std::string_view() : trim(found->second);
}

Result<void> fetch_model_into(const std::string& folder, const Hub& hub, const HubModel& model) {
  for (const HubFile& file : model.files) {
    const std::string path = folder + "/" + file.path;
    VC_TRY(const std::string bytes, with_progress_bar([&](const Progress& progress) {
             return hub.download(model, file, progress);
           }));
    std::error_code ignored;  // the write says what is wrong
    fs::create_directories(native_path(path).parent_path(), ignored);
    VC_CHECK(write_named_file(path, bytes));
    print_out(fmt::format("  {:<34}{:>7.1f} MB  {}\n", file.path,
                          static_cast<double>(file.size) / 1e6,
                          file.sha256.empty() ? "size checked" : "SHA-256 checked"));
    std::fflush(stdout);
  }
  VC_CHECK(write_named_file(folder + std::string(kModelNameFile), model.name));
  VC_CHECK(notes::load_local_model(folder, Progress()));
  return {};
}

// The user may have chosen a cache folder that holds other things too.
Result<std::string> own_model_folder(const config::Config& config) {
  std::string folder = tools::installed_model_folder(config);
  std::error_code ignored;
  if (!fs::exists(native_path(folder), ignored) || fs::is_empty(native_path(folder), ignored) ||
      read_named_file(folder + std::string(kModelNameFile))) {
    return folder;
  }
  return Error(Errc::io_error, fmt::format("{} was not made by `model install`.", folder),
               "Move it away, or choose another --cache-dir.");
}

// The model in use stays until the new one has been seen to run.
Result<void> install_model(const Invocation& invocation, std::string_view name) {
  const Hub hub(variable_of(invocation, "HF_ENDPOINT"), variable_of(invocation, "HF_TOKEN"));
  VC_TRY(const std::string folder, own_model_folder(invocation.config));
  VC_TRY(const HubModel model, hub.find(name, Progress()));
  double megabytes = 0;
  for (const HubFile& file : model.files) megabytes += static_cast<double>(file.size) / 1e6;
  print_out(fmt::format("Fetching {}, {:.0f} MB\n", model.name, megabytes));
  std::fflush(stdout);
  const std::string partial = folder + "-" + platform::random_hex(4);
  const Result<void> fetched = fetch_model_into(partial, hub, model);
  std::error_code failure;
  if (fetched) fs::remove_all(native_path(folder), failure);
  if (fetched && !failure) fs::rename(native_path(partial), native_path(folder), failure);
  std::error_code ignored;
  fs::remove_all(native_path(partial), ignored);
  VC_CHECK(fetched);
  if (failure) {
    return Error(Errc::io_error,
                 fmt::format("{} cannot be replaced: {}.", folder, failure.message()),
                 "Stop the servers that use it, and try again.");
  }
  print_out(fmt::format("Installed in {}. Servers use it from their next start.\n", folder));
  return {};
}

Result<void> remove_model(const Invocation& invocation) {
  VC_TRY(const std::string folder, own_model_folder(invocation.config));
  std::error_code failure;
  const bool was_there = fs::remove_all(native_path(folder), failure) > 0;
  if (failure) {
    return Error(Errc::io_error,
                 fmt::format("{} cannot be removed: {}.", folder, failure.message()),
                 "Stop the servers that use it, and try again.");
  }
  print_out(was_there ? "Removed the model.\n" : "No model is installed.\n");
  return {};
}

Result<void> show_model(const config::Config& config) {
  if (!tools::chosen_model(config)) {
    print_out(no_model_error().message + " " + no_model_error().hint + "\n");
    return {};
  }
  VC_TRY(const std::string finding, try_chosen_model(config));
  print_out(printable(finding + "\n"));
  return {};
}

Result<void> read_with_model(config::Config config, std::string_view vault) {
  if (!vault.empty()) config.vault.root = vault;
  VC_TRY(const auto toolbox, open_toolbox(config));
  if (toolbox->meaning() == nullptr) return no_model_error();
  VC_TRY(const std::size_t notes, with_progress_bar([&](Progress& progress) {
           return toolbox->meaning()->read_vault(progress);
         }));
  print_out(fmt::format("Meaning covers {}.\n", counted(notes, "note")));
  return {};
}

Result<int> run_model(const Invocation& invocation) {
  const std::vector<std::string>& operands = invocation.operands;
  const std::string action = operands.empty() ? "show" : operands[0];
  const std::string subject = operands.size() > 1 ? operands[1] : "";
  if (action == "install") {
    VC_CHECK(install_model(invocation, subject));
  } else if (action == "read") {
    VC_CHECK(read_with_model(invocation.config, subject));
  } else if (action == "remove") {
    VC_CHECK(remove_model(invocation));
  } else if (action == "show") {
    VC_CHECK(show_model(invocation.config));
  } else {
    return Error(Errc::invalid_arguments, fmt::format("`model` cannot {}.", quote(action)),
                 "Use install, read, show or remove.");
  }
  return kExitOk;
}

}  // namespace

Command model_command() {
  return {.name = "model",
          .operands = "[install [NAME] | read | show | remove]",
          .most_operands = 2,
          .summary = "Install the model for search by meaning, or read a vault with it at once.",
          .run = run_model};
}

}  // namespace vc::cli
